/* The step Any-BreakInternal, with which Thai-Latin puts spaces between words. */
#ifndef TL_TRANSFORM_PASSES_WORD_BREAK_H
#define TL_TRANSFORM_PASSES_WORD_BREAK_H

#include <unicode/ubrk.h>

#include "transform/passes/tape.h"

/* The span with only the context that its breaks depend on. */
TlSpan tl_word_break_window(TlSpan span);

bool tl_break_words(TlJob *job, UBreakIterator *words, TlTape *tape);

#endif
