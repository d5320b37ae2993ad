#include "postgres.h"

#include "miscadmin.h"
#include "parser/scansup.h"
#include "utils/builtins.h"

#include "csv/values/booleans.h"
#include "pg/encoding/names.h"
#include "pg/excerpt.h"
#include "pg/file/option_keys.h"
#include "pg/text.h"

/* The last year of the hundred has to have four digits too. */
#define LAST_FIRST_YEAR 9900

#define SHOWN_BYTES 100

/* Where a key may stand. Whatever reads a file takes all keys. */
typedef enum Scope
{
	READING = 0,
	WRITING = 1,
	COLUMN = 2 /* in an entry of "formats" */
} Scope;

/* A key of the options. One of the members from `flag` to `set` says where its value goes. */
typedef struct Key
{
	const char *name;
	Scope scopes;
	const char *valid; /* for a hint */

	bool *flag;
	int64_t *count;
	TlChar *character;
	TlCsvWords *words;
	bool (*set)(TlFileOptions *options, const JsonbValue *value); /* false if it is not valid */

	const char *off, *on; /* the words for a flag, unless those are false and true */
	bool *is_given;       /* or NULL */
} Key;

static void set_options(TlFileOptions *options, JsonbContainer *object, Scope scope);

static TlText
bytes_of(const JsonbValue *string)
{
	return (TlText){string->val.string.val, string->val.string.len};
}

/* As terminated UTF-8. */
static TlText
string_of(const JsonbValue *value)
{
	TlText utf8 = tl_to_utf8(bytes_of(value));

	return tl_text(pnstrdup(utf8.bytes, utf8.length));
}

static const char *
column_of(const JsonbValue *key)
{
	char *name = pnstrdup(key->val.string.val, key->val.string.len);

	truncate_identifier(name, key->val.string.len, false);
	return name;
}

static char *
json_of(const JsonbValue *value)
{
	Jsonb *json = JsonbValueToJsonb(unconstify(JsonbValue *, value));

	return JsonbToCString(NULL, &json->root, (int) VARSIZE(json));
}

static bool
is_array(const JsonbValue *value)
{
	return value->type == jbvBinary && JsonContainerIsArray(value->val.binary.data);
}

static bool
is_object(const JsonbValue *value)
{
	return value->type == jbvBinary && JsonContainerIsObject(value->val.binary.data);
}

