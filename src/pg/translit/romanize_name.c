/* romanize_name(). */
#include "postgres.h"

#include "utils/memutils.h"

#include "pg/errors.h"
#include "pg/text.h"
#include "pg/translit/romanize_name.h"
#include "pg/translit/spelling.h"
#include "pg/translit/transforms.h"
#include "pg/upgrade/guard.h"
#include "romanize/names/name.h"

PG_FUNCTION_INFO_V1(tl_romanize_name);

static TlText
spell(TlText utf8, TlLanguage language, TlNameStyle style)
{
	static TlNames *names;
	TlBuffer out = {.arena = CurrentMemoryContext};
	TlError error;

	if (unlikely(names == NULL))
		names = tl_names_create(tl_engine(), TopMemoryContext, CurrentMemoryContext);
	if (!tl_spell_name(names, utf8, language, style, &out, &error))
		tl_raise(&error);
	return tl_buffer_text(&out);
}

TlText
tl_usual_name(TlText utf8, TlLanguage language)
{
	return tl_ascii_prefix(utf8) == utf8.length ? utf8 : spell(utf8, language, TL_NAME_USUAL);
}

Datum
tl_romanize_name(PG_FUNCTION_ARGS)
{
	static const char *const styles[] = {
		[TL_NAME_USUAL] = "usual", [TL_NAME_PASSPORT] = "passport", NULL};

	if (PG_ARGISNULL(0) || PG_ARGISNULL(2) || PG_ARGISNULL(3))
		PG_RETURN_NULL();

	tl_check_version(TL_FAMILY_NAMES);

	TlSpelling spelling = tl_spelling_arguments(fcinfo, 1);
	TlNameStyle style = tl_choose("style", PG_GETARG_TEXT_PP(2), styles);
	text *string = PG_GETARG_TEXT_PP(0);
	TlText value = tl_text_bytes(string);

	if (style == TL_NAME_USUAL && tl_ascii_prefix(value) == value.length)
		PG_RETURN_TEXT_P(string);

	TlText spelled = spell(tl_to_utf8(value), spelling.language, style);
	TlText ascii = spelled;

	if (!tl_settle_unknown(spelling.on_unknown, &ascii))
		PG_RETURN_NULL();

	/* A word that was dropped has left its spaces behind. */
	if (style == TL_NAME_PASSPORT && ascii.length < spelled.length)
		ascii = spell(ascii, spelling.language, style);
	PG_RETURN_TEXT_P(tl_from_utf8(ascii));
}
