/* Setting bad rows aside. */
#ifndef TL_PG_LOAD_REJECTS_H
#define TL_PG_LOAD_REJECTS_H

#include "pg/load/state.h"

/* A negative limit is none. The source may be NULL. */
TlLoadRejects *tl_load_rejects_open(Oid table, int64 limit, const text *source);

/* Marks the row as bad. Raises the error if there is no row, or if every row would have it. */
void tl_load_blame(TlLoad *load, TlLoadRow *row, ErrorData *error);

/* Stores the bad rows of the batch. With no table for them, raises the error of the first. */
void tl_load_reject_rows(TlLoad *load);

/* Inserts a store of rejects, if it has any, and ends it. */
void tl_load_write_rejects(const TlLoad *load, Tuplestorestate *store);

#endif
