/* Finding the header and the delimiter, and matching fields to the columns of the target. */
#ifndef TL_PG_LOAD_HEADER_H
#define TL_PG_LOAD_HEADER_H

#include "pg/load/state.h"

/* Settles the fields and the delimiter (0 if not given), and leaves the reader at the first row. */
void tl_load_read_header(TlLoad *load, TlChar delimiter, bool has_header);
bool tl_load_has_field(const TlLoad *load, AttrNumber column);

#endif
