/*
 * A column's convention is the one that most of its values fit. Counting them all first would read
 * every file twice, so a second reader surveys the rows only as far as needed. As soon as the
 * values of a column agree on one convention, it is used. If none ever contradicts it, it is the
 * majority. The first value that does, or that nothing so far explains, takes the survey to the end
 * of the file. Should that overturn a convention already used, the caller starts over. So the
 * result is always that of counting first.
 */
#include "csv/conventions.h"

#include <stdio.h>

#include "csv/numbers.h"

#define SURVEY_ROWS 1000
#define EXAMPLE_BYTES 48

/* A value that fits two follows a majority only if it has so many for each value against it. */
#define CLEAR_MAJORITY 4

typedef struct Example
{
	int64_t line; /* 0 if there is none */
	char text[EXAMPLE_BYTES];
} Example;

typedef struct Column
{
	TlCsvKind kind;
	unsigned chosen; /* 0 while it is open */
	bool is_given;
	bool is_used;
	bool has_currency; /* or is known to have none */
	TlChar currency;

	/* What the survey has seen of the values that depend on the convention. */
	int64_t total;
	int64_t fitting[TL_CSV_CONVENTIONS];
	Example telling[TL_CSV_CONVENTIONS];
	Example two_way;
	int64_t two_way_count;
	bool has_other_marks; /* than dots */
	bool has_fraction;    /* a value that fits two, if its mark is the decimal one */
	unsigned decimals;    /* the conventions in which such values have a decimal mark */
} Column;

struct TlCsvConventions
{
	TlCsvSurvey survey;
	Column *columns;
	bool is_complete;
	bool must_start_over;
	bool is_refused;
	TlError refusal;

	TlCsvMonths months;
	TlCsvNumber surveyed; /* apart from the number that is being read */
	TlCsvNumber number;
	TlBuffer text;
};

static const struct
{
	const char *meaning;
	const char *option;
} described[TL_CSV_CONVENTIONS] = {{"the day first", TL_CSV_OPTION("\"date_order\": \"DMY\"")},
								   {"the month first", TL_CSV_OPTION("\"date_order\": \"MDY\"")},
								   {"the year first", TL_CSV_OPTION("\"date_order\": \"YMD\"")},
								   {"a decimal point", TL_CSV_OPTION("\"decimal\": \".\"")},
								   {"a decimal comma", TL_CSV_OPTION("\"decimal\": \",\"")}};

static inline bool
is_single(unsigned set)
{
	return set != 0 && (set & (set - 1)) == 0;
}

static inline int
first_of(unsigned set)
{
	return __builtin_ctz(set);
}

static unsigned
all_of_kind(const Column *column)
{
	return column->kind == TL_CSV_DATE ? TL_CSV_ANY_ORDER : TL_CSV_ANY_DECIMAL;
}

TlCsvConventions *
tl_csv_open_conventions(TlArena *arena, const TlCsvSurvey *survey)
{
	TlCsvConventions *conventions = tl_alloc_zero(arena, sizeof(*conventions));

	conventions->survey = *survey;
	conventions->columns = tl_alloc_zero(arena, (survey->field_count + 1) * sizeof(Column));
	conventions->months.names.pool.arena = conventions->text.arena = arena;
	conventions->surveyed.digits.arena = conventions->number.digits.arena = arena;
	for (size_t i = 0; i < survey->field_count; i++)
	{
		Column *column = &conventions->columns[i];

		column->kind = survey->kinds[i];
		column->chosen =
			column->kind == TL_CSV_DATE ? survey->format->date_order : survey->format->decimal;
		column->is_given = column->chosen != 0;
	}
	return conventions;
}

bool
tl_csv_must_start_over(const TlCsvConventions *conventions)
{
	return conventions->must_start_over;
}

static void
count_value(Column *column, unsigned fits, TlText text, int64_t line)
{
	Example *example = is_single(fits) ? &column->telling[first_of(fits)] : &column->two_way;

	column->total++;
	column->two_way_count += !is_single(fits);
	for (unsigned rest = fits; rest != 0; rest &= rest - 1)
		column->fitting[first_of(rest)]++;
	if (example->line != 0)
		return;
	text = tl_utf8_clip(text, EXAMPLE_BYTES - 1);
	example->line = line;
	memcpy(example->text, text.bytes, text.length);
}

static void
survey_value(TlCsvConventions *conventions, Column *column, TlText text, int64_t line)
{
	TlCsvNumber *number = &conventions->surveyed;
	TlCsvDate date;

	if (column->kind == TL_CSV_DATE)
	{
		if (tl_csv_scan_date(text, 0, &conventions->months, &date) != TL_CSV_DATE_VARIES)
			return;
		count_value(column, date.fits, text, line);
		column->has_other_marks |= !date.has_dots;
	}
	else if (tl_csv_scan_number(text, number) && tl_csv_number_varies(number))
	{
		count_value(column, number->fits, text, line);
		if (is_single(number->fits))
			return;
		column->decimals |= number->decimal_in;
		column->has_fraction |= !tl_csv_number_ends_in_zeros(number);
	}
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

			if (column->kind == TL_CSV_NO_CONVENTION || column->is_given)
				continue;

			TlText text = tl_csv_typed_field(survey->format, record, i);

			if (text.bytes != NULL)
				survey_value(conventions, column, text, record->start.line);
		}
	}
}

