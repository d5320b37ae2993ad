/*
 * A column's convention is the one that most of its values fit. Counting them all first would read
 * every file twice, so a second reader surveys the rows only as far as needed. As soon as the
 * values of a column agree on one convention, it is used. If none ever contradicts it, it is the
 * majority. The first value that does, or that nothing so far explains, takes the survey to the end
 * of the file. Should that overturn a convention already used, the caller starts over. So the
 * result is always that of counting first.
 */
#include "csv/values/conventions.h"

#include "csv/values/booleans.h"
#include "csv/values/currencies.h"
#include "csv/values/tally.h"

#define SURVEY_ROWS 1000
#define AMOUNT_DIGITS 15
#define AMOUNT_PLACES 3

typedef struct Column
{
	TlCsvKind kind;
	unsigned chosen; /* 0 while it is open */
	bool is_given;
	bool is_surveyed;
	bool is_used;
	bool has_currency; /* or is known to have none */
	char currency[TL_CSV_CURRENCY_BYTES];

	TlCsvTally tally;
} Column;

struct TlCsvConventions
{
	TlCsvSurvey survey;
	Column *columns;
	bool is_complete;
	bool must_start_over;
	bool is_refused;
	TlError refusal;

	TlCsvScratch scratch; /* of the survey, which may run while a value is being read */
	TlCsvNumber number;
	TlBuffer text;
};

TlCsvConventions *
tl_csv_open_conventions(TlArena *arena, const TlCsvSurvey *survey)
{
	TlCsvConventions *conventions = tl_alloc_zero(arena, sizeof(*conventions));

	conventions->survey = *survey;
	conventions->columns = tl_alloc_zero(arena, (survey->field_count + 1) * sizeof(Column));
	conventions->scratch =
		(TlCsvScratch){.months.names.pool.arena = arena, .number.digits.arena = arena};
	conventions->text.arena = conventions->number.digits.arena = arena;
	for (size_t i = 0; i < survey->field_count; i++)
	{
		Column *column = &conventions->columns[i];

		column->kind = survey->kinds[i];
		column->chosen =
			column->kind == TL_CSV_DATE ? survey->format->date_order : survey->format->decimal;
		column->tally.possible =
			column->kind == TL_CSV_DATE ? TL_CSV_ANY_ORDER : TL_CSV_ANY_DECIMAL;
		column->is_given = column->chosen != 0;
		column->is_surveyed =
			!column->is_given && (column->kind == TL_CSV_DATE || column->kind == TL_CSV_NUMBER ||
								  column->kind == TL_CSV_INTEGER);
	}
	return conventions;
}

bool
tl_csv_must_start_over(const TlCsvConventions *conventions)
{
	return conventions->must_start_over;
}

static void
survey_rows(TlCsvConventions *conventions)
{
	const TlCsvSurvey *survey = &conventions->survey;

	for (int count = 0; count < SURVEY_ROWS; count++)
	{
		TlCsvVerdict verdict;
		const TlCsvRecord *record = tl_csv_next_row(survey->rows, &verdict, &conventions->refusal);

		conventions->is_refused = record != NULL && verdict == TL_CSV_REFUSED;
		conventions->is_complete = record == NULL || conventions->is_refused;
		if (conventions->is_complete)
			return;
		for (size_t i = 0; i < survey->field_count && verdict == TL_CSV_GOOD; i++)
		{
			Column *column = &conventions->columns[i];

			if (!column->is_surveyed)
				continue;

			TlText text = tl_csv_typed_field(survey->format, record, i);

			if (text.bytes != NULL)
				tl_csv_tally_add(&column->tally, &conventions->scratch, text, record->start.line);
		}
	}
}

/* For a column whose values all fit several conventions, in a file that shows none. */
static unsigned
by_custom(const TlCsvConventions *conventions, const Column *column)
{
	const TlCsvTally *tally = &column->tally;

	if (column->kind == TL_CSV_DATE)
		return tally->has_other_marks ? conventions->survey.preferred_order() : TL_CSV_DMY;
	if (tally->decimals == TL_CSV_POINT && conventions->survey.layout->dialect.delimiter != ';')
		return TL_CSV_POINT;

	/* Only one reading of "1,200" is an integer. */
	if (column->kind == TL_CSV_INTEGER && tally->has_fraction && tl_csv_is_single(tally->decimals))
		return TL_CSV_ANY_DECIMAL & ~tally->decimals;
	return 0;
}

