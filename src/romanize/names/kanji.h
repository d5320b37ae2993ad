/* Spelling Japanese names. */
#ifndef TL_NAMES_KANJI_H
#define TL_NAMES_KANJI_H

#include "romanize/names/speller.h"

/* These read a name kanji by kanji. */
typedef struct TlKanjiRules
{
	TlNameRules family;
	TlNameRules given;
} TlKanjiRules;

/* The word must have been through kanji.rules. */
bool tl_spell_japanese(TlNameWord *word, TlKanjiRules *rules);

/* For a word too long to be a name: reads it as romanize() does, and adds capitals. */
bool tl_spell_japanese_text(TlNameRules *rules, TlText text, TlBuffer *out, TlError *error);

#endif
