#include "clean/scripts.h"
#include "transform/model/script.h"

/* Words in these scripts have no spaces around them, or take Latin parts as a matter of course. */
static bool
mixes_freely(UScriptCode script)
{
	return uscript_breaksBetweenLetters(script) || script == USCRIPT_HANGUL;
}

/* Whether the last of these characters, and all back to one that has a script, are of one word. */
static bool
ends_inside_word(TlText text)
{
	for (const char *at = tl_text_end(text); at > text.bytes; tl_poll_at(at))
	{
		TlChar c = tl_utf8_previous(&at);
		uint32_t category = U_GET_GC_MASK(c);

		if (tl_script_of(c) != TL_NO_SCRIPT)
			return category & (U_GC_L_MASK | U_GC_M_MASK);
		if (!(category & (U_GC_L_MASK | U_GC_M_MASK | U_GC_CF_MASK)))
			break;
	}
	return false;
}

bool
tl_find_scripts(TlText text, void (*found)(void *state, UScriptCode script), void *state)
{
	UScriptCode current = TL_NO_SCRIPT;
	bool is_mixed = false;

	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll_at(at))
	{
		const char *start = at;
		TlChar c = tl_utf8_next(&at);
		UScriptCode script = tl_script_of(c);

		if (TL_LIKELY((script == current) | (script == TL_NO_SCRIPT)))
			continue;
		if (current != TL_NO_SCRIPT && !is_mixed)
			is_mixed = u_isalpha(c) && !mixes_freely(script) && !mixes_freely(current) &&
					   ends_inside_word(tl_text_between(text.bytes, start));
		found(state, script);
		current = script;
	}
	return is_mixed;
}
