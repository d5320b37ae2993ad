/* One step in deciding a layout: finding the header, and with it the delimiter and the quote. */
#ifndef TL_CSV_SNIFF_HEADER_H
#define TL_CSV_SNIFF_HEADER_H

#include "csv/sniff/sample.h"

/* What one row has may be its own fault. From two on, it is the habit of the file. */
#define TL_CSV_ROWS_FOR_HABIT 2

/* The arguments of tl_csv_find_layout(), and the delimiters that are left to try. */
typedef struct TlCsvSearch
{
	TlArena *arena;
	TlCsvReader *reader;
	const TlCsvFormat *format;
	const TlCsvColumns *columns;
	TlCsvLayout *layout;
	TlError *error;

	TlCsvPosition start;  /* of the file, above the lines to skip */
	TlCsvSample *samples; /* one for each possible delimiter */
	size_t sample_count;
} TlCsvSearch;

/* Reads from the layout's top. A file with no header gets its delimiter and its width. */
bool tl_csv_find_header(TlCsvSearch *search, size_t width);

#endif
