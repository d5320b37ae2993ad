/* Taking a query's rows straight from the executor, so that none is copied or stored. */
#ifndef TL_PG_ROW_RECEIVER_H
#define TL_PG_ROW_RECEIVER_H

#include "tcop/dest.h"

/* Gets each row with its columns extracted, in a memory context that is reset afterwards. */
typedef void (*TlRowVisitor)(void *state, const TupleTableSlot *row);

/* For SPIExecuteOptions.dest. Call it after SPI_connect(), so that SPI_finish() frees it. */
DestReceiver *tl_row_receiver(TlRowVisitor visit, void *state);

#endif
