/* Spelling a word that is one part of a name, as in Arabic, Hebrew or Russian. */
#ifndef TL_NAMES_AFFIXES_H
#define TL_NAMES_AFFIXES_H

#include "romanize/names/speller.h"

/* The speller must have a list. */
bool tl_spell_with_affixes(TlNameWord *word);

#endif
