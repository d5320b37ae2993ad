/* The Unicode script of characters and of stretches of text. */
#ifndef TL_TRANSFORM_MODEL_SCRIPT_H
#define TL_TRANSFORM_MODEL_SCRIPT_H

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "base/utf8.h"

/* For digits, punctuation and most marks, which belong to the scripts on both sides of them. */
#define TL_NO_SCRIPT USCRIPT_COMMON

/* A cache of ICU's answers. Each is stored plus one, so that 0 means not asked yet. */
extern uint16_t tl_scripts[TL_BMP_CHARS];

UScriptCode tl_look_up_script(TlChar c);

static inline UScriptCode
tl_script_of(TlChar c)
{
	return c < TL_BMP_CHARS && tl_scripts[c] != 0 ? (UScriptCode) (tl_scripts[c] - 1)
												  : tl_look_up_script(c);
}

static inline size_t
tl_script_count(void)
{
	return (size_t) u_getIntPropertyMaxValue(UCHAR_SCRIPT) + 1;
}

typedef struct TlScriptPair
{
	UScriptCode first;
	UScriptCode second;
} TlScriptPair;

/* The leading characters that have one of these scripts, or none. */
TlText tl_scripts_span(TlText text, TlScriptPair scripts);

static inline TlText
tl_script_span(TlText text, UScriptCode script)
{
	return tl_scripts_span(text, (TlScriptPair){script, script});
}

/* The trailing characters that have no script. */
TlText tl_scriptless_tail(TlText text);

/* The script of the first character that has one. */
static inline UScriptCode
tl_first_script(TlText text)
{
	UScriptCode script = text.length > 0 ? tl_script_of(tl_utf8_peek(text.bytes)) : TL_NO_SCRIPT;
	const char *letter =
		script == TL_NO_SCRIPT ? tl_text_end(tl_script_span(text, script)) : text.bytes;

	return letter < tl_text_end(text) ? tl_script_of(tl_utf8_peek(letter)) : TL_NO_SCRIPT;
}

#endif
