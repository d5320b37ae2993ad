/*
 * The records between the header and the footer, each judged by its shape. A judgement never
 * changes how the file is read: a record that does not fit the layout is bad, or ends the load.
 */
#ifndef TL_CSV_ROWS_H
#define TL_CSV_ROWS_H

#include "csv/format.h"
#include "csv/names.h"
#include "csv/reader.h"

typedef enum TlCsvVerdict
{
	TL_CSV_GOOD,
	TL_CSV_BAD,     /* this row cannot be read, but the others can */
	TL_CSV_REFUSED, /* the file cannot be read */
} TlCsvVerdict;

/* What was passed over. A record that is read again after a seek counts once. */
typedef struct TlCsvSkipped
{
	int64_t blank_rows;
	int64_t headers;
	int64_t first_header_line;
} TlCsvSkipped;

typedef struct TlCsvRows TlCsvRows;

/* Moves the reader to the first row. The columns, if any, help to recognize another header. */
TlCsvRows *tl_csv_open_rows(TlArena *arena, TlCsvReader *reader, const TlCsvFormat *format,
							const TlCsvLayout *layout, const TlCsvColumns *columns);

/* NULL at the end. Sets the error unless the row is good. */
const TlCsvRecord *tl_csv_next_row(TlCsvRows *rows, TlCsvVerdict *verdict, TlError *error);

/* The same for any record but an empty line, whatever its width. */
const TlCsvRecord *tl_csv_next_record(TlCsvRows *rows, TlCsvVerdict *verdict, TlError *error);

/*
 * The value of "footer" that leaves out the row that was just read, which starts there, and the
 * rest. 0 if a whole row follows.
 */
long long tl_csv_footer_from(const TlCsvRows *rows, TlCsvPosition start);

TlCsvSkipped tl_csv_skipped(const TlCsvRows *rows);

/* Sets the error to what is wrong with a broken record. */
void tl_csv_explain_fault(const TlCsvRecord *record, TlError *error);

#endif
