#include "csv/values/tally.h"

/*
 * One value against its column is a slip. Several may mean that the column mixes two conventions,
 * so a value that fits both follows the majority only if that has so many for each of them.
 */
#define CLEAR_MAJORITY 4

static const struct
{
	const char *meaning;
	const char *option;
} described[TL_CSV_CONVENTIONS] = {{"the day first", TL_CSV_OPTION("\"date_order\": \"DMY\"")},
								   {"the month first", TL_CSV_OPTION("\"date_order\": \"MDY\"")},
								   {"the year first", TL_CSV_OPTION("\"date_order\": \"YMD\"")},
								   {"a decimal point", TL_CSV_OPTION("\"decimal\": \".\"")},
								   {"a decimal comma", TL_CSV_OPTION("\"decimal\": \",\"")}};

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

const char *
tl_csv_meaning_of(unsigned conventions)
{
	return described[first_of(conventions)].meaning;
}

const char *
tl_csv_option_for(unsigned conventions)
{
	return described[first_of(conventions)].option;
}

static void
count(TlCsvTally *tally, unsigned fits, TlText value, int64_t line)
{
	TlCsvExample *example =
		tl_csv_is_single(fits) ? &tally->telling[first_of(fits)] : &tally->two_way;

	tally->total++;
	for (unsigned rest = fits; rest != 0; rest = without_first(rest))
		tally->fitting[first_of(rest)]++;
	if (example->line != 0)
		return;
	value = tl_utf8_clip(tl_csv_trimmed(value), sizeof(example->text) - 1);
	example->line = line;
	memcpy(example->text, value.bytes, value.length);
}

void
tl_csv_tally_add(TlCsvTally *tally, TlCsvScratch *scratch, TlText value, int64_t line)
{
	TlCsvNumber *number = &scratch->number;
	TlCsvDate date;

	if (tally->possible == TL_CSV_ANY_ORDER)
	{
		if (tl_csv_scan_date(value, 0, &scratch->months, &date) != TL_CSV_DATE_VARIES)
			return;
		count(tally, date.fits, value, line);
		tally->has_other_marks |= !date.has_dots;
	}
	else if (tl_csv_scan_number(value, number) && tl_csv_number_varies(number))
	{
		count(tally, number->fits, value, line);
		if (tl_csv_is_single(number->fits))
			return;
		tally->decimals |= number->decimal_in;
		if (tl_csv_number_ends_in_zeros(number))
			tally->has_whole = true;
		else
			tally->has_fraction = true;
	}
}

static int64_t
against(const TlCsvTally *tally, unsigned convention)
{
	return tally->total - tally->fitting[first_of(convention)];
}

unsigned
tl_csv_favourites(const TlCsvTally *tally)
{
	unsigned best = 0;
	int64_t fewest = INT64_MAX;

	for (unsigned rest = tally->possible; rest != 0; rest = without_first(rest))
	{
		if (against(tally, rest) < fewest)
		{
			fewest = against(tally, rest);
			best = 0;
		}
		if (against(tally, rest) == fewest)
			best |= 1U << first_of(rest);
	}
	return best;
}

unsigned
tl_csv_fitting_all(const TlCsvTally *tally)
{
	unsigned best = tl_csv_favourites(tally);

	return best != 0 && against(tally, best) == 0 ? best : 0;
}

unsigned
tl_csv_majority(const TlCsvTally *tally)
{
	unsigned best = tl_csv_favourites(tally);

	if (!tl_csv_is_single(best))
		return 0;
	if (tally->two_way.line == 0 || against(tally, best) <= 1)
		return best;
	for (unsigned rivals = tally->possible & ~best; rivals != 0; rivals = without_first(rivals))
		if (against(tally, rivals) < CLEAR_MAJORITY * against(tally, best))
			return 0;
	return best;
}

static void
start_alternative(TlBuffer *list)
{
	if (list->length > 0)
		tl_buffer_append(list, tl_text(" or "));
}

/* Appends "2024-03-04 or 2024-04-03", and returns the conventions that give those. */
static unsigned
list_readings(const TlCsvTally *tally, TlCsvScratch *scratch, TlBuffer *list)
{
	TlText value = tl_text(tally->two_way.text);
	bool is_date = tally->possible == TL_CSV_ANY_ORDER;
	unsigned fits = 0;
	TlCsvDate date;

	if (is_date && tl_csv_scan_date(value, 0, &scratch->months, &date) == TL_CSV_DATE_VARIES)
		fits = date.fits;
	else if (!is_date && tl_csv_scan_number(value, &scratch->number))
		fits = scratch->number.fits;

	/* A reading that other values rule out is not worth offering. */
	if (without_first(fits & tl_csv_fitting_all(tally)) != 0)
		fits &= tl_csv_fitting_all(tally);
	date.before.length = date.after.length = 0;
	for (unsigned rest = fits; rest != 0; rest = without_first(rest))
	{
		start_alternative(list);
		if (is_date)
			tl_csv_write_date(&date, rest, list);
		else
			tl_csv_write_number(&scratch->number, 1U << first_of(rest), list);
	}
	return fits;
}

void
tl_csv_explain_ambiguity(const TlCsvTally *tally, TlCsvScratch *scratch, TlError *error)
{
	TlBuffer list = {.arena = scratch->number.digits.arena};
	unsigned shown = 0;
	unsigned offered = 0;

	for (int i = 0; i < TL_CSV_CONVENTIONS; i++)
		shown |= tally->telling[i].line != 0 ? 1U << i : 0;
	if (tally->two_way.line != 0)
	{
		offered = list_readings(tally, scratch, &list);
		tl_fail(error, TL_BAD_FILE, "\"%s\" in line %lld is ambiguous: it may be %s",
				tally->two_way.text, (long long) tally->two_way.line, tl_buffer_text(&list).bytes);
		tl_fail_detail(error, "The other values of the file do not settle it.");
	}
	if (without_first(shown) != 0)
	{
		const TlCsvExample *one = &tally->telling[first_of(shown)];
		const TlCsvExample *other = &tally->telling[first_of(without_first(shown))];
		const char *meanings[] = {tl_csv_meaning_of(shown),
								  tl_csv_meaning_of(without_first(shown))};

		if (tally->two_way.line == 0)
			tl_fail(error, TL_BAD_FILE,
					"line %lld is ambiguous: its column has as many values with %s as with %s",
					(long long) TL_MAX(one->line, other->line), meanings[0], meanings[1]);
		tl_fail_detail(error, "\"%s\" in line %lld has %s, but \"%s\" in line %lld has %s.",
					   one->text, (long long) one->line, meanings[0], other->text,
					   (long long) other->line, meanings[1]);
	}
	list.length = 0;
	for (offered |= shown; offered != 0; offered = without_first(offered))
	{
		start_alternative(&list);
		tl_buffer_append(&list, tl_text(tl_csv_option_for(offered)));
	}
	tl_fail_hint(error, "Pass %s.", tl_buffer_text(&list).bytes);
}
