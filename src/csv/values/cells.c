#include "csv/values/cells.h"

#include "csv/values/booleans.h"
#include "csv/values/currencies.h"
#include "csv/values/tally.h"

#define AMOUNT_DIGITS 15
#define AMOUNT_PLACES 3

typedef struct Column
{
	TlCsvKind kind;
	unsigned convention; /* 0 until a value has needed it */
	bool has_amount;     /* whose currency, or lack of one, the others have to share */
	char currency[TL_CSV_CURRENCY_BYTES];
} Column;

struct TlCsvCells
{
	TlCsvConventions *conventions;
	unsigned date_order; /* if the user gave it */
	Column *columns;
	size_t column_count;
	TlCsvScratch scratch;
	TlBuffer text;
};

TlCsvCells *
tl_csv_open_cells(TlArena *arena, const TlCsvSurvey *survey, TlCsvConventions *conventions)
{
	TlCsvCells *cells = tl_alloc(arena, sizeof(*cells));

	*cells = (TlCsvCells){.conventions = conventions,
						  .date_order = survey->format->date_order,
						  .columns = tl_alloc(arena, (survey->field_count + 1) * sizeof(Column)),
						  .column_count = survey->field_count,
						  .scratch = tl_csv_scratch(arena),
						  .text.arena = arena};
	for (size_t i = 0; i < survey->field_count; i++)
		cells->columns[i] = (Column){.kind = survey->kinds[i]};
	return cells;
}

/* Makes sure that the column has its convention, and that the value fits it. */
static inline TlCsvVerdict
check_fit(TlCsvCells *cells, Column *column, unsigned fits, TlText text, TlError *error)
{
	if (TL_LIKELY((fits & column->convention) != 0))
		return TL_CSV_GOOD;

	TlCsvVerdict verdict = tl_csv_convention_for(cells->conventions, column - cells->columns, text,
												 fits, &column->convention, error);

	/* The caller may start over, and any column's convention may then be another. */
	for (size_t i = 0; verdict == TL_CSV_REFUSED && i < cells->column_count; i++)
		cells->columns[i].convention = 0;
	return verdict;
}

static inline TlCsvVerdict
read_date(TlCsvCells *cells, Column *column, TlCsvValue *value, TlError *error)
{
	TlCsvDate date;
	TlText text = value->text;
	TlCsvDateForm form = tl_csv_scan_date(text, cells->date_order, &cells->scratch.months, &date);
	TlCsvVerdict verdict;

	cells->text.length = 0;
	if (form == TL_CSV_DATE_OTHER)
	{
		tl_csv_write_zoned(text, &cells->text);
		value->text = tl_buffer_text(&cells->text);
		return TL_CSV_GOOD;
	}
	if (form == TL_CSV_DATE_IMPOSSIBLE)
	{
		tl_fail(error, TL_DATE_OUT_OF_RANGE, "there is no such date as \"%.*s\"",
				TL_CSV_EXCERPT(text));
		return TL_CSV_BAD;
	}
	if (form == TL_CSV_DATE_UNKNOWN)
	{
		tl_fail(error, TL_BAD_DATE, "\"%.*s\" is not a date", TL_CSV_EXCERPT(text));
		if (strspn(text.bytes, "0123456789.,") == text.length)
			tl_fail_hint(error,
						 "If it counts days or seconds, as a spreadsheet's serial number does, "
						 "load it into a column of numbers and convert it there.");
		return TL_CSV_BAD;
	}
	if (form == TL_CSV_DATE_VARIES &&
		(verdict = check_fit(cells, column, date.fits, text, error)) != TL_CSV_GOOD)
		return verdict;

	unsigned orders = form == TL_CSV_DATE_VARIES ? column->convention : TL_CSV_ANY_ORDER;

	value->day = tl_csv_day_of(&date, orders);
	if (!value->needs_text && date.before.length == 0 &&
		tl_csv_scan_plain_time(date.after, &value->time))
	{
		value->form = TL_CSV_AS_MOMENT;
		return TL_CSV_GOOD;
	}
	tl_csv_write_date(&date, orders, &cells->text);
	value->text = tl_buffer_text(&cells->text);
	return TL_CSV_GOOD;
}

/* The currency is not stored, so it has to be the one that the column's first amount has. */
static bool
check_currency(Column *column, const TlCsvNumber *number, TlText text, TlError *error)
{
	bool is_zero = number->digits.bytes[0] == '0';

	for (size_t i = 1; i < number->digits.length && is_zero; i++)
		is_zero = number->digits.bytes[i] == '0';
	if (!column->has_amount && (!is_zero || number->currency.length > 0))
	{
		column->has_amount = true;
		if (number->currency.length > 0)
			memcpy(column->currency, number->currency.bytes, number->currency.length);
	}
	if (number->currency.length == 0 || tl_text_equal(number->currency, tl_text(column->currency)))
		return true;
	tl_fail(error, TL_BAD_NUMBER,
			"\"%.*s\" has a currency that the first amount of its column lacks",
			TL_CSV_EXCERPT(text));
	return tl_fail_hint(error, "To keep the currencies, load it into a column of text.");
}

static inline const char *
add_digits(const char *at, uint64_t *units)
{
	for (; tl_is_ascii_digit(*at); at++)
		*units = *units * 10 + (*at - '0');
	return at;
}

