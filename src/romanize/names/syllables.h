/* Spelling Korean and Chinese names, in which a family name and a given name make one word. */
#ifndef TL_NAMES_SYLLABLES_H
#define TL_NAMES_SYLLABLES_H

#include "romanize/names/speller.h"

bool tl_spell_korean(TlNameWord *word);
bool tl_spell_chinese(TlNameWord *word);

/* Chinese as Taiwan and Hong Kong write it: Chan Tai-man. */
bool tl_spell_hyphenated(TlNameWord *word);

#endif
