/* Times of day and their zones as people write them: "14.30", "2:30 p.m.", "14:30 GMT+1". */
#ifndef TL_CSV_VALUES_TIMES_H
#define TL_CSV_VALUES_TIMES_H

#include "base/buffer.h"

typedef struct TlCsvTime
{
	int hour;
	int minute;
	int second;
	int microsecond;
	bool has_offset;
	int seconds_east;
} TlCsvTime;

/*
 * Reads what follows a date, if that is nothing or in the usual form: " 14:30", "T14:30:05.25+01".
 * The text has to be terminated.
 */
bool tl_csv_scan_plain_time(TlText text, TlCsvTime *time);

/*
 * Appends a text that starts with a time as PostgreSQL reads it. What is not known here is copied.
 * "7.50" is a time only after a date, since alone it may count hours.
 */
void tl_csv_write_time(TlText text, bool follows_date, TlBuffer *out);

/*
 * Appends any text, with "GMT+1" as "+1". PostgreSQL would take that for a POSIX zone, which is
 * west of Greenwich.
 */
void tl_csv_write_zoned(TlText text, TlBuffer *out);

#endif
