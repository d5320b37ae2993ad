/* Cutting a record into fields of fixed widths. */
#ifndef TL_CSV_FIXED_H
#define TL_CSV_FIXED_H

#include "base/buffer.h"
#include "csv/fields.h"

/*
 * Sets the record's fields, from its raw bytes and their decoded text. The fields are kept in
 * `store`, without their padding.
 */
TlCsvFault tl_csv_cut_fixed(const TlCsvInput *input, const TlCsvDialect *dialect, TlText text,
							TlBuffer *store, TlCsvRecord *record);

#endif