/* The conventions that the most values fit. */
static unsigned
favourites(const Column *column)
{
	unsigned best = 0;
	int64_t most = -1;

	for (unsigned rest = all_of_kind(column); rest != 0; rest &= rest - 1)
	{
		int64_t fitting = column->fitting[first_of(rest)];

		if (fitting >= most)
			best = (fitting > most ? 0 : best) | 1U << first_of(rest);
		most = TL_MAX(most, fitting);
	}
	return best;
}

static int64_t
dissenters(const Column *column, unsigned convention)
{
	return column->total - column->fitting[first_of(convention)];
}

/* The column's own choice, or 0. */
static unsigned
majority(const Column *column)
{
	unsigned best = favourites(column);

	if (!is_single(best))
		return 0;

	int64_t supporters = INT64_MAX;

	for (unsigned rest = all_of_kind(column) & ~best; rest != 0; rest &= rest - 1)
		supporters = TL_MIN(supporters, dissenters(column, rest));
	return column->two_way_count == 0 || supporters >= CLEAR_MAJORITY * dissenters(column, best)
			   ? best
			   : 0;
}

/* For a column whose values all fit several conventions, in a file that shows none. */
static unsigned
by_custom(const TlCsvConventions *conventions, const Column *column)
{
	if (column->kind == TL_CSV_DATE)
		return column->has_other_marks ? conventions->survey.preferred_order() : TL_CSV_DMY;
	if (column->decimals == TL_CSV_POINT && conventions->survey.layout->dialect.delimiter != ';')
		return TL_CSV_POINT;

	/* Only one reading of "1,200" is an integer. */
	if (column->kind == TL_CSV_INTEGER && column->has_fraction && is_single(column->decimals))
		return TL_CSV_ANY_DECIMAL & ~column->decimals;
	return 0;
}

/* After the whole survey. 0 if the column is ambiguous. */
static unsigned
final_choice(const TlCsvConventions *conventions, const Column *column)
{
	unsigned possible = favourites(column);

	if (is_single(possible) || dissenters(column, possible) > 0)
		return majority(column);
	for (size_t i = 0; i < conventions->survey.field_count; i++)
	{
		const Column *other = &conventions->columns[i];

		if (other->total > 0 && all_of_kind(other) == all_of_kind(column))
			possible &= favourites(other);
	}
	return possible == 0 || is_single(possible) ? possible
												: by_custom(conventions, column) & possible;
}

/* Appends "2024-03-04" or "2400". */
static void
write_reading(TlCsvConventions *conventions, TlText text, unsigned convention, TlBuffer *out)
{
	TlCsvDate date;

	if ((convention & TL_CSV_ANY_DECIMAL) != 0)
	{
		if (tl_csv_scan_number(text, &conventions->surveyed))
			tl_csv_write_number(&conventions->surveyed, convention, false, out);
	}
	else if (tl_csv_scan_date(text, 0, &conventions->months, &date) == TL_CSV_DATE_VARIES &&
			 (date.fits & convention) != 0)
	{
		date.before.length = date.after.length = 0;
		tl_csv_write_date(&date, convention, out);
	}
}

/* Returns the conventions that it has named. */
static unsigned
explain_two_way(TlCsvConventions *conventions, const Column *column, TlError *error)
{
	TlBuffer readings = {.arena = conventions->text.arena};
	unsigned named = 0;

	for (unsigned rest = all_of_kind(column); rest != 0; rest &= rest - 1)
	{
		conventions->text.length = 0;
		write_reading(conventions, tl_text(column->two_way.text), 1U << first_of(rest),
					  &conventions->text);
		if (conventions->text.length == 0)
			continue;
		tl_buffer_append(&readings, tl_text(named != 0 ? " or " : ""));
		tl_buffer_append(&readings, tl_buffer_text(&conventions->text));
		named |= 1U << first_of(rest);
	}
	tl_fail(error, TL_BAD_FILE, "\"%s\" in line %lld is ambiguous: it may be %s",
			column->two_way.text, (long long) column->two_way.line,
			tl_buffer_text(&readings).bytes);
	tl_fail_detail(error, "The other values of the file do not settle it.");
	return named;
}

