/* Writing the rows, and finding those that the table refuses. */
#ifndef TL_PG_LOAD_WRITE_H
#define TL_PG_LOAD_WRITE_H

#include "pg/load/state.h"

/* Loads all rows from the reader's position. */
void tl_load_rows(TlLoad *load);

#endif
