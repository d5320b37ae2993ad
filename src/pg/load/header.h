/* Finding the header, and settling where each field goes. */
#ifndef TL_PG_LOAD_HEADER_H
#define TL_PG_LOAD_HEADER_H

#include "pg/load/state.h"

/* Sets the load's layout, the names that a header may use, and the column of each field. */
void tl_load_read_header(TlLoad *load);

/* With no table: the names of the columns that the file needs, in the server's encoding. */
List *tl_load_header_columns(const TlLoadInput *input, const TlLoadOptions *options);

#endif
