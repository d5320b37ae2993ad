/* How unlike correct text a word is. */
#ifndef TL_CLEAN_ODDNESS_H
#define TL_CLEAN_ODDNESS_H

#include "base/utf8.h"

/* The text is one word, and not empty. The characters around it are spaces if there are none. */
size_t tl_count_oddities(TlChar previous, TlText text, TlChar next);

#endif
