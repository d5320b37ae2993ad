/*
 * Writing to a plain table a page at a time, as COPY does. It checks no rights: preparing the
 * INSERT that it stands in for has done that.
 */
#ifndef TL_PG_LOAD_DIRECT_H
#define TL_PG_LOAD_DIRECT_H

#include "pg/load/state.h"

/* NULL unless writing to the table in bulk has the same effect as INSERT. */
TlLoadDirect *tl_load_direct_open(const TlLoad *load);
void tl_load_direct_close(TlLoadDirect *direct);

/* Adds defaults and generated columns, and checks the constraints that concern only this row. */
void tl_load_direct_complete(TlLoadDirect *direct, TupleTableSlot *slot);

/*
 * Soon after a duplicate, it looks for each row's keys first, and gives a row that has one an error
 * in place of writing it. The caller has to take those errors back if it rolls the others back.
 */
void tl_load_direct_write(TlLoad *load, TlLoadRow **rows, int count);

/* Tells it why a write failed. */
void tl_load_direct_note_error(TlLoadDirect *direct, const ErrorData *error);

#endif
