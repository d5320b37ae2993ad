#include "csv/values/cells.h"

#include "csv/values/booleans.h"

/* The convention to read a value in, given those that it fits. 0 if the value is bad. */
static inline unsigned
convention_for(const TlCsvStyle *style, unsigned fits, TlText text, TlCsvValue *value,
			   TlError *error)
{
	bool is_date = (fits & TL_CSV_ANY_ORDER) != 0;
	unsigned known = style->conventions & (is_date ? TL_CSV_ANY_ORDER : TL_CSV_ANY_DECIMAL);

	if (TL_LIKELY((known & fits) != 0))
		return known;
	if (known == 0 && tl_csv_is_single(fits))
		return fits;
	value->would_fit = fits;
	if (known == 0)
	{
		tl_fail(error, TL_BAD_FILE, "\"%.*s\" is ambiguous", TL_CSV_EXCERPT(text));
		tl_fail_hint(error, "Pass the option \"%s\".", is_date ? "date_order" : "decimal");
	}
	else
		tl_fail(error, is_date ? TL_DATE_OUT_OF_RANGE : TL_BAD_NUMBER,
				"\"%.*s\" does not fit its column, which has %s", TL_CSV_EXCERPT(text),
				tl_csv_meaning_of(known));
	return 0;
}

static bool
refuse_date(TlCsvDateForm form, TlText text, TlError *error)
{
	if (form == TL_CSV_DATE_IMPOSSIBLE)
		return tl_fail(error, TL_DATE_OUT_OF_RANGE, "there is no such date as \"%.*s\"",
					   TL_CSV_EXCERPT(text));
	tl_fail(error, TL_BAD_DATE, "\"%.*s\" is not a date", TL_CSV_EXCERPT(text));
	if (strspn(text.bytes, "0123456789.,") == text.length)
		tl_fail_hint(error, "If it counts days or seconds, as a spreadsheet's serial number does, "
							"load it into a column of numbers and convert it there.");
	return false;
}

/* Makes the value a moment if it may, and otherwise appends the date to the scratch text. */
static inline bool
read_date(const TlCsvCells *cells, TlText text, bool needs_text, TlCsvValue *value, TlError *error)
{
	TlCsvDate date;
	TlCsvDateForm form = tl_csv_scan_date(text, cells->style, &cells->scratch->months, &date);
	unsigned order = date.fits & -date.fits;

	if (form == TL_CSV_DATE_OTHER)
	{
		tl_csv_write_zoned(text, &cells->scratch->text);
		return true;
	}
	if (form == TL_CSV_DATE_IMPOSSIBLE || form == TL_CSV_DATE_UNKNOWN)
		return refuse_date(form, text, error);
	if (form == TL_CSV_DATE_VARIES &&
		(order = convention_for(cells->style, date.fits, text, value, error)) == 0)
		return false;
	if ((date.open_centuries & order) != 0)
	{
		tl_fail(error, TL_BAD_FILE, "the century of \"%.*s\" is ambiguous", TL_CSV_EXCERPT(text));
		return tl_fail_hint(error, "Pass the option \"first_year\".");
	}
	value->day = tl_csv_day_of(&date, order);
	if (!needs_text && date.before.length == 0 && tl_csv_scan_plain_time(date.after, &value->time))
		value->form = TL_CSV_AS_MOMENT;
	else
		tl_csv_write_date(&date, order, &cells->scratch->text);
	return true;
}

/* Puts each date of an array or a range in ISO order, so that DateStyle has no say. */
static bool
read_date_list(const TlCsvCells *cells, TlText text, TlCsvValue *value, TlError *error)
{
	for (TlText rest = text; rest.length > 0;)
	{
		const char *punctuation = rest.bytes;
		TlText element = tl_csv_next_element(&rest);

		tl_poll();
		tl_buffer_append(&cells->scratch->text, tl_text_between(punctuation, element.bytes));
		if (!read_date(cells, element, true, value, error))
			return false;
	}
	return true;
}

/* Any part may be text, so none can be rewritten. A date is safe from DateStyle in ISO order. */
static bool
check_date_mix(const TlCsvCells *cells, TlText text, TlError *error)
{
	for (TlText rest = text; rest.length > 0;)
	{
		TlText element = tl_csv_trimmed(tl_csv_next_element(&rest));
		TlCsvDate date;
		TlCsvDateForm form =
			tl_csv_scan_date(element, cells->style, &cells->scratch->months, &date);

		tl_poll();

		/* Digits alone are rather a number, and PostgreSQL reads them year first in any case. */
		if ((form == TL_CSV_DATE_VARIES || date.assumes_year_last) &&
			strspn(element.bytes, "0123456789") < element.length)
		{
			tl_fail(error, TL_BAD_DATE, "\"%.*s\" in a composite value is not in ISO order",
					TL_CSV_EXCERPT(element));
			return tl_fail_hint(error, "Load it into a column of text, and convert it there.");
		}
	}
	return true;
}

