/* Dates as people write them, alone or with a time: "25/11/2024", "4. März 24 14:30". */
#ifndef TL_CSV_VALUES_DATES_H
#define TL_CSV_VALUES_DATES_H

#include "csv/format.h"
#include "csv/values/months.h"

typedef struct TlCsvDay
{
	int year;
	int month;
	int day;
} TlCsvDay;

typedef enum TlCsvDateForm
{
	TL_CSV_DATE_FIXED,      /* it has one meaning in any file */
	TL_CSV_DATE_VARIES,     /* it has a meaning in some orders, or different ones */
	TL_CSV_DATE_IMPOSSIBLE, /* there is no such day in any order */
	TL_CSV_DATE_OTHER,      /* not known here, but DateStyle cannot change it: "infinity" */
	TL_CSV_DATE_UNKNOWN     /* PostgreSQL might read it by DateStyle, or as something else */
} TlCsvDateForm;

typedef struct TlCsvDate
{
	unsigned fits;           /* the orders in which it is a day */
	TlCsvDay days[3];        /* in each of those */
	unsigned open_centuries; /* those in which its year may be 19xx or 20xx */
	int64_t first_number;
	bool has_dots;
	bool assumes_year_last; /* as "24-Mar-04" does, unless the style has the year first */
	TlText before;          /* such as a weekday */
	TlText after;           /* such as a time */
} TlCsvDate;

/* The text has to be terminated, or be followed by punctuation. */
TlCsvDateForm tl_csv_scan_date(TlText text, const TlCsvStyle *style, TlCsvMonths *months,
							   TlCsvDate *date);

/*
 * Takes the next element of an array, a range or a composite value off a terminated text, with the
 * punctuation before it. It is empty at the end.
 */
TlText tl_csv_next_element(TlText *rest);

/* In the first of these orders that it fits. */
static inline TlCsvDay
tl_csv_day_of(const TlCsvDate *date, unsigned orders)
{
	return date->days[__builtin_ctz(date->fits & orders)];
}

#define TL_CSV_DAY_BYTES sizeof("yyyy-mm-dd")

/* Terminated, and in ISO order. The year has four digits at most. */
void tl_csv_print_day(TlCsvDay day, char text[TL_CSV_DAY_BYTES]);

/* Appends it in ISO order, with what stood around it after it. */
void tl_csv_write_date(const TlCsvDate *date, unsigned orders, TlBuffer *out);

#endif
