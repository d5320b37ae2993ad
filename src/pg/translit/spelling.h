/* The spelling of text in ASCII, as romanize() and fit_encoding() share it. */
#ifndef TL_PG_TRANSLIT_SPELLING_H
#define TL_PG_TRANSLIT_SPELLING_H

#include "fmgr.h"

#include "romanize/language.h"

typedef enum TlOnUnknown
{
	TL_UNKNOWN_ESCAPE,
	TL_UNKNOWN_DROP,
	TL_UNKNOWN_NULL,
	TL_UNKNOWN_ERROR
} TlOnUnknown;

typedef struct TlRomanizer
{
	TlLanguage language;
	TlOnUnknown on_unknown;
} TlRomanizer;

/* From a call's language argument, and on_unknown after it, which must not be NULL. */
TlRomanizer tl_romanizer(FunctionCallInfo fcinfo, int language_argument);

/* With no language, a value that holds kana is Japanese throughout. */
void tl_romanizer_see_value(TlRomanizer *romanizer, TlText value);

/* From UTF-8 to ASCII, in the current memory context. False if the result is to be NULL. */
bool tl_romanize_text(const TlRomanizer *romanizer, TlText text, TlText *ascii);

#endif