/* After the whole survey. 0 if the column is ambiguous. */
static unsigned
final_choice(const TlCsvConventions *conventions, const Column *column)
{
	unsigned possible = tl_csv_fitting_all(&column->tally);

	if (possible == 0 || tl_csv_is_single(possible))
		return tl_csv_majority(&column->tally);
	for (size_t i = 0; i < conventions->survey.field_count; i++)
	{
		const TlCsvTally *other = &conventions->columns[i].tally;

		if (other->possible == column->tally.possible)
			possible &= tl_csv_favourites(other);
	}
	if (possible == 0 || tl_csv_is_single(possible))
		return possible;
	return by_custom(conventions, column) & possible;
}

static void
choose(TlCsvConventions *conventions)
{
	for (size_t i = 0; i < conventions->survey.field_count && !conventions->is_refused; i++)
	{
		Column *column = &conventions->columns[i];

		if (column->tally.total == 0)
			continue;
		if (conventions->is_complete)
		{
			unsigned chosen = final_choice(conventions, column);

			conventions->is_refused = chosen == 0;
			if (conventions->is_refused)
				tl_csv_explain_ambiguity(&column->tally, &conventions->scratch,
										 &conventions->refusal);
			conventions->must_start_over |= column->is_used && chosen != column->chosen;
			column->chosen = chosen;
		}
		else if (column->chosen == 0 && tl_csv_is_single(tl_csv_fitting_all(&column->tally)))
			column->chosen = tl_csv_fitting_all(&column->tally);
	}
	conventions->must_start_over &= !conventions->is_refused;
}

/* For a value that does not fit what has been chosen so far. */
static TlCsvVerdict
settle(TlCsvConventions *conventions, const Column *column, unsigned fits, TlText text,
	   TlError *error)
{
	conventions->must_start_over = false;
	while (!conventions->is_complete && !column->is_given && (fits & column->chosen) == 0)
	{
		survey_rows(conventions);
		choose(conventions);
	}
	if (conventions->is_refused)
		*error = conventions->refusal;
	else if (conventions->must_start_over || column->chosen == 0)
		tl_fail(error, TL_BAD_FILE, "the values have changed since they were first read");
	else if ((fits & column->chosen) != 0)
		return TL_CSV_GOOD;
	else
	{
		const char *meaning = tl_csv_meaning_of(column->chosen);

		tl_fail(error, column->kind == TL_CSV_DATE ? TL_DATE_OUT_OF_RANGE : TL_BAD_NUMBER,
				"\"%.*s\" does not fit its column, which has %s", TL_CSV_EXCERPT(text), meaning);
		if (!column->is_given)
			tl_fail_hint(error, "If the other values are the wrong ones, pass %s.",
						 tl_csv_option_for(fits));
		return TL_CSV_BAD;
	}
	return TL_CSV_REFUSED;
}

static inline TlCsvVerdict
check_fit(TlCsvConventions *conventions, Column *column, unsigned fits, TlText text, TlError *error)
{
	TlCsvVerdict verdict = TL_LIKELY((fits & column->chosen) != 0)
							   ? TL_CSV_GOOD
							   : settle(conventions, column, fits, text, error);

	column->is_used = true;
	return verdict;
}

static inline TlCsvVerdict
read_date(TlCsvConventions *conventions, Column *column, TlCsvValue *value, TlError *error)
{
	TlCsvDate date;
	TlText text = value->text;
	TlCsvDateForm form = tl_csv_scan_date(text, conventions->survey.format->date_order,
										  &conventions->scratch.months, &date);
	TlCsvVerdict verdict;

	conventions->text.length = 0;
	if (form == TL_CSV_DATE_OTHER)
	{
		tl_csv_write_zoned(text, &conventions->text);
		value->text = tl_buffer_text(&conventions->text);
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
		(verdict = check_fit(conventions, column, date.fits, text, error)) != TL_CSV_GOOD)
		return verdict;

	unsigned orders = form == TL_CSV_DATE_VARIES ? column->chosen : TL_CSV_ANY_ORDER;

	value->day = tl_csv_day_of(&date, orders);
	if (!value->needs_text && date.before.length == 0 &&
		tl_csv_scan_plain_time(date.after, &value->time))
	{
		value->form = TL_CSV_AS_MOMENT;
		return TL_CSV_GOOD;
	}
	tl_csv_write_date(&date, orders, &conventions->text);
	value->text = tl_buffer_text(&conventions->text);
	return TL_CSV_GOOD;
}

