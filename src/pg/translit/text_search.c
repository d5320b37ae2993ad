/* The text search template "translit". Its dictionaries hand a changed word on to the next. */
#include "postgres.h"

#include "commands/defrem.h"
#include "tsearch/ts_public.h"
#include "utils/builtins.h"

#include <unicode/uchar.h>

#include "pg/encoding/database.h"
#include "pg/errors.h"
#include "pg/text.h"
#include "pg/translit/name_matching.h"
#include "pg/translit/spelling.h"
#include "pg/translit/transforms.h"
#include "pg/upgrade/guard.h"

PG_FUNCTION_INFO_V1(tl_dictionary_init);
PG_FUNCTION_INFO_V1(tl_dictionary_lexize);

typedef enum Mode
{
	MODE_BASE_CHARS,
	MODE_ROMANIZE,
	MODE_NAME_KEY
} Mode;

typedef struct Dictionary
{
	Mode mode;
	TlLanguage language;
} Dictionary;

typedef struct Options
{
	const char *mode;
	const char *language;
} Options;

static Options
read_options(List *given)
{
	Options options = {0};
	ListCell *cell;

	foreach (cell, given)
	{
		DefElem *option = lfirst_node(DefElem, cell);
		const char **value = strcmp(option->defname, "mode") == 0       ? &options.mode
							 : strcmp(option->defname, "language") == 0 ? &options.language
																		: NULL;

		if (value == NULL)
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("unrecognized dictionary option \"%s\"", option->defname),
					errhint("Valid options are \"mode\" and \"language\"."));
		if (*value != NULL)
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("dictionary option \"%s\" is given twice", option->defname));
		*value = defGetString(option);
	}
	return options;
}

Datum
tl_dictionary_init(PG_FUNCTION_ARGS)
{
	/* The upgrade guard finds a dictionary's family by the function that its mode names. */
	static const char *const modes[] = {
		[MODE_BASE_CHARS] = "base_chars",
		[MODE_ROMANIZE] = "romanize",
		[MODE_NAME_KEY] = "name_key",
		NULL,
	};
	Options options = read_options((List *) PG_GETARG_POINTER(0));
	Dictionary *dictionary = palloc(sizeof(*dictionary));
	TlError error;

	if (options.mode == NULL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("dictionary option \"mode\" is missing"),
				errhint("Valid values are \"base_chars\", \"romanize\", \"name_key\"."));
	*dictionary = (Dictionary){tl_choose("mode", cstring_to_text(options.mode), modes),
							   TL_UNDETERMINED_LANGUAGE};
	if (options.language == NULL)
		PG_RETURN_POINTER(dictionary);

	if (dictionary->mode == MODE_BASE_CHARS)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("mode \"base_chars\" takes no option \"language\""),
				errhint("A language applies to the modes \"romanize\" and \"name_key\"."));
	if (!tl_language_parse(tl_to_utf8(tl_text(options.language)), &dictionary->language, &error))
		tl_raise(&error);
	PG_RETURN_POINTER(dictionary);
}

static TlText
filtered(const Dictionary *dictionary, TlText word)
{
	TlSpelling spelling = {.language = dictionary->language, .on_unknown = TL_UNKNOWN_KEEP};

	switch (dictionary->mode)
	{
		case MODE_BASE_CHARS:
			tl_check_version(TL_FAMILY_SEARCH);
			return tl_run_rule_file("search", word);
		case MODE_ROMANIZE:
			tl_check_version(TL_FAMILY_ROMANIZE);
			if (tl_ascii_prefix(word) == word.length)
				return word;
			tl_spelling_detect_language(&spelling, word);
			tl_romanize_text(&spelling, word, &word);
			return word;
		case MODE_NAME_KEY:
			tl_check_version(TL_FAMILY_NAMES);
			return tl_key_of_name(word, dictionary->language);
	}
	pg_unreachable();
}

/* The parser cuts a query at an apostrophe or a hyphen, so "Xi'an" as a lexeme would match none. */
static bool
would_split(TlChar c, TlText word)
{
	if (c == '\'' || c == '-')
		return memchr(word.bytes, c, word.length) == NULL;
	return c == ' ' || ((c < ' ' || c > '~') && u_isUWhiteSpace(c));
}

/* Takes out white space, and what the spelling of a word has added to it. Numbers stay apart. */
static TlText
as_one_word(TlText spelled, TlText word)
{
	TlBuffer joined = {.arena = CurrentMemoryContext};
	TlChar previous = 0;
	bool has_gap = false;

	for (const char *at = spelled.bytes; at < tl_text_end(spelled);)
	{
		TlChar c = tl_utf8_next(&at);

		tl_poll_at(at);
		if (would_split(c, word))
		{
			has_gap = true;
			continue;
		}
		if (has_gap && u_isdigit(previous) && u_isdigit(c))
			tl_buffer_append_char(&joined, '_');
		tl_buffer_append_char(&joined, c);
		previous = c;
		has_gap = false;
	}
	return tl_buffer_text(&joined);
}

/*
 * NULL passes the word on as it is. So goes a word whose lexeme would be empty, too long, or beyond
 * the database's encoding, as the Greek base character of the micro sign is beyond LATIN1.
 */
Datum
tl_dictionary_lexize(PG_FUNCTION_ARGS)
{
	const Dictionary *dictionary = (Dictionary *) PG_GETARG_POINTER(0);
	TlText token = {PG_GETARG_POINTER(1), PG_GETARG_INT32(2)};
	TlText word = tl_to_utf8(token);

	/* The parser passes on no such word, but ts_lexize() does. */
	if (token.length >= MAXSTRLEN)
		PG_RETURN_POINTER(NULL);

	TlText lexeme = as_one_word(filtered(dictionary, word), word);

	if (lexeme.length == 0 || tl_text_equal(lexeme, word) || !tl_database_can_hold(lexeme))
		PG_RETURN_POINTER(NULL);
	lexeme = tl_in_server_encoding(lexeme);
	if (lexeme.length >= MAXSTRLEN)
		PG_RETURN_POINTER(NULL);

	TSLexeme *result = palloc0(2 * sizeof(TSLexeme));

	result->lexeme = pnstrdup(lexeme.bytes, lexeme.length);
	result->flags = TSL_FILTER;
	PG_RETURN_POINTER(result);
}
