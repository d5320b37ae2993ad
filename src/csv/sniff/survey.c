/*
 * The rules are in choose(), which looks at the tallies of the whole file and at nothing else. None
 * of them lets a column go against a telling value of its own: such a file is refused.
 *
 * That is why one pass is enough. Say a column starts with "04/03/2024". The survey looks ahead to
 * its first telling value, "25/11/2024", and from then on the rows are read day first while they
 * are counted. At the end the rules either say day first too, or refuse the file. They cannot say
 * anything else. Only for a column with no telling value does looking ahead reach the end.
 */
#include "csv/sniff/survey.h"

#include "csv/sniff/tally.h"

/*
 * A telling value may be a slip, such as "1,08" among thousands of rates like "1.125". Where values
 * vary, far more than one in six are telling: three in five dates have a day above 12.
 */
#define TWO_WAY_PER_TELLING 5

typedef struct Column
{
	size_t field;
	TlCsvStyle *style;
	TlCsvTally tally;
} Column;

/* What all the columns of dates show, or all those of numbers. */
typedef struct Evidence
{
	int64_t telling_count;
	unsigned told;
} Evidence;

struct TlCsvSurvey
{
	TlChar delimiter;         /* or 0 */
	TL_ARRAY(Column) columns; /* that have something left to decide */
	TlCsvScratch scratch;

	uint64_t counted_until; /* an offset in the file */
	bool is_confirmed;
	TlCsvQuestion question;

	TlCsvRows *ahead; /* NULL until it is needed */
	TlCsvRows *(*open_rows)(void *);
	void *context;
};

/*
 * The rules
 */

/* A column that an option has settled shows nothing, since it may be the exception. */
static Evidence
evidence_of_file(const TlCsvSurvey *survey, unsigned possible)
{
	Evidence file = {0};

	for (size_t i = 0; i < survey->columns.count; i++)
	{
		const TlCsvTally *tally = &survey->columns.items[i].tally;

		if (tally->possible != possible)
			continue;
		file.telling_count += tally->telling_count;
		file.told |= tally->told;
	}
	return file;
}

static bool
are_enough(int64_t telling_count, int64_t two_way_count)
{
	return telling_count * TWO_WAY_PER_TELLING >= two_way_count;
}

/*
 * In a column of integers, "1,200" can only be 1200. But it may also be 1.2 in the wrong column. So
 * it counts as telling only where that mark is expected between groups: by the file's telling
 * values if they agree, and otherwise by its delimiter. 0 if that does not settle the column.
 */
static unsigned
by_integer_groups(const TlCsvSurvey *survey, const TlCsvTally *own, Evidence file)
{
	unsigned usual = survey->delimiter == ';' ? TL_CSV_COMMA : TL_CSV_POINT;
	unsigned expected = tl_csv_is_single(file.told) ? file.told : usual;
	int64_t other_two_way = own->two_way_count - own->grouped_count;

	if (own->grouped_count == 0 || (own->decimals & expected) != 0 ||
		((own->told | own->bad_fractions) & ~expected) != 0)
		return 0;
	return are_enough(own->grouped_count + own->telling_count, other_two_way) ? expected : 0;
}

/* A date with dots is day first, and "1.250" has a decimal point in a file of commas. */
static unsigned
by_custom(const TlCsvSurvey *survey, const TlCsvTally *own)
{
	if (own->possible == TL_CSV_ANY_ORDER)
		return own->has_other_marks ? 0 : TL_CSV_DMY;

	/* A column of integers is no place to expect decimals, so custom does not make "1.000" 1. */
	if (own->given.kind == TL_CSV_INTEGER && own->grouped_count < own->two_way_count)
		return 0;
	return survey->delimiter == ',' && own->decimals == TL_CSV_POINT ? TL_CSV_POINT : 0;
}