/* Steps through an array, or through an object and its keys. */
static bool
next_entry(JsonbIterator **entries, JsonbValue *key, JsonbValue *value)
{
	for (JsonbIteratorToken token; (token = JsonbIteratorNext(entries, value, true)) != WJB_DONE;)
	{
		CHECK_FOR_INTERRUPTS();
		if (token == WJB_KEY)
			*key = *value;
		else if (token == WJB_VALUE || token == WJB_ELEM)
			return true;
	}
	return false;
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

TlChar
tl_file_character(TlText utf8)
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
set_size(size_t *size, const JsonbValue *value, int64_t least, int64_t most)
{
	int64_t count;

	if (!set_count(&count, value) || count < least || count > most)
		return false;
	*size = (size_t) count;
	return true;
}

static bool
set_boolean(bool *flag, const JsonbValue *value)
{
	*flag = value->type == jbvBool && value->val.boolean;
	return value->type == jbvBool;
}

/* For a choice of two words, of which the second sets the flag. */
static bool
set_switch(bool *flag, const JsonbValue *value, const char *off, const char *on)
{
	int choice = choice_of(value, (const char *const[]){off, on, NULL});

	*flag = choice == 1;
	return choice >= 0;
}

static bool
set_words(TlCsvWords *words, const JsonbValue *value)
{
	JsonbValue word;

	if (!is_array(value))
		return false;
	*words = (TlCsvWords){0};
	for (JsonbIterator *at = JsonbIteratorInit(value->val.binary.data);
		 next_entry(&at, &word, &word);)
	{
		if (word.type != jbvString)
			return false;
		TL_PUSH(CurrentMemoryContext, *words, string_of(&word));
	}
	return true;
}

static bool
set_character(TlChar *c, const JsonbValue *value)
{
	return value->type == jbvString && (*c = tl_file_character(string_of(value))) >= 0 &&
		   *c != ' ' && *c != '\t';
}

static bool
set_encoding(TlFileOptions *options, const JsonbValue *value)
{
	if (value->type == jbvString)
		options->encoding = tl_encoding_open(bytes_of(value));
	return value->type == jbvString;
}

static bool
set_delimiter(TlFileOptions *options, const JsonbValue *value)
{
	return value->type == jbvString &&
		   (options->format.dialect.delimiter = tl_file_character(string_of(value))) > 0;
}

static bool
set_trailing_delimiters(TlFileOptions *options, const JsonbValue *value)
{
	return set_size(&options->format.trailing_delimiters, value, 0, TL_FILE_RECORD_LIMIT);
}

static bool
set_widths(TlFileOptions *options, const JsonbValue *value)
{
	TlCsvDialect *dialect = &options->format.dialect;
	JsonbValue width;

	if (!is_array(value) || JsonContainerSize(value->val.binary.data) >= TL_CSV_KEPT_FIELDS)
		return false;

	/* With room for a filler. */
	size_t *widths = palloc((JsonContainerSize(value->val.binary.data) + 1) * sizeof(size_t));

	dialect->widths = widths;
	for (JsonbIterator *at = JsonbIteratorInit(value->val.binary.data);
		 next_entry(&at, &width, &width); dialect->width_count++)
	{
		if (!set_size(&widths[dialect->width_count], &width, 1,
					  TL_FILE_RECORD_LIMIT - (int64_t) dialect->total_width))
			return false;
		dialect->total_width += widths[dialect->width_count];
	}
	return dialect->width_count > 0;
}

static bool
set_record_length(TlFileOptions *options, const JsonbValue *value)
{
	TlCsvDialect *dialect = &options->format.dialect;

	if (dialect->width_count == 0 ||
		!set_size(&dialect->record_length, value, (int64_t) dialect->total_width,
				  TL_FILE_RECORD_LIMIT))
		return false;
	options->has_filler = dialect->record_length > dialect->total_width;
	if (options->has_filler)
		unconstify(size_t *, dialect->widths)[dialect->width_count++] =
			dialect->record_length - dialect->total_width;
	dialect->total_width = dialect->record_length;
	return true;
}

static bool
set_date_order(TlFileOptions *options, const JsonbValue *value)
{
	int choice = choice_of(value, (const char *const[]){"DMY", "MDY", "YMD", NULL});

	options->format.style.conventions &= ~TL_CSV_ANY_ORDER;
	options->format.style.conventions |= TL_CSV_DMY << Max(choice, 0);
	return choice >= 0;
}

static bool
set_decimal(TlFileOptions *options, const JsonbValue *value)
{
	int choice = choice_of(value, (const char *const[]){".", ",", NULL});

	options->format.style.conventions &= ~TL_CSV_ANY_DECIMAL;
	options->format.style.conventions |= TL_CSV_POINT << Max(choice, 0);
	return choice >= 0;
}

static bool
set_first_year(TlFileOptions *options, const JsonbValue *value)
{
	size_t year = 0;
	bool is_valid = set_size(&year, value, 1000, LAST_FIRST_YEAR);

	options->format.style.first_year = (int) year;
	return is_valid;
}

static bool
set_formats(TlFileOptions *options, const JsonbValue *value)
{
	JsonbValue column = {0};
	JsonbValue entry;

	if (!is_object(value) || JsonContainerSize(value->val.binary.data) > TL_CSV_KEPT_FIELDS)
		return false;
	for (JsonbIterator *at = JsonbIteratorInit(value->val.binary.data);
		 next_entry(&at, &column, &entry);)
	{
		TlFileOptions own = {.format.style = options->format.style};

		if (!is_object(&entry))
			return false;
		set_options(&own, entry.val.binary.data, COLUMN);
		TL_PUSH(CurrentMemoryContext, options->formats,
				(TlFileOwnStyle){column_of(&column), own.format.style});
	}
	return true;
}

static bool
set_columns(TlFileOptions *options, const JsonbValue *value)
{
	JsonbValue key = {0};
	JsonbValue entry;

	if (value->type != jbvBinary || JsonContainerSize(value->val.binary.data) > TL_CSV_KEPT_FIELDS)
		return false;
	options->is_by_position = is_array(value);
	for (JsonbIterator *at = JsonbIteratorInit(value->val.binary.data);
		 next_entry(&at, &key, &entry);)
	{
		if (entry.type != jbvNull && (entry.type != jbvString || entry.val.string.len == 0))
			return false;

		TlFileMapping mapping = {0};

		if (!options->is_by_position)
			mapping.field = string_of(&key);
		if (entry.type == jbvString)
			mapping.column = string_of(&entry);
		TL_PUSH(CurrentMemoryContext, options->columns, mapping);
	}
	return !options->is_by_position || options->columns.count > 0;
}

static bool
set_constants(TlFileOptions *options, const JsonbValue *value)
{
	JsonbValue column = {0};
	JsonbValue entry;

	if (!is_object(value) || JsonContainerSize(value->val.binary.data) > TL_CSV_KEPT_FIELDS)
		return false;
	for (JsonbIterator *at = JsonbIteratorInit(value->val.binary.data);
		 next_entry(&at, &column, &entry);)
	{
		TlFileConstant constant = {column_of(&column), .is_number = entry.type == jbvNumeric};

		if (entry.type == jbvString)
			constant.value = string_of(&entry);
		else if (entry.type != jbvNull)
			constant.value = tl_to_utf8(tl_text(json_of(&entry)));
		TL_PUSH(CurrentMemoryContext, options->constants, constant);
	}
	return true;
}

static bool
set_formulas(TlFileOptions *options, const JsonbValue *value)
{
	int choice = choice_of(value, (const char *const[]){"error", "keep", "escape", NULL});

	options->formulas = Max(choice, 0);
	return choice >= 0;
}

static bool
set_source(TlFileOptions *options, const JsonbValue *value)
{
	if (value->type == jbvString)
		options->source = cstring_to_text_with_len(value->val.string.val, value->val.string.len);
	return value->type == jbvString;
}

static bool
set_value(TlFileOptions *options, const Key *key, const JsonbValue *value)
{
	if (key->is_given != NULL)
		*key->is_given = true;
	if (key->flag != NULL)
		return key->on != NULL ? set_switch(key->flag, value, key->off, key->on)
							   : set_boolean(key->flag, value);
	if (key->count != NULL)
		return set_count(key->count, value);
	if (key->character != NULL)
		return set_character(key->character, value);
	return key->words != NULL ? set_words(key->words, value) : key->set(options, value);
}

static void
check_key(const Key *keys, size_t count, TlText name, Scope scope)
{
	StringInfo valid = makeStringInfo();

	for (const Key *key = keys; key < keys + count; key++)
	{
		if ((key->scopes & scope) != scope)
			continue;
		if (tl_text_equal(name, tl_text(key->name)))
			return;
		appendStringInfo(valid, "%s\"%s\"", valid->len > 0 ? ", " : "", key->name);
	}
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("unknown option \"%s\"%s", tl_excerpt(name, SHOWN_BYTES),
				   scope == COLUMN    ? " in \"formats\""
				   : scope == WRITING ? " for writing"
									  : ""),
			errhint("Valid options are %s.", valid->data));
}

