/* What a lookup's query depends on, and noticing when the catalog changes under it. */
#ifndef TL_PG_LOOKUP_DEPENDENCIES_H
#define TL_PG_LOOKUP_DEPENDENCIES_H

#include "pg/lookup/source.h"

/* Fills in what follows from source->all_rows, and keeps is_valid up to date from now on. */
void tl_source_watch(TlSource *source);

#endif
