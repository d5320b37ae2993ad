/* Choosing the convention that each column's dates or numbers are written in. */
#ifndef TL_CSV_VALUES_CONVENTIONS_H
#define TL_CSV_VALUES_CONVENTIONS_H

#include "csv/rows.h"

typedef enum TlCsvKind
{
	TL_CSV_NO_CONVENTION,
	TL_CSV_DATE,
	TL_CSV_NUMBER,
	TL_CSV_INTEGER,
	TL_CSV_MONEY,
	TL_CSV_TIME,
	TL_CSV_INTERVAL,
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

typedef struct TlCsvConventions TlCsvConventions;

TlCsvConventions *tl_csv_open_conventions(TlArena *arena, const TlCsvSurvey *survey);

/*
 * Gives the convention of a field's column, for a value of it that fits those in `fits`. The error
 * is set unless that is one of them.
 */
TlCsvVerdict tl_csv_convention_for(TlCsvConventions *conventions, size_t field, TlText text,
								   unsigned fits, unsigned *convention, TlError *error);

/*
 * Whether the last refusal only means that earlier values were read in a convention that the rest
 * of the file has outvoted. They have to be read again. It happens at most once.
 */
bool tl_csv_must_start_over(const TlCsvConventions *conventions);

#endif