/* Most numbers are only digits, a minus and the column's decimal mark. They need no scan. */
static inline bool
read_plain_number(TlCsvCells *cells, Column *column, TlCsvValue *value)
{
	TlText text = value->text;
	bool is_negative = *text.bytes == '-';
	const char *start = text.bytes + is_negative;
	uint64_t units = 0;
	const char *mark = add_digits(start, &units);
	const char *end = mark;

	if (*mark == (column->convention == TL_CSV_POINT ? '.' : ',') &&
		column->kind == TL_CSV_NUMBER && column->convention != 0)
		end = add_digits(mark + 1, &units);
	if (!column->has_amount || mark == start || end != tl_text_end(text) || end == mark + 1)
		return false;
	value->places = end > mark ? (int) (end - mark - 1) : 0;
	if (!value->needs_text && end - start <= AMOUNT_DIGITS && value->places <= AMOUNT_PLACES &&
		(units > 0 || !is_negative))
	{
		value->form = TL_CSV_AS_AMOUNT;
		value->units = is_negative ? -(int64_t) units : (int64_t) units;
	}
	else if (*mark == ',')
	{
		tl_buffer_assign(&cells->text, text);
		cells->text.bytes[mark - text.bytes] = '.';
		value->text = tl_buffer_text(&cells->text);
	}
	return true;
}

/* What is no integer in either convention is left to the input function, whose error quotes it. */
static TlCsvVerdict
refuse_fraction(const TlCsvNumber *number, unsigned convention, TlText text, TlError *error)
{
	if (number->fits != TL_CSV_ANY_DECIMAL || number->decimal_in != convention)
		return TL_CSV_GOOD;
	tl_fail(error, TL_BAD_NUMBER, "\"%.*s\" is not an integer, since it has %s",
			TL_CSV_EXCERPT(text), tl_csv_meaning_of(convention));
	tl_fail_hint(error, "If that mark groups the digits, pass %s.",
				 tl_csv_option_for(TL_CSV_ANY_DECIMAL & ~convention));
	return TL_CSV_BAD;
}

static TlCsvVerdict
read_number(TlCsvCells *cells, Column *column, TlCsvValue *value, TlError *error)
{
	TlCsvNumber *number = &cells->scratch.number;
	TlCsvVerdict verdict;

	if (!tl_csv_scan_number(value->text, number))
	{
		/* The input function of money would read "1,23,4" as 1234, and "-" as 0. */
		if (column->kind != TL_CSV_MONEY)
			return TL_CSV_GOOD;
		tl_fail(error, TL_BAD_NUMBER, "\"%.*s\" is not an amount", TL_CSV_EXCERPT(value->text));
		return TL_CSV_BAD;
	}
	value->currency = number->currency;
	if ((number->currency.length > 0 || !column->has_amount) &&
		!check_currency(column, number, value->text, error))
		return TL_CSV_BAD;
	if (tl_csv_number_varies(number) &&
		(verdict = check_fit(cells, column, number->fits, value->text, error)) != TL_CSV_GOOD)
		return verdict;

	unsigned convention = tl_csv_number_varies(number) ? column->convention : TL_CSV_POINT;

	cells->text.length = 0;
	if (column->kind != TL_CSV_INTEGER)
		tl_csv_write_number(number, convention, &cells->text);
	else if (!tl_csv_write_integer(number, convention, &cells->text))
		return refuse_fraction(number, convention, value->text, error);
	value->text = tl_buffer_text(&cells->text);
	return TL_CSV_GOOD;
}

/* PostgreSQL takes the comma of "1,5 h" for a space, which makes it a day and five hours. */
static TlCsvVerdict
check_interval(TlText text, TlError *error)
{
	for (size_t i = 1; i < text.length; i++)
		if (text.bytes[i] == ',' && tl_is_ascii_digit(text.bytes[i - 1]) &&
			tl_is_ascii_digit(text.bytes[i + 1]))
		{
			tl_fail(error, TL_BAD_DATE, "interval \"%.*s\" has a comma between digits",
					TL_CSV_EXCERPT(text));
			tl_fail_hint(error, "Load it into a column of text, and convert it there.");
			return TL_CSV_BAD;
		}
	return TL_CSV_GOOD;
}

TlCsvVerdict
tl_csv_read_value(TlCsvCells *cells, size_t field, TlText text, TlCsvValue *value, TlError *error)
{
	Column *column = &cells->columns[field];

	value->text = text;
	value->form = TL_CSV_AS_TEXT;
	switch (column->kind)
	{
		case TL_CSV_DATE:
			return read_date(cells, column, value, error);
		case TL_CSV_TIME:
			cells->text.length = 0;
			tl_csv_write_time(text, false, &cells->text);
			value->text = tl_buffer_text(&cells->text);
			return TL_CSV_GOOD;
		case TL_CSV_INTERVAL:
			return check_interval(text, error);
		case TL_CSV_MONEY:
			return read_number(cells, column, value, error);
		case TL_CSV_BOOLEAN:
			value->text = tl_csv_boolean_in_english(text);
			return TL_CSV_GOOD;
		default:
			return read_plain_number(cells, column, value)
					   ? TL_CSV_GOOD
					   : read_number(cells, column, value, error);
	}
}
