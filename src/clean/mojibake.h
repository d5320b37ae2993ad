/* Undoing the damage to UTF-8 that was read in a code page of one byte a character. */
#ifndef TL_CLEAN_MOJIBAKE_H
#define TL_CLEAN_MOJIBAKE_H

#include "base/buffer.h"
#include "base/error.h"

/* The result is the text itself if there is nothing to mend. Fails only if ICU lacks a page. */
bool tl_fix_mojibake(TlText text, TlArena *arena, TlText *mended, TlError *error);

#endif
