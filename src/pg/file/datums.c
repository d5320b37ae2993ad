#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/date.h"
#include "utils/datetime.h"
#include "utils/fmgrprotos.h"
#include "utils/numeric.h"
#include "utils/timestamp.h"

#include "pg/file/datums.h"

bool
tl_file_makes_datums(Form_pg_attribute column)
{
	Oid type = column->atttypid;

	return type == DATEOID || type == TIMESTAMPOID || type == TIMESTAMPTZOID || type == INT2OID ||
		   type == INT4OID || type == INT8OID || type == NUMERICOID || type == FLOAT8OID;
}

Datum
tl_file_moment(Form_pg_attribute column, TlCsvDay day, TlCsvTime time)
{
	DateADT date = date2j(day.year, day.month, day.day) - POSTGRES_EPOCH_JDATE;
	int64 seconds = time.hour * SECS_PER_HOUR + time.minute * SECS_PER_MINUTE + time.second;

	if (column->atttypid == DATEOID)
		return DateADTGetDatum(date);
	if (column->atttypid == TIMESTAMPTZOID && time.has_offset)
		seconds -= time.seconds_east;
	else if (column->atttypid == TIMESTAMPTZOID)
		seconds += DetermineTimeZoneOffset(&(struct pg_tm){.tm_year = day.year,
														   .tm_mon = day.month,
														   .tm_mday = day.day,
														   .tm_hour = time.hour,
														   .tm_min = time.minute,
														   .tm_sec = time.second},
										   session_timezone);

	Datum moment =
		TimestampGetDatum(date * USECS_PER_DAY + seconds * USECS_PER_SEC + time.microsecond);

	return column->atttypmod < 0
			   ? moment
			   : DirectFunctionCall2(timestamp_scale, moment, Int32GetDatum(column->atttypmod));
}

bool
tl_file_amount(Form_pg_attribute column, int64 units, int places, Datum *datum)
{
	static const double scales[] = {1, 10, 100, 1000};

	switch (column->atttypid)
	{
		case INT2OID:
			*datum = Int16GetDatum((int16) units);
			return units >= PG_INT16_MIN && units <= PG_INT16_MAX;
		case INT4OID:
			*datum = Int32GetDatum((int32) units);
			return units >= PG_INT32_MIN && units <= PG_INT32_MAX;
		case INT8OID:
			*datum = Int64GetDatum(units);
			return true;
		case FLOAT8OID:
			/* Both are exact as doubles, so the quotient is the nearest double. */
			*datum = Float8GetDatum((double) units / scales[places]);
			return true;
		default:
			*datum = NumericGetDatum(places == 0 ? int64_to_numeric(units)
												 : int64_div_fast_to_numeric(units, places));
			if (column->atttypmod >= 0)
				*datum = DirectFunctionCall2(numeric, *datum, Int32GetDatum(column->atttypmod));
			return true;
	}
}
