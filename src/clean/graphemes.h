/* Where text can be cut without splitting what a reader sees as one character (UAX #29). */
#ifndef TL_CLEAN_GRAPHEMES_H
#define TL_CLEAN_GRAPHEMES_H

#include "base/error.h"
#include "base/utf8.h"

/*
 * Moves an offset back to the nearest boundary, if it is not at one. It may stop short of that once
 * it is at or before the least offset that is of interest. Fails only if ICU does.
 */
bool tl_grapheme_floor(TlText text, size_t least, size_t *offset, TlError *error);

#endif
