/* ICU has no limits, so watching it at work shows whether one of ours was really met. */
#ifndef TEST_RUNAWAY_H
#define TEST_RUNAWAY_H

#include <unicode/utrans.h>

#include "base/utf8.h"

/* Whether ICU makes the text longer than so many bytes or, if loops count, goes round in one. */
bool icu_runs_away(const UTransliterator *icu, TlText text, size_t most_bytes, bool loops_count);

#endif
