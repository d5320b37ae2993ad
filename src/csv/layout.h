/* Where a file's table is, and how it is written: its dialect, its header and its last row. */
#ifndef TL_CSV_LAYOUT_H
#define TL_CSV_LAYOUT_H

#include "csv/format.h"
#include "csv/names.h"
#include "csv/reader.h"

typedef struct TlCsvLayout
{
	TlCsvDialect dialect;

	TlCsvPosition top; /* after the lines to skip */
	TlCsvPosition header;
	TlCsvPosition first_row;
	TlCsvPosition end; /* of the rows; the offset is UINT64_MAX if there is no footer */

	TlText *names;      /* the header's, trimmed. NULL if there is none or it is broken. */
	size_t width;       /* the fields of a row */
	size_t least_width; /* without the unnamed ones at the end */
	size_t surplus;     /* the empty fields that the rows have beyond the width */
} TlCsvLayout;

/*
 * Starts at the reader's position, and leaves it with the file's dialect. The header is the record
 * that names the most columns, or if `columns` is NULL, the first that is as wide as most. A file
 * with no header should have `width` fields. If no header is found, layout->header is the top.
 */
bool tl_csv_find_layout(TlArena *arena, TlCsvReader *reader, const TlCsvFormat *format,
						const TlCsvColumns *columns, size_t width, TlCsvLayout *layout,
						TlError *error);

/* A line of spaces is blank too, unless the file has one column, where it is a value. */
static inline bool
tl_csv_is_blank(const TlCsvLayout *layout, const TlCsvRecord *record)
{
	return record->is_blank ||
		   (record->field_count == 1 && layout->width > 1 && record->fault == TL_CSV_SOUND &&
			record->filled_count == 1 && tl_csv_trimmed(record->fields[0]).length == 0);
}

#endif
