/*
 * A column's convention is the one that most of its values fit. Counting them all first would read
 * every file twice, so a second reader surveys the rows only as far as needed. As soon as the
 * values of a column agree on one convention, it is used. If none ever contradicts it, it is the
 * majority. The first value that does, or that nothing so far explains, takes the survey to the end
 * of the file. Should that overturn a convention already used, the caller starts over. So the
 * result is always that of counting first.
 */
#include "csv/values/conventions.h"

#include "csv/values/tally.h"

#define SURVEY_ROWS 1000

typedef struct Column
{
	TlCsvKind kind;
	unsigned chosen; /* 0 while it is open */
	bool is_given;
	bool is_surveyed;
	bool is_used;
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

	TlCsvScratch scratch;
};

TlCsvConventions *
tl_csv_open_conventions(TlArena *arena, const TlCsvSurvey *survey)
{
	TlCsvConventions *conventions = tl_alloc_zero(arena, sizeof(*conventions));

	conventions->survey = *survey;
	conventions->columns = tl_alloc_zero(arena, (survey->field_count + 1) * sizeof(Column));
	conventions->scratch = tl_csv_scratch(arena);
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
								  column->kind == TL_CSV_MONEY || column->kind == TL_CSV_INTEGER);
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

	unsigned usual =
		conventions->survey.layout->dialect.delimiter == ';' ? TL_CSV_COMMA : TL_CSV_POINT;
	bool is_integer = column->kind == TL_CSV_INTEGER;

	/* Among commas, "1,200" has only one reading as an integer. So has "1.200" among semicolons. */
	if (is_integer && tally->has_fraction && tally->decimals == (TL_CSV_ANY_DECIMAL & ~usual))
		return usual;

	/* But "1.000" has two, and a column of integers is no reason to expect decimal places. */
	if (is_integer && tally->has_whole)
		return 0;
	return tally->decimals == TL_CSV_POINT ? usual & TL_CSV_POINT : 0;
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

TlCsvVerdict
tl_csv_convention_for(TlCsvConventions *conventions, size_t field, TlText text, unsigned fits,
					  unsigned *convention, TlError *error)
{
	Column *column = &conventions->columns[field];
	TlCsvVerdict verdict =
		(fits & column->chosen) != 0 ? TL_CSV_GOOD : settle(conventions, column, fits, text, error);

	column->is_used = true;
	*convention = column->chosen;
	return verdict;
}
