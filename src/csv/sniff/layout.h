/* Deciding where a file's table is, and how it is cut: its dialect, its header and its last row. */
#ifndef TL_CSV_SNIFF_LAYOUT_H
#define TL_CSV_SNIFF_LAYOUT_H

#include "csv/format.h"
#include "csv/names.h"
#include "csv/reader.h"

/*
 * Starts at the reader's position, and leaves it with the file's dialect. The header is the record
 * that names the most columns, or if `columns` is NULL, the first that is no title. A file
 * with no header should have `width` fields, unless that is 0. If no header is found,
 * layout->header is the top.
 */
bool tl_csv_find_layout(TlArena *arena, TlCsvReader *reader, const TlCsvFormat *format,
						const TlCsvColumns *columns, size_t width, TlCsvLayout *layout,
						TlError *error);

#endif
