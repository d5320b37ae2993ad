/* Checking the top of a file: that its header is one, and that no data lies above it. */
#ifndef TL_CSV_TITLES_H
#define TL_CSV_TITLES_H

#include "csv/layout.h"

/* Fails if what lies above the header may be data. */
bool tl_csv_check_titles(TlArena *arena, TlCsvReader *reader, const TlCsvLayout *layout,
						 const TlCsvColumns *columns, TlError *error);

/* For a header that was not found by its names. Fails if it may be a row itself. */
bool tl_csv_check_header(TlCsvReader *reader, const TlCsvLayout *layout, TlError *error);

#endif
