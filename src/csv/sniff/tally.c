#include "csv/sniff/tally.h"

#define LAST_DAY 31

static inline int
first_of(unsigned set)
{
	return __builtin_ctz(set);
}

static inline unsigned
without_first(unsigned set)
{
	return set & (set - 1);
}

TlCsvTally
tl_csv_tally(const TlCsvStyle *given)
{
	unsigned possible = tl_csv_conventions_of(given->kind);

	if ((given->conventions & possible) != 0)
		possible &= given->conventions;
	return (TlCsvTally){.given = *given, .possible = possible, .fitting = possible};
}

static inline void
keep_first(TlCsvExample *example, TlText value, int64_t line)
{
	if (TL_LIKELY(example->line != 0))
		return;
	value = tl_utf8_clip(tl_csv_trimmed(value), sizeof(example->text) - 1);
	example->line = line;
	memcpy(example->text, value.bytes, value.length);
}

static inline void
narrow(TlCsvTally *tally, unsigned fits, TlText value, int64_t line)
{
	if ((tally->fitting &= fits) == 0)
		keep_first(&tally->misfit, value, line);
}

static inline void
count(TlCsvTally *tally, unsigned fits, TlText value, int64_t line)
{
	if (tl_csv_is_single(tally->possible))
		return;
	narrow(tally, fits, value, line);
	if (tl_csv_is_single(fits))
	{
		tally->telling_count++;
		tally->told |= fits;
		keep_first(&tally->telling[first_of(fits)], value, line);
	}
	else
	{
		tally->two_way_count++;
		keep_first(&tally->two_way, value, line);
	}
}

static inline const char *
after_digits(const char *at)
{
	while (tl_is_ascii_digit(*at))
		at++;
	return at;
}

static void
add_date(TlCsvTally *tally, TlCsvMonths *months, TlText value, int64_t line)
{
	TlCsvDate date;

	/* A year of four digits at the start leaves nothing open. */
	if (after_digits(value.bytes) == value.bytes + 4 && value.bytes[4] == '-')
		return;

	TlCsvDateForm form = tl_csv_scan_date(value, &tally->given, months, &date);
	unsigned open_centuries = date.open_centuries;

	/* A fixed date is read in its own order, whichever its column has. */
	if (form == TL_CSV_DATE_FIXED)
		open_centuries = (open_centuries & date.fits & -date.fits) != 0 ? TL_CSV_ANY_ORDER : 0;
	tally->open_centuries |= open_centuries;
	for (; open_centuries != 0; open_centuries = without_first(open_centuries))
		keep_first(&tally->open_century[first_of(open_centuries)], value, line);
	if (tl_csv_is_single(tally->possible))
		return;
	if (form == TL_CSV_DATE_VARIES)
	{
		/* "31.04.24" is a date in 2031, or a mistake for one in 2024. So it tells nothing. */
		unsigned fits =
			date.fits == TL_CSV_YMD && date.first_number <= LAST_DAY ? TL_CSV_ANY_ORDER : date.fits;

		count(tally, fits, value, line);
		tally->has_other_marks |= !date.has_dots && !tl_csv_is_single(fits);
	}
	else if (date.assumes_year_last)
		narrow(tally, TL_CSV_DMY | TL_CSV_MDY, value, line);
}

/* Zero is the same in any currency, so it needs none. */
static inline void
add_bare_amount(TlCsvTally *tally, TlText digits, TlText value, int64_t line)
{
	if (TL_UNLIKELY(tally->bare.line == 0) && strspn(digits.bytes, "-0.,") < digits.length)
		keep_first(&tally->bare, value, line);
}

static void
add_currency(TlCsvTally *tally, TlText currency, TlText value, int64_t line)
{
	bool is_second = tally->with_currency[0].line != 0 &&
					 !tl_text_equal(currency, tl_text(tally->currencies[0]));

	if (tally->with_currency[is_second].line == 0)
		memcpy(tally->currencies[is_second], currency.bytes, currency.length);
	keep_first(&tally->with_currency[is_second], value, line);
}

/* Most numbers are digits, perhaps with a mark that cannot be a group's. They need no scan. */
static inline bool
add_plain_number(TlCsvTally *tally, TlText value, int64_t line)
{
	const char *mark = after_digits(value.bytes + (*value.bytes == '-'));

	if (*mark != '.' && *mark != ',')
		return mark == tl_text_end(value);

	size_t places = after_digits(mark + 1) - (mark + 1);

	if (mark + 1 + places != tl_text_end(value) || places == 0 || places == 3 ||
		tally->given.kind == TL_CSV_INTEGER)
		return false;
	count(tally, *mark == '.' ? TL_CSV_POINT : TL_CSV_COMMA, value, line);
	return true;
}

static void
add_number(TlCsvTally *tally, TlCsvNumber *number, TlText value, int64_t line)
{
	if (!tl_csv_scan_number(value, number))
		return;
	if (number->currency.length > 0)
		add_currency(tally, number->currency, value, line);
	else
		add_bare_amount(tally, tl_buffer_text(&number->digits), value, line);
	if (!tl_csv_number_varies(number))
		return;

	bool is_bad_fraction =
		tally->given.kind == TL_CSV_INTEGER && tl_csv_number_has_fraction(number);

	if (!tl_csv_is_single(number->fits))
	{
		tally->decimals |= number->decimal_in;
		tally->grouped_count += is_bad_fraction;
	}
	else if (is_bad_fraction)
	{
		tally->bad_fractions |= number->fits;
		return;
	}
	tally->has_point_groups |= number->fits == TL_CSV_COMMA && number->has_points;
	count(tally, number->fits, value, line);
}

