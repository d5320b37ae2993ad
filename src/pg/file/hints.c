/*
 * A user adds the keys of a hint to the options, in place of any of the same name. So a hint that
 * has "formats" or a list of words repeats what the user has there already.
 */
#include "postgres.h"

#include "lib/stringinfo.h"

#include "pg/file/hints.h"
#include "pg/file/option_json.h"
#include "pg/file/input.h"

/* What programs write for a missing value. */
static const char *const null_markers[] = {
	"\\N",        "N/A",        "n.a.",       "#N/A",
	"NULL",       "(null)",     "NaN",        "NaT",
	"#DIV/0!",    "#VALUE!",    "#REF!",      "#NUM!",
	"0000-00-00", "00.00.0000", "00/00/0000", "0000-00-00 00:00:00",
	NULL};

/* These too, but in a column of strings they may be values: NA is also Namibia. */
static const char *const doubtful_markers[] = {"NA", "None", "nil",      "-", "--",
											   "?",  ".",    "00000000", NULL};

/* A longer value is no word for true or false. */
#define LONGEST_WORD 40

/* What a hint starts from: the user's "formats" if it is for a column, and otherwise nothing. */
static Jsonb *
kept(const TlFileOptions *options, const char *column)
{
	JsonbValue *formats = getKeyJsonValueFromContainer(&options->json->root, "formats",
													   (int) strlen("formats"), NULL);

	if (column == NULL || formats == NULL)
		return tl_file_no_options();
	return tl_file_with_option(tl_file_no_options(), NULL, "formats",
							   JsonbToCString(NULL, &JsonbValueToJsonb(formats)->root, 0));
}

static char *
convention_option(const TlFileOptions *options, const char *column, unsigned conventions)
{
	return tl_file_as_argument(tl_file_with_convention(kept(options, column), column, conventions));
}

/* The key's list has those words, and one more unless that is empty. */
static char *
words_option(const TlFileOptions *options, const char *column, const char *key,
			 const TlCsvWords *words, TlText one_more)
{
	List *list = NIL;

	for (size_t i = 0; i < words->count; i++)
		list = lappend(list, pstrdup(tl_file_readable(words->items[i])));
	if (one_more.length > 0)
		list = lappend(list, pstrdup(tl_file_readable(one_more)));
	return tl_file_as_argument(
		tl_file_with_option(kept(options, column), column, key, tl_file_json_list(list)));
}

char *
tl_file_question_hint(const TlFileOptions *options, const char *column, TlCsvQuestion question)
{
	StringInfo hint = makeStringInfo();
	const TlCsvWords none = {0};

	if (question.topic == TL_CSV_WHICH_CURRENCY)
		return psprintf(
			"Pass %s or %s. To keep the currencies, load them into a column of text.",
			words_option(options, column, "currencies", &none, tl_text(question.currencies[0])),
			words_option(options, column, "currencies", &none, tl_text(question.currencies[1])));
	if (question.topic == TL_CSV_WHICH_CENTURY)
		return psprintf(
			"Give the first of the hundred years that two digits mean, such as %s or %s.",
			TL_CSV_OPTION("\"first_year\": 1930"), TL_CSV_OPTION("\"first_year\": 1970"));
	for (unsigned convention = 1; convention <= question.choices; convention <<= 1)
		if ((question.choices & convention) != 0)
			appendStringInfo(
				hint, "%s %s", hint->len > 0 ? " or" : "Pass",
				convention_option(options, (question.file_wide & convention) != 0 ? NULL : column,
								  convention));
	appendStringInfoString(hint,
						   question.file_wide == question.choices
							   ? "."
							   : ". Outside \"formats\", that key settles all columns at once.");
	return hint->data;
}

static bool
is_among(const char *const *markers, TlText word)
{
	while (*markers != NULL && pg_strcasecmp(*markers, word.bytes) != 0)
		markers++;
	return *markers != NULL;
}

char *
tl_file_value_hint(const TlFileOptions *options, const char *column, const TlCsvStyle *style,
				   TlText value, unsigned would_fit)
{
	/* A key for the whole file might not reach a column that has its own. */
	const char *own = tl_file_own_style(options, column) != NULL ? column : NULL;
	TlText word = tl_csv_trimmed(value);

	if (would_fit != 0)
		return psprintf("If its whole column is written that way, pass %s.",
						convention_option(options, column, would_fit));
	if (word.length == 0 || word.length > LONGEST_WORD || style->kind == TL_CSV_STRING)
		return NULL;
	word.bytes = pnstrdup(word.bytes, word.length);
	if (is_among(null_markers, word) || is_among(doubtful_markers, word))
		return psprintf("If it means NULL, pass %s.",
						words_option(options, is_among(null_markers, word) ? own : column, "nulls",
									 &style->nulls, word));
	if (style->kind == TL_CSV_BOOLEAN)
		return psprintf("If it means true, pass %s. If it means false, pass %s.",
						words_option(options, own, "true", &style->booleans[true], word),
						words_option(options, own, "false", &style->booleans[false], word));
	return NULL;
}
