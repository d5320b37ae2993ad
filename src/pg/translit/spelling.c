#include "postgres.h"

#include "miscadmin.h"

#include "pg/errors.h"
#include "pg/text.h"
#include "pg/translit/spelling.h"
#include "pg/translit/transforms.h"
#include "romanize/japanese.h"

#define LONGEST_ESCAPE sizeof("[U+10FFFF]")
#define REMEMBERED_TAGS 16
#define LONGEST_REMEMBERED_TAG 15

/* Parsing a tag costs more than romanizing a name, and a column of tags has few values. */
static TlLanguage
language_of(const text *argument)
{
	static struct
	{
		char tag[LONGEST_REMEMBERED_TAG];
		uint8 length;
		TlLanguage language;
	} known[REMEMBERED_TAGS];
	static size_t parsed;
	TlText tag = tl_text_bytes(argument);
	TlLanguage language;
	TlError error;

	for (size_t i = 0; i < Min(parsed, REMEMBERED_TAGS); i++)
		if (tl_text_equal(tag, (TlText){known[i].tag, known[i].length}))
			return known[i].language;

	if (!tl_language_parse(tl_to_utf8(tag), &language, &error))
		tl_raise(&error);
	if (tag.length <= LONGEST_REMEMBERED_TAG)
	{
		size_t slot = parsed++ % REMEMBERED_TAGS;

		memcpy(known[slot].tag, tag.bytes, tag.length);
		known[slot].length = (uint8) tag.length;
		known[slot].language = language;
	}
	return language;
}

TlLanguage
tl_language_argument(FunctionCallInfo fcinfo, int argument)
{
	return PG_ARGISNULL(argument) ? TL_UNDETERMINED_LANGUAGE
								  : language_of(PG_GETARG_TEXT_PP(argument));
}

TlSpelling
tl_spelling_arguments(FunctionCallInfo fcinfo, int language_argument)
{
	static const char *const choices[] = {
		[TL_UNKNOWN_ESCAPE] = "escape",
		[TL_UNKNOWN_DROP] = "drop",
		[TL_UNKNOWN_NULL] = "null",
		[TL_UNKNOWN_ERROR] = "error",
		NULL,
	};
	TlSpelling spelling = {.language = tl_language_argument(fcinfo, language_argument)};

	spelling.on_unknown = tl_choose("on_unknown", PG_GETARG_TEXT_PP(PG_NARGS() - 1), choices);
	return spelling;
}

void
tl_spelling_detect_language(TlSpelling *spelling, TlText value)
{
	if (spelling->language.kind == TL_NO_LANGUAGE && tl_holds_kana(value))
		spelling->language = (TlLanguage){TL_JAPANESE, "ja", .rules = TL_JAPANESE_RULES};
}

static TlText
kanji_as_kana(TlText text)
{
	TlBuffer kana = {.arena = CurrentMemoryContext};
	TlError error;

	if (!tl_read_kanji(tl_run_rule_file("kanji", text), &kana, &error))
		tl_raise(&error);
	return tl_buffer_text(&kana);
}

static bool
between_digits(TlText before, TlText after)
{
	return before.length > 0 && after.length > 0 && tl_is_ascii_digit(tl_text_end(before)[-1]) &&
		   tl_is_ascii_digit(after.bytes[0]);
}

/* Escapes, drops or refuses each character that is not ASCII. Dropping joins no two numbers. */
static TlText
without_unknown(TlText text, TlOnUnknown on_unknown)
{
	TlBuffer ascii = {.arena = CurrentMemoryContext};
	const char *end = tl_text_end(text);

	for (const char *at = text.bytes;;)
	{
		TlText spelled = {at, tl_ascii_prefix(tl_text_between(at, end))};

		tl_buffer_append(&ascii, spelled);
		at += spelled.length;
		if (at == end)
			return tl_buffer_text(&ascii);

		TlChar unknown = tl_utf8_next(&at);

		if (on_unknown == TL_UNKNOWN_ERROR)
			ereport(ERROR, errcode(ERRCODE_UNTRANSLATABLE_CHARACTER),
					errmsg("character U+%04X has no spelling in ASCII", unknown),
					errhint("Set on_unknown to \"escape\", \"drop\" or \"null\" to go on."));
		if (on_unknown == TL_UNKNOWN_ESCAPE)
			ascii.length += snprintf(tl_buffer_reserve(&ascii, LONGEST_ESCAPE), LONGEST_ESCAPE,
									 "[U+%04X]", unknown);
		else if (between_digits(tl_buffer_text(&ascii), tl_text_between(at, end)))
			tl_buffer_append_char(&ascii, ' ');
		CHECK_FOR_INTERRUPTS();
	}
}

bool
tl_settle_unknown(TlOnUnknown on_unknown, TlText *spelled)
{
	if (tl_ascii_prefix(*spelled) == spelled->length || on_unknown == TL_UNKNOWN_KEEP)
		return true;
	if (on_unknown == TL_UNKNOWN_NULL)
		return false;
	*spelled = without_unknown(*spelled, on_unknown);
	return true;
}

bool
tl_romanize_text(const TlSpelling *spelling, TlText text, TlText *ascii)
{
	if (spelling->language.kind == TL_JAPANESE)
		*ascii = tl_run_rule_file("after_kanji", kanji_as_kana(text));
	else
		*ascii = tl_run_rule_file(spelling->language.rules, text);
	return tl_settle_unknown(spelling->on_unknown, ascii);
}
