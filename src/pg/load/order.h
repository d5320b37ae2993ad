/* The order of loading for a table whose rows refer to each other. */
#ifndef TL_PG_LOAD_ORDER_H
#define TL_PG_LOAD_ORDER_H

#include "pg/load/state.h"

/*
 * Reads the rows that are to be loaded next, and sets load->order so that each follows those that
 * it refers to. Otherwise they keep the order of the file, or its reverse.
 */
void tl_load_order_rows(TlLoad *load, bool is_backwards);

/* Makes these the only rows to be loaded next, and empties the list. */
void tl_load_select_rows(TlLoad *load, TlLoadOrder *rows);

#endif
