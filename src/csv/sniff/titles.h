/* Checking the top of a file: that its header is one, and that no data lies above it. */
#ifndef TL_CSV_SNIFF_TITLES_H
#define TL_CSV_SNIFF_TITLES_H

#include "csv/format.h"
#include "csv/names.h"
#include "csv/reader.h"

/*
 * Fails if the header or its titles are in doubt. `columns` are those that it was found by. With
 * none, there is less to go by, and so more is in doubt.
 */
bool tl_csv_check_top(TlArena *arena, TlCsvReader *reader, const TlCsvLayout *layout,
					  const TlCsvColumns *columns, TlError *error);

#endif
