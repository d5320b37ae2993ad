/* The scripts that a text is written in. */
#ifndef TL_CLEAN_SCRIPTS_H
#define TL_CLEAN_SCRIPTS_H

#include <unicode/uscript.h>

#include "base/utf8.h"

/* Calls found() at least once for each script. Returns whether a word mixes scripts. */
bool tl_find_scripts(TlText text, void (*found)(void *state, UScriptCode script), void *state);

#endif