/* The sign is not stored, so it has to be the one that the column's first amount has. */
static bool
check_currency(Column *column, const TlCsvNumber *number, TlText text, TlError *error)
{
	bool is_zero = number->digits.bytes[0] == '0';

	for (size_t i = 1; i < number->digits.length && is_zero; i++)
		is_zero = number->digits.bytes[i] == '0';
	if (!column->has_currency && (!is_zero || number->currency.length > 0))
	{
		column->has_currency = true;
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
	for (; *at >= '0' && *at <= '9'; at++)
		*units = *units * 10 + (*at - '0');
	return at;
}

/* Most numbers are digits, with a minus and the column's decimal mark at most. They need no scan.
 */
static inline bool
read_plain_number(TlCsvConventions *conventions, Column *column, TlCsvValue *value)
{
	TlText text = value->text;
	bool is_negative = *text.bytes == '-';
	const char *start = text.bytes + is_negative;
	uint64_t units = 0;
	const char *mark = add_digits(start, &units);
	const char *end = mark;

	if (*mark == (column->chosen == TL_CSV_POINT ? '.' : ',') && column->kind == TL_CSV_NUMBER &&
		column->is_used)
		end = add_digits(mark + 1, &units);
	if (!column->has_currency || mark == start || end != tl_text_end(text) || end == mark + 1)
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
		tl_buffer_assign(&conventions->text, text);
		conventions->text.bytes[mark - text.bytes] = '.';
		value->text = tl_buffer_text(&conventions->text);
	}
	return true;
}

static TlCsvVerdict
read_number(TlCsvConventions *conventions, Column *column, TlCsvValue *value, TlError *error)
{
	TlCsvNumber *number = &conventions->number;
	TlCsvVerdict verdict;

	if (!tl_csv_scan_number(value->text, number))
		return TL_CSV_GOOD;
	if ((number->currency.length > 0 || !column->has_currency) &&
		!check_currency(column, number, value->text, error))
		return TL_CSV_BAD;
	if (tl_csv_number_varies(number) &&
		(verdict = check_fit(conventions, column, number->fits, value->text, error)) != TL_CSV_GOOD)
		return verdict;

	unsigned convention = tl_csv_number_varies(number) ? column->chosen : TL_CSV_POINT;

	/* What is no integer stays as it is, so that its error quotes the file. */
	conventions->text.length = 0;
	if (column->kind != TL_CSV_INTEGER)
		tl_csv_write_number(number, convention, &conventions->text);
	else if (!tl_csv_write_integer(number, convention, &conventions->text))
		return TL_CSV_GOOD;
	value->text = tl_buffer_text(&conventions->text);
	return TL_CSV_GOOD;
}

TlCsvVerdict
tl_csv_read_value(TlCsvConventions *conventions, size_t field, TlText text, TlCsvValue *value,
				  TlError *error)
{
	Column *column = &conventions->columns[field];

	value->text = text;
	value->form = TL_CSV_AS_TEXT;
	switch (column->kind)
	{
		case TL_CSV_DATE:
			return read_date(conventions, column, value, error);
		case TL_CSV_TIME:
			conventions->text.length = 0;
			tl_csv_write_time(text, false, &conventions->text);
			value->text = tl_buffer_text(&conventions->text);
			return TL_CSV_GOOD;
		case TL_CSV_BOOLEAN:
			value->text = tl_csv_boolean_in_english(text);
			return TL_CSV_GOOD;
		default:
			return read_plain_number(conventions, column, value)
					   ? TL_CSV_GOOD
					   : read_number(conventions, column, value, error);
	}
}
