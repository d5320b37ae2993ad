/* The order of loading for a table whose rows refer to each other. */
#ifndef TL_PG_LOAD_ORDER_H
#define TL_PG_LOAD_ORDER_H

#include "pg/load/state.h"

/* Reads the rest of the file, and sets load->order so that a row follows those it refers to. */
void tl_load_order_rows(TlLoad *load);

#endif
