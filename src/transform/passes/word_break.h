/* The step Any-BreakInternal, with which Thai-Latin puts spaces between words. */
#ifndef TL_TRANSFORM_PASSES_WORD_BREAK_H
#define TL_TRANSFORM_PASSES_WORD_BREAK_H

#include <unicode/ubrk.h>

#include "transform/passes/tape.h"

bool tl_break_words(TlJob *job, UBreakIterator *words, TlTape *tape);

#endif
