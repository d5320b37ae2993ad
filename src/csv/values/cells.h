/* Reading the values of typed columns by their styles: dates, numbers, times and booleans. */
#ifndef TL_CSV_VALUES_CELLS_H
#define TL_CSV_VALUES_CELLS_H

#include "csv/values/dates.h"
#include "csv/values/numbers.h"
#include "csv/values/times.h"

/* The usual values need not go through text, which takes longer than the rest of a load. */
typedef enum TlCsvValueForm
{
	TL_CSV_AS_TEXT,
	TL_CSV_AS_MOMENT,
	TL_CSV_AS_AMOUNT /* within the limits below, and not "-0" */
} TlCsvValueForm;

/* A double holds so many digits exactly. Money has no more places. */
#define TL_CSV_AMOUNT_DIGITS 15
#define TL_CSV_AMOUNT_PLACES 3

typedef struct TlCsvValue
{
	TlCsvValueForm form;

	/* Terminated, and valid until the next value. It is as SQL reads it if the form is text. */
	TlText text;
	TlText currency; /* that was dropped from an amount of money */

	TlCsvDay day;
	TlCsvTime time;

	int64_t units; /* of the last place */
	int places;

	unsigned would_fit; /* for a bad value, the conventions in which it would be good */
} TlCsvValue;

/* Working memory, which any number of columns may share. */
typedef struct TlCsvScratch
{
	TlCsvMonths months;
	TlCsvNumber number;
	TlBuffer text;
} TlCsvScratch;

static inline TlCsvScratch
tl_csv_scratch(TlArena *arena)
{
	return (TlCsvScratch){
		.months.names.pool.arena = arena, .number.digits.arena = arena, .text.arena = arena};
}

/* The cells of one column. */
typedef struct TlCsvCells
{
	const TlCsvStyle *style;
	TlCsvScratch *scratch;
	bool needs_text; /* whatever the value */
} TlCsvCells;

/*
 * Reads a terminated value, or fails if it is bad. What is not known as a date or number comes back
 * as it is. A value with two readings is bad unless the style picks one.
 */
bool tl_csv_read_value(const TlCsvCells *cells, TlText text, TlCsvValue *value, TlError *error);

#endif
