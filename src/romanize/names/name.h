/* A person's name in any script, spelled in Latin letters. */
#ifndef TL_NAMES_NAME_H
#define TL_NAMES_NAME_H

#include "romanize/names/catalog.h"

/*
 * Appends the spelling, which is ASCII but for the characters that have none. The buffer's arena
 * serves as scratch.
 */
bool tl_spell_name(TlNames *names, TlText text, TlLanguage language, TlNameStyle style,
				   TlBuffer *out, TlError *error);

#endif
