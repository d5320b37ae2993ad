/* From records to a batch of rows, each with its values or its error. */
#ifndef TL_PG_LOAD_BATCH_H
#define TL_PG_LOAD_BATCH_H

#include "pg/load/state.h"

/* Goes back to the first row, after all that was loaded has been rolled back. */
void tl_load_rewind(TlLoad *load);

/* Reads the next batch, and switches to its memory context. False at the end. */
bool tl_load_read_batch(TlLoad *load);

#endif
