/* From the fields of a record to the values of a row. */
#ifndef TL_PG_LOAD_VALUES_H
#define TL_PG_LOAD_VALUES_H

#include "pg/load/state.h"

/* Finds how each field is read, once it has its column. */
void tl_load_prepare_values(TlLoad *load);

/* Fills the row's slot. While a value is read, the row names it and its column. */
void tl_load_read_values(TlLoad *load, const TlCsvRecord *record, TlLoadRow *row);

/* If the value that could not be read is one that often means NULL, the error gets a hint. */
void tl_load_hint_at_nulls(const TlLoadRow *row, ErrorData *error);

#endif
