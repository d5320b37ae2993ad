/* Making the usual dates and numbers into datums, as their input functions would but faster. */
#ifndef TL_PG_FILE_DATUMS_H
#define TL_PG_FILE_DATUMS_H

#include "catalog/pg_attribute.h"

#include "csv/values/cells.h"

/* For a column of date, timestamp or timestamptz. */
Datum tl_file_moment(Form_pg_attribute column, TlCsvDay day, TlCsvTime time);

/* False for an integer that is out of range, whose error is left to the input function. */
bool tl_file_amount(Form_pg_attribute column, int64 units, int places, Datum *datum);

/* Whether the column's type is one of those that these two know. */
bool tl_file_makes_datums(Form_pg_attribute column);

#endif