/* Where the user has listed none, the survey sees to it that the column has only one. */
static bool
check_currency(const TlCsvStyle *style, TlText currency, TlText text, TlError *error)
{
	if (currency.length == 0 || !style->are_currencies_given ||
		tl_csv_is_among(&style->currencies, currency))
		return true;
	tl_fail(error, TL_BAD_NUMBER, "\"%.*s\" has a currency that its column does not take",
			TL_CSV_EXCERPT(text));
	return tl_fail_hint(error, "To drop it, add it to the option \"currencies\". To keep it, load "
							   "the amounts into a column of text.");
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
read_plain_number(const TlCsvCells *cells, TlCsvValue *value)
{
	TlText text = value->text;
	unsigned convention = cells->style->conventions & TL_CSV_ANY_DECIMAL;
	bool is_negative = *text.bytes == '-';
	const char *start = text.bytes + is_negative;
	uint64_t units = 0;
	const char *mark = add_digits(start, &units);
	const char *end = mark;

	if (*mark == (convention == TL_CSV_POINT ? '.' : ',') && cells->style->kind == TL_CSV_NUMBER &&
		convention != 0)
		end = add_digits(mark + 1, &units);
	if (mark == start || end != tl_text_end(text) || end == mark + 1)
		return false;
	value->places = end > mark ? (int) (end - mark - 1) : 0;
	if (!cells->needs_text && end - start <= TL_CSV_AMOUNT_DIGITS &&
		value->places <= TL_CSV_AMOUNT_PLACES && (units > 0 || !is_negative))
	{
		value->form = TL_CSV_AS_AMOUNT;
		value->units = is_negative ? -(int64_t) units : (int64_t) units;
	}
	else if (*mark == ',')
	{
		tl_buffer_append(&cells->scratch->text, text);
		cells->scratch->text.bytes[mark - text.bytes] = '.';
	}
	return true;
}

static bool
read_number(const TlCsvCells *cells, TlText text, TlCsvValue *value, TlError *error)
{
	TlCsvNumber *number = &cells->scratch->number;
	unsigned convention = TL_CSV_POINT;

	/* The input function of money would read "1,23,4" as 1234, and "-" as 0. */
	if (!tl_csv_scan_number(text, number))
		return cells->style->kind != TL_CSV_MONEY ||
			   tl_fail(error, TL_BAD_NUMBER, "\"%.*s\" is not an amount", TL_CSV_EXCERPT(text));
	value->currency = number->currency;
	if (!check_currency(cells->style, number->currency, text, error))
		return false;
	if (tl_csv_number_varies(number) &&
		(convention = convention_for(cells->style, number->fits, text, value, error)) == 0)
		return false;
	if (cells->style->kind != TL_CSV_INTEGER)
		tl_csv_write_number(number, convention, &cells->scratch->text);

	/* What is no integer in either convention is left to the input function. */
	else if (!tl_csv_write_integer(number, convention, &cells->scratch->text) &&
			 number->fits == TL_CSV_ANY_DECIMAL && number->decimal_in == convention)
	{
		value->would_fit = TL_CSV_ANY_DECIMAL & ~convention;
		return tl_fail(error, TL_BAD_NUMBER, "\"%.*s\" is not an integer, since it has %s",
					   TL_CSV_EXCERPT(text), tl_csv_meaning_of(convention));
	}
	return true;
}

/* PostgreSQL would check a date before the time by DateStyle, and then drop it. */
static TlText
without_date(const TlCsvCells *cells, TlText text)
{
	TlCsvDate date;

	if (text.bytes[strspn(text.bytes, " 0123456789")] == ':' || strchr(text.bytes, ':') == NULL ||
		tl_csv_scan_date(text, cells->style, &cells->scratch->months, &date) != TL_CSV_DATE_VARIES)
		return text;
	return date.before.length == 0 ? date.after : text;
}

/* PostgreSQL takes the comma of "1,5 h" for a space, which makes it a day and five hours. */
static bool
check_interval(TlText text, TlError *error)
{
	for (size_t i = 1; i < text.length; i++)
		if (text.bytes[i] == ',' && tl_is_ascii_digit(text.bytes[i - 1]) &&
			tl_is_ascii_digit(text.bytes[i + 1]))
		{
			tl_fail(error, TL_BAD_DATE, "interval \"%.*s\" has a comma between digits",
					TL_CSV_EXCERPT(text));
			return tl_fail_hint(error, "Load it into a column of text, and convert it there.");
		}
	return true;
}

/* Leaves the text for SQL in the scratch text, unless it is the file's own. */
static inline bool
read_by_kind(const TlCsvCells *cells, TlText text, TlCsvValue *value, TlError *error)
{
	switch (cells->style->kind)
	{
		case TL_CSV_DATE:
			return read_date(cells, text, cells->needs_text, value, error);
		case TL_CSV_DATE_LIST:
			return read_date_list(cells, text, value, error);
		case TL_CSV_DATE_MIX:
			return check_date_mix(cells, text, error);
		case TL_CSV_NUMBER:
		case TL_CSV_INTEGER:
			return read_plain_number(cells, value) || read_number(cells, text, value, error);
		case TL_CSV_MONEY:
			return read_number(cells, text, value, error);
		case TL_CSV_TIME:
			tl_csv_write_time(without_date(cells, text), false, &cells->scratch->text);
			return true;
		case TL_CSV_INTERVAL:
			return check_interval(text, error);
		case TL_CSV_BOOLEAN:
			value->text = tl_csv_boolean_in_english(cells->style, text);
			return true;
		default:
			return true;
	}
}

bool
tl_csv_read_value(const TlCsvCells *cells, TlText text, TlCsvValue *value, TlError *error)
{
	TlBuffer *rewritten = &cells->scratch->text;

	value->text = text;
	value->form = TL_CSV_AS_TEXT;
	value->would_fit = rewritten->length = 0;
	if (!read_by_kind(cells, text, value, error))
		return false;
	if (rewritten->length > 0)
		value->text = tl_buffer_text(rewritten);
	return true;
}