static void
check_booleans(const TlCsvWords booleans[2])
{
	for (size_t i = 0; i < booleans[true].count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		if (tl_csv_is_among(&booleans[false], booleans[true].items[i]))
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("options \"true\" and \"false\" have a word in common"));
	}
}

/* A null leaves the default, so that the options can be built from a row. */
static void
set_options(TlFileOptions *options, JsonbContainer *object, Scope scope)
{
	TlCsvFormat *format = &options->format;
	TlCsvDialect *dialect = &format->dialect;
	TlCsvStyle *style = &format->style;

	/* They are set in this order, so one may depend on those above it. */
	const Key keys[] = {
		{"encoding", WRITING, "the name of an encoding, such as \"WIN1252\"", .set = set_encoding},
		{"delimiter", WRITING, "one character other than a line end. A tab is \"\\t\"",
		 .set = set_delimiter},
		{"header", WRITING, "true or false", .flag = &format->has_header,
		 .is_given = &options->is_header_given},
		{"skip", WRITING, "a number of lines, such as 2", .count = &format->skip,
		 .is_given = &format->is_skip_given},
		{"footer", WRITING, "a number of records, such as 1", .count = &format->footer,
		 .is_given = &format->is_footer_given},
		{"quote", WRITING, "one character other than white space, or \"\" for none",
		 .character = &dialect->quote, .is_given = &format->is_quote_given},
		{"escape", WRITING, "one character other than white space, such as \"\\\\\"",
		 .character = &dialect->escape},
		{"trim", READING, "true or false", .flag = &dialect->trims},
		{"trailing_delimiters", READING,
		 "the number of empty fields that the rows have beyond the header, such as 1",
		 .set = set_trailing_delimiters, .is_given = &format->is_trailing_given},
		{"widths", WRITING,
		 "an array with the bytes of each field, such as [8, 30, 12], and 8 MB at most in all",
		 .set = set_widths},
		{"record_length", WRITING,
		 "\"widths\" too, and a number of bytes from their sum up to 8 MB",
		 .set = set_record_length},
		{"date_order", WRITING | COLUMN, "\"DMY\", \"MDY\" or \"YMD\"", .set = set_date_order},
		{"decimal", WRITING | COLUMN, "\".\" or \",\"", .set = set_decimal},
		{"first_year", WRITING | COLUMN, "a year from 1000 to 9900, such as 1930",
		 .set = set_first_year},
		{"nulls", WRITING | COLUMN, "an array of strings, such as [\"N/A\"]",
		 .words = &style->nulls},
		{"true", WRITING | COLUMN, "an array of strings, such as [\"ja\"]",
		 .words = &style->booleans[true]},
		{"false", WRITING | COLUMN, "an array of strings, such as [\"nein\"]",
		 .words = &style->booleans[false]},
		{"currencies", WRITING | COLUMN, "an array of strings, such as [\"$\", \"USD\"]",
		 .words = &style->currencies, .is_given = &style->are_currencies_given},
		{"formats", WRITING,
		 "an object from columns to their options, such as {\"lat\": {\"decimal\": \".\"}}",
		 .set = set_formats},
		{"columns", READING,
		 "an array of columns, or an object from the header's names to columns, with null to leave a field out",
		 .set = set_columns},
		{"constants", READING, "an object from columns to values, such as {\"feed\": \"acme\"}",
		 .set = set_constants},
		{"extra_columns", READING, "\"error\" or \"ignore\"",
		 .flag = &format->ignores_extra_columns, .off = "error", .on = "ignore"},
		{"missing_columns", READING, "\"default\" or \"error\"",
		 .flag = &options->needs_all_columns, .off = "default", .on = "error"},
		{"short_rows", READING, "\"reject\" or \"fill\"", .flag = &dialect->fills_short_rows,
		 .off = "reject", .on = "fill"},
		{"source", READING, "a string", .set = set_source},
		{"bom", WRITING, "true or false", .flag = &options->has_bom,
		 .is_given = &options->is_bom_given},
		{"line_end", WRITING, "\"LF\" or \"CRLF\"", .flag = &options->has_crlf, .off = "LF",
		 .on = "CRLF"},
		{"formulas", WRITING, "\"error\", \"keep\" or \"escape\"", .set = set_formulas}};
	JsonbValue name = {0};
	JsonbValue value;

	for (JsonbIterator *at = JsonbIteratorInit(object); next_entry(&at, &name, &value);)
		check_key(keys, lengthof(keys), bytes_of(&name), scope);
	for (const Key *key = keys; key < keys + lengthof(keys); key++)
		if (getKeyJsonValueFromContainer(object, key->name, (int) strlen(key->name), &value) !=
				NULL &&
			value.type != jbvNull && !set_value(options, key, &value))
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("invalid value for option \"%s\": %s", key->name,
						   tl_excerpt(tl_text(json_of(&value)), SHOWN_BYTES)),
					errhint("Give %s.", key->valid));
	check_booleans(style->booleans);
}

void
tl_file_set_keys(TlFileOptions *options, bool is_for_writing)
{
	if (!JB_ROOT_IS_OBJECT(options->json))
		ereport(
			ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("invalid value for options: %s",
				   tl_excerpt(tl_text(JsonbToCString(NULL, &options->json->root, 0)), SHOWN_BYTES)),
			errhint("Give a JSON object, such as '{\"delimiter\": \";\"}'."));
	set_options(options, &options->json->root, is_for_writing ? WRITING : READING);
}
