/*
 * The typed rows of a file, for translit_load(), translit_rows() and translit_format().
 *
 * Opening decides the layout and the column of each field. The survey decides the conventions, just
 * ahead of the rows that need them, and confirms them at the end. Converting only obeys.
 */
#ifndef TL_PG_FILE_READING_H
#define TL_PG_FILE_READING_H

#include "csv/sniff/survey.h"
#include "pg/file/columns.h"
#include "pg/file/values.h"

/* What an error would be about. */
typedef struct TlReadingPlace
{
	int64 line;         /* or 0 */
	const char *column; /* whose value is being converted, or NULL */
	size_t field;       /* of that value */
} TlReadingPlace;

/* Starts with its input's data or path, and must not move. */
typedef struct TlReading
{
	TlFileInput input;
	TlFileOptions options;
	TlFileTable table;

	/* The format */
	TlFileColumns columns;
	TlCsvStyle *styles;  /* for each field */
	TlCsvSurvey *survey; /* NULL if the options leave nothing to decide */

	/* Converting */
	TlCsvRows *rows;
	TlCsvScratch scratch;
	TlFileConverter *converters; /* for each field */
	Datum *constants;            /* a row with only those */
	bool *constant_nulls;

	/* The current row */
	const TlCsvRecord *record;
	TlCsvVerdict verdict;
	TlError error; /* unless it is good */
	TlReadingPlace place;
	bool is_refused; /* the error under way is about the file, not about a row */
} TlReading;

void tl_reading_open(TlReading *reading, const TlFileOptions *options, TlFileTable table);
void tl_reading_close(const TlReading *reading);

/*
 * The next row, good or bad. It raises what is wrong with the whole file, and may do so as late as
 * its end. So no row may be kept until it has returned NULL.
 */
const TlCsvRecord *tl_reading_next(TlReading *reading);

/* Sets the values of the current row by column, or raises its error. Other columns are NULL. */
void tl_reading_convert(TlReading *reading, Datum *values, bool *nulls);

/* After that has raised an error: adds a hint, and returns the column at fault, or NULL. */
const char *tl_reading_recover(TlReading *reading, ErrorData *error);

/*
 * Call it before a row's error ends the reading. It raises what is wrong with the rest of the file,
 * since the row may only have been misread.
 */
void tl_reading_confirm(TlReading *reading);

/* For an error context callback: "loading prices, line 3, column price". */
void tl_reading_describe(const char *verb, const TlReading *reading, TlReadingPlace place);

/* Notices of the titles, blank rows, repeated headers and footer that were passed over. */
void tl_reading_report_skipped(const TlReading *reading);

#endif
