/* How unlike correct text a word is. */
#ifndef TL_CLEAN_ODDNESS_H
#define TL_CLEAN_ODDNESS_H

#include "base/utf8.h"

/* The number of the word's oddities. It takes the characters around the word, or spaces. */
size_t tl_count_oddities(TlChar previous, TlText word, TlChar next);

#endif