/* The convention of a column with two-way values and no disagreement, or 0. */
static unsigned
for_two_way(const TlCsvSurvey *survey, const TlCsvTally *own)
{
	Evidence file = evidence_of_file(survey, own->possible);
	bool has_point = (own->decimals & TL_CSV_POINT) != 0;
	unsigned chosen = by_integer_groups(survey, own, file);

	if (chosen != 0)
		return chosen;

	/* Programs write decimal points in every country, so "48.137" beside "19,99" proves nothing. */
	if (are_enough(own->telling_count, own->two_way_count))
		chosen = own->told;
	else if (are_enough(file.telling_count, own->two_way_count) &&
			 !(has_point && survey->delimiter == ';'))
		chosen = file.told;
	else if ((file.told & ~by_custom(survey, own)) == 0)
		chosen = by_custom(survey, own);
	if (chosen == TL_CSV_COMMA && has_point && !own->has_point_groups)
		return 0;
	return tl_csv_is_single(chosen) ? chosen : 0;
}

/* 0 if the column is ambiguous, or has no value that needs a convention. */
static unsigned
choose(const TlCsvSurvey *survey, const TlCsvTally *own)
{
	if (tl_csv_is_single(own->possible))
		return own->possible;
	return own->fitting & (own->two_way_count > 0 ? for_two_way(survey, own) : own->told);
}

/*
 * The one pass
 */

TlCsvSurvey *
tl_csv_open_survey(TlArena *arena, const TlCsvLayout *layout, TlCsvStyle *styles, size_t count,
				   TlCsvRows *(*open_rows)(void *), void *context)
{
	TlCsvSurvey survey = {.delimiter = tl_csv_shown_delimiter(layout),
						  .scratch = tl_csv_scratch(arena),
						  .open_rows = open_rows,
						  .context = context};

	for (size_t i = 0; i < count; i++)
	{
		unsigned possible = tl_csv_conventions_of(styles[i].kind);

		if ((possible != 0 && (styles[i].conventions & possible) == 0) ||
			(possible == TL_CSV_ANY_ORDER && styles[i].first_year == 0) ||
			tl_csv_is_currency_open(&styles[i]))
			TL_PUSH(arena, survey.columns, (Column){i, &styles[i], tl_csv_tally(&styles[i])});
	}
	return survey.columns.count > 0 ? tl_copy(arena, &survey, sizeof(survey)) : NULL;
}

/* Whether each value that has been counted has one reading in the column's style. */
static inline bool
is_readable(const Column *column)
{
	const TlCsvTally *tally = &column->tally;
	unsigned convention = column->style->conventions & tally->possible;

	if (convention == 0)
		return tally->two_way_count == 0 && tally->telling_count == 0 && tally->open_centuries == 0;
	return (convention & tally->fitting & ~tally->open_centuries) != 0;
}

/* Counts the row, and returns whether all columns are still readable. */
static inline bool
count_row(TlCsvSurvey *survey, const TlCsvRecord *record)
{
	bool are_readable = true;

	survey->counted_until = record->start.offset + 1;
	for (size_t i = 0; i < survey->columns.count; i++)
	{
		Column *column = &survey->columns.items[i];
		TlCsvTally *tally = &column->tally;
		TlText value = tl_csv_field(column->style, record, column->field);

		if (value.bytes != NULL)
			tl_csv_tally_add(tally, &survey->scratch, value, record->start.line);
		if (tl_csv_is_single(tally->told))
			column->style->conventions |= tally->told;
		are_readable &= is_readable(column);
	}
	return are_readable;
}

/* The option for a whole file would be a guess for another column's "1.250", and may be wrong. */
static bool
suits_others(const TlCsvSurvey *survey, const Column *asking, unsigned convention)
{
	for (size_t i = 0; i < survey->columns.count; i++)
	{
		const TlCsvTally *other = &survey->columns.items[i].tally;

		if (&survey->columns.items[i] == asking || tl_csv_is_single(other->possible) ||
			(other->possible & convention) == 0)
			continue;

		unsigned chosen = other->two_way_count > 0 ? choose(survey, other) : convention;

		if ((other->fitting & convention) == 0 ||
			(chosen != convention && (chosen != 0 || other->possible == TL_CSV_ANY_DECIMAL)))
			return false;
	}
	return true;
}

