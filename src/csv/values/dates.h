/* Dates as people write them, alone or with a time: "25/11/2024", "4. März 24 14:30". */
#ifndef TL_CSV_VALUES_DATES_H
#define TL_CSV_VALUES_DATES_H

#include "csv/format.h"
#include "csv/values/months.h"

#define TL_CSV_ANY_ORDER (TL_CSV_DMY | TL_CSV_MDY | TL_CSV_YMD)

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
	unsigned fits;    /* the orders in which it is a day */
	TlCsvDay days[3]; /* in each of those */
	bool has_dots;
	TlText before; /* such as a weekday */
	TlText after;  /* such as a time */
} TlCsvDate;

/*
 * The text has to be terminated. "24-Mar-04" is in 2004, unless the order is given as TL_CSV_YMD.
 */
TlCsvDateForm tl_csv_scan_date(TlText text, unsigned given_order, TlCsvMonths *months,
							   TlCsvDate *date);

/* In the first of these orders that it fits. */
static inline TlCsvDay
tl_csv_day_of(const TlCsvDate *date, unsigned orders)
{
	return date->days[__builtin_ctz(date->fits & orders)];
}

/* Appends it in ISO order, with what stood around it after it. */
void tl_csv_write_date(const TlCsvDate *date, unsigned orders, TlBuffer *out);

#endif
