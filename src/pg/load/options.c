#include "postgres.h"

#include "utils/builtins.h"
#include "utils/jsonb.h"

#include "pg/excerpt.h"
#include "pg/load/options.h"
#include "pg/text.h"

#define SHOWN_BYTES 100

/* Returns false if the value is not valid. */
typedef bool (*Setter)(TlLoadOptions *options, const JsonbValue *value);

static TlText
string_of(const JsonbValue *value)
{
	TlText utf8 = tl_to_utf8((TlText){value->val.string.val, value->val.string.len});

	return tl_text(pnstrdup(utf8.bytes, utf8.length));
}

/* Among choices that end with NULL, in any letter case. -1 if it is none of them. */
static int
choice_of(const JsonbValue *value, const char *const *choices)
{
	for (int i = 0; value->type == jbvString && choices[i] != NULL; i++)
		if (pg_strcasecmp(string_of(value).bytes, choices[i]) == 0)
			return i;
	return -1;
}

/* 0 for the empty text, and -1 unless it is one character that is no line end. */
static TlChar
character_of(TlText utf8)
{
	if (utf8.length == 0)
		return 0;

	TlChar c = tl_utf8_peek(utf8.bytes);

	return tl_utf8_width(utf8.bytes[0]) != utf8.length || c == '\r' || c == '\n' ? -1 : c;
}

static bool
set_count(int64_t *count, const JsonbValue *value)
{
	if (value->type != jbvNumeric)
		return false;

	const char *digits = numeric_normalize(value->val.numeric);

	*count = strtoi64(digits, NULL, 10);
	return digits[strspn(digits, "0123456789")] == '\0' && *count < PG_INT64_MAX;
}

static bool
set_character(TlChar *c, const JsonbValue *value)
{
	return value->type == jbvString && (*c = character_of(string_of(value))) >= 0 && *c != ' ' &&
		   *c != '\t';
}

static bool
set_skip(TlLoadOptions *options, const JsonbValue *value)
{
	options->format.is_skip_given = true;
	return set_count(&options->format.skip, value);
}

static bool
set_footer(TlLoadOptions *options, const JsonbValue *value)
{
	options->format.is_footer_given = true;
	return set_count(&options->format.footer, value);
}

static bool
set_quote(TlLoadOptions *options, const JsonbValue *value)
{
	options->format.is_quote_given = true;
	return set_character(&options->format.quote, value);
}

static bool
set_escape(TlLoadOptions *options, const JsonbValue *value)
{
	return set_character(&options->format.escape, value);
}

static bool
set_nulls(TlLoadOptions *options, const JsonbValue *value)
{
	if (value->type != jbvBinary || !JsonContainerIsArray(value->val.binary.data))
		return false;
	for (uint32 i = 0; i < JsonContainerSize(value->val.binary.data); i++)
	{
		const JsonbValue *marker = getIthJsonbValueFromContainer(value->val.binary.data, i);

		if (marker->type != jbvString)
			return false;
		TL_PUSH(CurrentMemoryContext, options->format.nulls, string_of(marker));
	}
	return true;
}

static bool
set_trim(TlLoadOptions *options, const JsonbValue *value)
{
	options->format.trims = value->type == jbvBool && value->val.boolean;
	return value->type == jbvBool;
}

static bool
set_columns(TlLoadOptions *options, const JsonbValue *value)
{
	if (value->type != jbvBinary || JsonContainerSize(value->val.binary.data) > TL_CSV_KEPT_FIELDS)
		return false;

	JsonbIterator *entries = JsonbIteratorInit(value->val.binary.data);
	TlLoadMapping mapping = {0};
	JsonbIteratorToken token;
	JsonbValue entry;

	options->is_by_position = JsonContainerIsArray(value->val.binary.data);
	while ((token = JsonbIteratorNext(&entries, &entry, true)) != WJB_DONE)
	{
		if (token == WJB_KEY)
			mapping.field = string_of(&entry);
		if (token != WJB_VALUE && token != WJB_ELEM)
			continue;
		if (entry.type != jbvNull && (entry.type != jbvString || entry.val.string.len == 0))
			return false;
		mapping.column = (TlText){0};
		if (entry.type == jbvString)
			mapping.column = string_of(&entry);
		TL_PUSH(CurrentMemoryContext, options->columns, mapping);
	}
	return options->is_by_position ? options->columns.count > 0 : options->format.has_header;
}

static bool
set_extra_columns(TlLoadOptions *options, const JsonbValue *value)
{
	int choice = choice_of(value, (const char *const[]){"error", "ignore", NULL});

	options->format.ignores_extra_columns = choice == 1;
	return choice >= 0;
}

static bool
set_short_rows(TlLoadOptions *options, const JsonbValue *value)
{
	int choice = choice_of(value, (const char *const[]){"reject", "fill", NULL});

	options->format.fills_short_rows = choice == 1;
	return choice >= 0;
}

