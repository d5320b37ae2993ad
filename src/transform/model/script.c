#include "transform/model/script.h"

uint16_t tl_scripts[TL_BMP_CHARS];

UScriptCode
tl_look_up_script(TlChar c)
{
	UErrorCode status = U_ZERO_ERROR;
	UScriptCode script = uscript_getScript(c, &status);

	if (script == USCRIPT_INHERITED)
		script = TL_NO_SCRIPT;
	if (c < TL_BMP_CHARS)
		tl_scripts[c] = (uint16_t) (script + 1);
	return script;
}

TlText
tl_scripts_span(TlText text, TlScriptPair scripts)
{
	bool takes_ascii = scripts.first == USCRIPT_LATIN || scripts.second == USCRIPT_LATIN;
	const char *end = text.bytes;

	for (const char *next = end; end < tl_text_end(text); end = next, tl_poll_at(end))
	{
		if (takes_ascii && (uint8_t) *end < 0x80)
		{
			next = text.bytes + tl_skip_ascii(text, (size_t) (end - text.bytes));
			continue;
		}

		UScriptCode found = tl_script_of(tl_utf8_next(&next));

		/* Without a branch, as spaces come when they will. */
		if ((found != scripts.first) & (found != scripts.second) & (found != TL_NO_SCRIPT))
			break;
	}
	return tl_text_between(text.bytes, end);
}

TlText
tl_scriptless_tail(TlText text)
{
	const char *start = tl_text_end(text);

	for (const char *before = start; start > text.bytes; start = before, tl_poll_at(start))
		if (tl_script_of(tl_utf8_previous(&before)) != TL_NO_SCRIPT)
			break;
	return tl_text_between(start, tl_text_end(text));
}
