/* Reading each column's dates and numbers in the convention that the file shows for it. */
#ifndef TL_CSV_VALUES_CONVENTIONS_H
#define TL_CSV_VALUES_CONVENTIONS_H

#include "csv/values/dates.h"
#include "csv/rows.h"
#include "csv/values/times.h"

typedef enum TlCsvKind
{
	TL_CSV_NO_CONVENTION,
	TL_CSV_DATE,
	TL_CSV_NUMBER,
	TL_CSV_INTEGER,
	TL_CSV_TIME,
	TL_CSV_BOOLEAN
} TlCsvKind;

typedef struct TlCsvSurvey
{
	const TlCsvFormat *format;
	const TlCsvLayout *layout;
	TlCsvRows *rows;        /* at the first row, with a reader of their own */
	const TlCsvKind *kinds; /* for each field */
	size_t field_count;

	/* The order of dates that the user's settings ask for, or 0. Called only as a last resort. */
	unsigned (*preferred_order)(void);
} TlCsvSurvey;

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

	TlText text; /* terminated, as SQL reads it, and valid until the next value. An amount keeps the
					file's. */

	TlCsvDay day;
	TlCsvTime time;

	int64_t units; /* of the last place */
	int places;
} TlCsvValue;

typedef struct TlCsvConventions TlCsvConventions;

TlCsvConventions *tl_csv_open_conventions(TlArena *arena, const TlCsvSurvey *survey);

/*
 * Reads a terminated value of that field. What is not known as a date or number comes back as it
 * is. The error is set unless the value is good.
 */
TlCsvVerdict tl_csv_read_value(TlCsvConventions *conventions, size_t field, TlText text,
							   TlCsvValue *value, TlError *error);

/*
 * Whether the last refusal only means that earlier values were read in a convention that the rest
 * of the file has outvoted. They have to be read again. It happens at most once.
 */
bool tl_csv_must_start_over(const TlCsvConventions *conventions);

#endif