static void
refuse(TlCsvConventions *conventions, const Column *column)
{
	TlError *error = &conventions->refusal;
	TlBuffer options = {.arena = conventions->text.arena};
	unsigned shown = 0;

	for (int i = 0; i < TL_CSV_CONVENTIONS; i++)
		shown |= column->telling[i].line != 0 ? 1U << i : 0;

	unsigned named = shown;

	if (column->two_way.line != 0)
		named = explain_two_way(conventions, column, error);
	if (shown != 0 && !is_single(shown))
	{
		int one = first_of(shown);
		int other = first_of(shown & (shown - 1));
		const Example *examples = column->telling;

		if (column->two_way.line == 0)
			tl_fail(error, TL_BAD_FILE,
					"line %lld is ambiguous: its column has as many values with %s as with %s",
					(long long) TL_MAX(examples[one].line, examples[other].line),
					described[one].meaning, described[other].meaning);
		tl_fail_detail(error, "\"%s\" in line %lld has %s, but \"%s\" in line %lld has %s.",
					   examples[one].text, (long long) examples[one].line, described[one].meaning,
					   examples[other].text, (long long) examples[other].line,
					   described[other].meaning);
	}
	for (; named != 0; named &= named - 1)
	{
		tl_buffer_append(&options, tl_text(options.length > 0 ? " or " : ""));
		tl_buffer_append(&options, tl_text(described[first_of(named)].option));
	}
	tl_fail_hint(error, "Pass %s.", tl_buffer_text(&options).bytes);
	conventions->is_refused = true;
}

static void
choose(TlCsvConventions *conventions)
{
	for (size_t i = 0; i < conventions->survey.field_count && !conventions->is_refused; i++)
	{
		Column *column = &conventions->columns[i];

		if (column->total == 0)
			continue;
		if (conventions->is_complete)
		{
			unsigned chosen = final_choice(conventions, column);

			if (chosen == 0)
				refuse(conventions, column);
			conventions->must_start_over |= column->is_used && chosen != column->chosen;
			column->chosen = chosen;
		}
		else if (column->chosen == 0 && is_single(favourites(column)) &&
				 dissenters(column, favourites(column)) == 0)
			column->chosen = favourites(column);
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
		const char *meaning = described[first_of(column->chosen)].meaning;

		tl_fail(error, column->kind == TL_CSV_DATE ? TL_DATE_OUT_OF_RANGE : TL_BAD_NUMBER,
				"\"%.*s\" does not fit its column, which has %s", TL_CSV_EXCERPT(text), meaning);
		if (!column->is_given)
			tl_fail_hint(error, "If the other values are the wrong ones, pass %s.",
						 described[first_of(fits)].option);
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
	TlCsvDateForm form =
		tl_csv_scan_date(text, conventions->survey.format->date_order, &conventions->months, &date);
	TlCsvVerdict verdict;

	if (form == TL_CSV_DATE_OTHER)
		return TL_CSV_GOOD;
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

	value->is_day = date.before.length == 0 && date.after.length == 0;
	value->day = tl_csv_day_of(&date, orders);
	conventions->text.length = 0;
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
	if (!column->has_currency && (!is_zero || number->currency != 0))
	{
		column->has_currency = true;
		column->currency = number->currency;
	}
	if (number->currency == 0 || number->currency == column->currency)
		return true;
	tl_fail(error, TL_BAD_NUMBER,
			"\"%.*s\" has a currency sign that the first amount of its column lacks",
			TL_CSV_EXCERPT(text));
	return tl_fail_hint(error, "To keep the signs, load it into a column of text.");
}

static inline TlCsvVerdict
read_number(TlCsvConventions *conventions, Column *column, TlCsvValue *value, TlError *error)
{
	TlCsvNumber *number = &conventions->number;
	TlCsvVerdict verdict;
	size_t digits = 0;

	while (value->text.bytes[digits] >= '0' && value->text.bytes[digits] <= '9')
		digits++;
	if ((digits == value->text.length && column->has_currency) ||
		!tl_csv_scan_number(value->text, number))
		return TL_CSV_GOOD;
	if ((number->currency != 0 || !column->has_currency) &&
		!check_currency(column, number, value->text, error))
		return TL_CSV_BAD;
	if (tl_csv_number_varies(number) &&
		(verdict = check_fit(conventions, column, number->fits, value->text, error)) != TL_CSV_GOOD)
		return verdict;

	/* No integer has a fraction, and the error for it should quote what the file has. */
	if (column->kind == TL_CSV_INTEGER && number->decimal_in != 0 &&
		number->decimal_in == column->chosen && !tl_csv_number_ends_in_zeros(number))
		return TL_CSV_GOOD;
	conventions->text.length = 0;
	tl_csv_write_number(number, tl_csv_number_varies(number) ? column->chosen : TL_CSV_POINT,
						column->kind == TL_CSV_INTEGER, &conventions->text);
	value->text = tl_buffer_text(&conventions->text);
	return TL_CSV_GOOD;
}

TlCsvVerdict
tl_csv_read_value(TlCsvConventions *conventions, size_t field, TlText text, TlCsvValue *value,
				  TlError *error)
{
	Column *column = &conventions->columns[field];

	value->text = text;
	value->is_day = false;
	return column->kind == TL_CSV_DATE ? read_date(conventions, column, value, error)
									   : read_number(conventions, column, value, error);
}