void
tl_csv_tally_add(TlCsvTally *tally, TlCsvScratch *scratch, TlText value, int64_t line)
{
	if (tally->given.kind == TL_CSV_DATE)
		add_date(tally, &scratch->months, value, line);
	else if (tally->given.kind == TL_CSV_DATE_LIST)
		while (value.length > 0)
		{
			tl_poll();
			add_date(tally, &scratch->months, tl_csv_next_element(&value), line);
		}
	else if (add_plain_number(tally, value, line))
		add_bare_amount(tally, value, value, line);
	else
		add_number(tally, &scratch->number, value, line);
}

/* Sets the scratch text to "2024-03-04 or 2024-04-03", and returns the conventions of those. */
static unsigned
list_readings(const TlCsvTally *tally, TlCsvScratch *scratch)
{
	TlText value = tl_text(tally->two_way.text);
	bool is_date = tally->possible == TL_CSV_ANY_ORDER;
	TlCsvDate date;

	if (is_date)
		tl_csv_scan_date(value, &tally->given, &scratch->months, &date);
	else if (!tl_csv_scan_number(value, &scratch->number))
		scratch->number.fits = 0;

	unsigned fits = is_date ? date.fits : scratch->number.fits;

	/* A reading that other values rule out is not worth offering. */
	if (without_first(fits & tally->fitting) != 0)
		fits &= tally->fitting;
	date.before.length = date.after.length = scratch->text.length = 0;
	for (unsigned rest = fits; rest != 0; rest = without_first(rest))
	{
		/* "04/04/24" is the same day with the day first as with the month first. */
		if (is_date && rest != fits && (rest & TL_CSV_MDY) != 0 &&
			date.days[0].day == date.days[0].month)
			continue;
		tl_buffer_append(&scratch->text, tl_text(rest != fits ? " or " : ""));
		if (is_date)
			tl_csv_write_date(&date, rest, &scratch->text);
		else
			tl_csv_write_number(&scratch->number, 1U << first_of(rest), &scratch->text);
	}

	/* With fewer than two readings, as "31.04.24" has, offer all that the column still allows. */
	return without_first(fits) != 0 ? fits : tally->fitting;
}

static unsigned
explain_disagreement(const TlCsvTally *tally, TlError *error)
{
	unsigned told = tally->told;
	const TlCsvExample *one = &tally->telling[first_of(told)];
	const TlCsvExample *other = &tally->telling[first_of(without_first(told))];

	tl_fail(error, TL_BAD_FILE, "line %lld is ambiguous: its column has both %s and %s",
			(long long) TL_MAX(one->line, other->line), tl_csv_meaning_of(told),
			tl_csv_meaning_of(without_first(told)));
	tl_fail_detail(error,
				   "\"%s\" in line %lld has %s, but \"%s\" in line %lld has %s. With an option, "
				   "the values of the other kind are bad rows.",
				   one->text, (long long) one->line, tl_csv_meaning_of(told), other->text,
				   (long long) other->line, tl_csv_meaning_of(without_first(told)));
	return told;
}

unsigned
tl_csv_explain_convention(const TlCsvTally *tally, TlCsvScratch *scratch, TlError *error)
{
	if (without_first(tally->told) != 0)
		return explain_disagreement(tally, error);
	if (tally->fitting == 0)
	{
		tl_fail(error, TL_BAD_FILE,
				"\"%s\" in line %lld is ambiguous: no order fits both it and the dates above it",
				tally->misfit.text, (long long) tally->misfit.line);
		return tally->possible;
	}

	unsigned offered = list_readings(tally, scratch);
	const TlCsvExample *telling = tally->told != 0 ? &tally->telling[first_of(tally->told)] : NULL;

	tl_fail(error, TL_BAD_FILE, "\"%s\" in line %lld is ambiguous: it may be %s",
			tally->two_way.text, (long long) tally->two_way.line,
			tl_buffer_text(&scratch->text).bytes);
	if (telling != NULL)
		tl_fail_detail(error, "\"%s\" in line %lld has %s, but that is not enough to settle it.",
					   telling->text, (long long) telling->line, tl_csv_meaning_of(tally->told));
	else
		tl_fail_detail(error, "The other values of the file do not settle it.");
	return offered;
}

void
tl_csv_explain_century(const TlCsvTally *tally, unsigned order, TlError *error)
{
	const TlCsvExample *example = &tally->open_century[first_of(order)];

	tl_fail(error, TL_BAD_FILE,
			"\"%s\" in line %lld is ambiguous: its year may be in the 1900s or the 2000s",
			example->text, (long long) example->line);
}

/* The currency is not stored, so "5 EUR" and "5 USD" would become equal, and so would "5". */
bool
tl_csv_check_currencies(const TlCsvTally *tally, TlError *error)
{
	const TlCsvExample *one = &tally->with_currency[0];
	const TlCsvExample *other = one[1].line != 0 ? &one[1] : &tally->bare;

	if (!tl_csv_is_currency_open(&tally->given) || one->line == 0 || other->line == 0)
		return true;
	tl_fail(error, TL_BAD_FILE,
			"line %lld is ambiguous: the amounts of its column differ in currency",
			(long long) TL_MAX(one->line, other->line));
	return tl_fail_detail(
		error,
		"Line %lld has \"%s\", but line %lld has \"%s\". With an option, an amount "
		"in a currency that it does not list is a bad row.",
		(long long) one->line, one->text, (long long) other->line, other->text);
}