static bool
set_date_order(TlLoadOptions *options, const JsonbValue *value)
{
	int choice = choice_of(value, (const char *const[]){"DMY", "MDY", "YMD", NULL});

	options->format.date_order = choice == 0 ? TL_CSV_DMY : choice == 1 ? TL_CSV_MDY : TL_CSV_YMD;
	return choice >= 0;
}

static bool
set_decimal(TlLoadOptions *options, const JsonbValue *value)
{
	int choice = choice_of(value, (const char *const[]){".", ",", NULL});

	options->format.decimal = choice == 0 ? TL_CSV_POINT : TL_CSV_COMMA;
	return choice >= 0;
}

static bool
set_source(TlLoadOptions *options, const JsonbValue *value)
{
	if (value->type == jbvString)
		options->source = cstring_to_text_with_len(value->val.string.val, value->val.string.len);
	return value->type == jbvString;
}

static const struct
{
	const char *key;
	Setter set;
	const char *valid;
} known_options[] = {
	{"skip", set_skip, "a number of lines, such as 2"},
	{"footer", set_footer, "a number of records, such as 1"},
	{"quote", set_quote, "one character other than white space, or \"\" for none"},
	{"escape", set_escape, "one character other than white space, such as \"\\\\\""},
	{"nulls", set_nulls, "an array of strings, such as [\"N/A\"]"},
	{"trim", set_trim, "true or false"},
	{"columns", set_columns,
	 "an array of columns, or if there is a header, an object from its names to columns, with null to leave a field out"},
	{"extra_columns", set_extra_columns, "\"error\" or \"ignore\""},
	{"short_rows", set_short_rows, "\"reject\" or \"fill\""},
	{"date_order", set_date_order, "\"DMY\", \"MDY\" or \"YMD\""},
	{"decimal", set_decimal, "\".\" or \",\""},
	{"source", set_source, "a string"}};

static const char *
shown(Jsonb *json)
{
	return tl_excerpt(tl_text(JsonbToCString(NULL, &json->root, (int) VARSIZE(json))), SHOWN_BYTES);
}

/* A null leaves the default, so that the options can be built from a row. */
static void
set_option(TlLoadOptions *options, TlText key, JsonbValue *value)
{
	StringInfo keys = makeStringInfo();

	for (size_t i = 0; i < lengthof(known_options); i++)
	{
		appendStringInfo(keys, "%s\"%s\"", i > 0 ? ", " : "", known_options[i].key);
		if (!tl_text_equal(key, tl_text(known_options[i].key)))
			continue;
		if (value->type != jbvNull && !known_options[i].set(options, value))
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("invalid value for option \"%s\": %s", known_options[i].key,
						   shown(JsonbValueToJsonb(value))),
					errhint("Give %s.", known_options[i].valid));
		return;
	}
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("unknown option \"%s\"", tl_excerpt(key, SHOWN_BYTES)),
			errhint("Valid options are %s.", keys->data));
}

static void
set_options(TlLoadOptions *options, Jsonb *json)
{
	JsonbIterator *entries = JsonbIteratorInit(&json->root);
	JsonbValue key;
	JsonbValue value;

	if (JsonbIteratorNext(&entries, &key, true) != WJB_BEGIN_OBJECT)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("invalid value for options: %s", shown(json)),
				errhint("Give a JSON object, such as '{\"skip\": 2}'."));
	while (JsonbIteratorNext(&entries, &key, true) == WJB_KEY)
	{
		JsonbIteratorNext(&entries, &value, true);
		set_option(options, (TlText){key.val.string.val, key.val.string.len}, &value);
	}
}

static void
set_delimiter(TlCsvFormat *format, const text *given)
{
	TlChar c = character_of(tl_to_utf8(tl_text_bytes(given)));

	if (c <= 0 || c == format->quote || c == format->escape)
		ereport(
			ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("invalid value for delimiter: \"%s\"",
				   tl_excerpt(tl_text_bytes(given), SHOWN_BYTES)),
			errhint(
				"Give one character, other than the quote, the escape or a line end. A tab is E'\\t'."));
	format->delimiter = c;
}

TlLoadOptions
tl_load_options(FunctionCallInfo fcinfo, int delimiter, int options, bool has_header)
{
	TlLoadOptions result = {.format = {.quote = '"', .has_header = has_header}};
	TlCsvFormat *format = &result.format;

	/* The loaders of a 1.0 catalog have no such argument. */
	if (PG_NARGS() > options && !PG_ARGISNULL(options))
		set_options(&result, PG_GETARG_JSONB_P(options));
	if (format->escape == format->quote)
		format->escape = 0;
	if (format->escape != 0 && format->quote == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("option \"escape\" needs a quote"),
				errdetail("It has a meaning only inside quotes."));
	if (!PG_ARGISNULL(delimiter))
		set_delimiter(format, PG_GETARG_TEXT_PP(delimiter));
	return result;
}
