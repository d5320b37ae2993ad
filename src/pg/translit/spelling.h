/*
 * The spelling of text in ASCII, and the arguments that steer it, for all functions that romanize.
 */
#ifndef TL_PG_TRANSLIT_SPELLING_H
#define TL_PG_TRANSLIT_SPELLING_H

#include "fmgr.h"

#include "romanize/language.h"

typedef enum TlOnUnknown
{
	TL_UNKNOWN_ESCAPE,
	TL_UNKNOWN_DROP,
	TL_UNKNOWN_NULL,
	TL_UNKNOWN_ERROR,
	TL_UNKNOWN_KEEP /* for text search; no argument chooses it */
} TlOnUnknown;

typedef struct TlSpelling
{
	TlLanguage language;
	TlOnUnknown on_unknown;
} TlSpelling;

/* A call's language argument, which may be NULL. */
TlLanguage tl_language_argument(FunctionCallInfo fcinfo, int argument);

/* From a call's language argument, and its last one, on_unknown, which must not be NULL. */
TlSpelling tl_spelling_arguments(FunctionCallInfo fcinfo, int language_argument);

/* With no language, a value that holds kana is Japanese throughout. */
void tl_spelling_detect_language(TlSpelling *spelling, TlText value);

/* Deals with the characters that have no spelling. False if the result is to be NULL. */
bool tl_settle_unknown(TlOnUnknown on_unknown, TlText *spelled);

/* From UTF-8 to ASCII, in the current memory context. False if the result is to be NULL. */
bool tl_romanize_text(const TlSpelling *spelling, TlText text, TlText *ascii);

#endif
