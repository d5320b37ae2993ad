/* Reading the fields of typed columns: dates, numbers, times and booleans as people write them. */
#ifndef TL_CSV_VALUES_CELLS_H
#define TL_CSV_VALUES_CELLS_H

#include "csv/values/conventions.h"
#include "csv/values/dates.h"
#include "csv/values/times.h"

/* The usual values need not go through text, which takes longer than the rest of a load. */
typedef enum TlCsvValueForm
{
	TL_CSV_AS_TEXT,
	TL_CSV_AS_MOMENT,
	TL_CSV_AS_AMOUNT /* of at most 15 digits and 3 decimal places, and not "-0" */
} TlCsvValueForm;

typedef struct TlCsvValue
{
	bool needs_text; /* set by the caller */
	TlCsvValueForm form;

	/* Terminated, and valid until the next value. It is as SQL reads it if the form is text. */
	TlText text;
	TlText currency; /* that was dropped from an amount of money */

	TlCsvDay day;
	TlCsvTime time;

	int64_t units; /* of the last place */
	int places;
} TlCsvValue;

typedef struct TlCsvCells TlCsvCells;

TlCsvCells *tl_csv_open_cells(TlArena *arena, const TlCsvSurvey *survey,
							  TlCsvConventions *conventions);

/*
 * Reads a terminated value of that field. What is not known as a date or number comes back as it
 * is. The error is set unless the value is good.
 */
TlCsvVerdict tl_csv_read_value(TlCsvCells *cells, size_t field, TlText text, TlCsvValue *value,
							   TlError *error);

#endif