static bool
ask_for_convention(TlCsvSurvey *survey, const Column *column, TlError *error)
{
	TlCsvQuestion *question = &survey->question;

	*question = (TlCsvQuestion){
		.topic = TL_CSV_WHICH_CONVENTION,
		.field = column->field,
		.choices = tl_csv_explain_convention(&column->tally, &survey->scratch, error)};
	for (unsigned convention = 1; convention <= question->choices; convention <<= 1)
		if ((question->choices & convention) != 0 && suits_others(survey, column, convention))
			question->file_wide |= convention;
	return false;
}

/* Applies the rules, once every row has been counted. */
static bool
confirm(TlCsvSurvey *survey, TlError *error)
{
	for (size_t i = 0; i < survey->columns.count; i++)
	{
		Column *column = &survey->columns.items[i];
		const TlCsvTally *tally = &column->tally;
		unsigned chosen = choose(survey, tally);
		unsigned open_centuries = tally->open_centuries & (chosen != 0 ? chosen : TL_CSV_ANY_ORDER);

		tl_poll();
		if (!tl_csv_is_single(chosen) && tally->telling_count + tally->two_way_count > 0)
			return ask_for_convention(survey, column, error);
		if (open_centuries != 0)
		{
			survey->question =
				(TlCsvQuestion){.topic = TL_CSV_WHICH_CENTURY, .field = column->field};
			tl_csv_explain_century(tally, open_centuries, error);
			return false;
		}
		if (!tl_csv_check_currencies(tally, error))
		{
			survey->question =
				(TlCsvQuestion){.topic = TL_CSV_WHICH_CURRENCY,
								.field = column->field,
								.currencies = {tally->currencies[0], tally->currencies[1]}};
			return false;
		}
		column->style->conventions |= chosen;
	}
	survey->is_confirmed = true;
	return true;
}

/* Counts the rows that follow, until all columns are readable or, if need be, to the end. */
static bool
look_ahead(TlCsvSurvey *survey, bool to_the_end, TlError *error)
{
	const TlCsvRecord *record;
	TlCsvVerdict verdict;

	if (survey->ahead == NULL)
		survey->ahead = survey->open_rows(survey->context);
	while ((record = tl_csv_next_row(survey->ahead, &verdict, error)) != NULL)
	{
		if (verdict == TL_CSV_REFUSED)
			return false;
		if (verdict == TL_CSV_GOOD && record->start.offset >= survey->counted_until &&
			count_row(survey, record) && !to_the_end)
			return true;
	}
	return confirm(survey, error);
}

bool
tl_csv_survey_row(TlCsvSurvey *survey, const TlCsvRecord *record, TlError *error)
{
	return record->start.offset < survey->counted_until || count_row(survey, record) ||
		   look_ahead(survey, false, error);
}

bool
tl_csv_finish_survey(TlCsvSurvey *survey, bool has_all_rows, TlError *error)
{
	return survey->is_confirmed ||
		   (has_all_rows ? confirm(survey, error) : look_ahead(survey, true, error));
}

TlCsvQuestion
tl_csv_question(const TlCsvSurvey *survey)
{
	return survey->question;
}

bool
tl_csv_holds_for_file(const TlCsvSurvey *survey, unsigned convention)
{
	bool is_custom = convention == TL_CSV_POINT && survey->delimiter == ',';

	/* A column that shows no decimal mark today may have "48.137" tomorrow, beside "19,99". */
	for (size_t i = 0; i < survey->columns.count && !is_custom; i++)
	{
		const TlCsvTally *tally = &survey->columns.items[i].tally;

		if (tally->possible == TL_CSV_ANY_DECIMAL && (convention & TL_CSV_ANY_DECIMAL) != 0 &&
			tally->given.kind != TL_CSV_INTEGER && choose(survey, tally) == 0)
			return false;
	}
	return suits_others(survey, NULL, convention);
}
