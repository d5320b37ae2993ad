/* One transform in the engine, with fusing on and off, against the same in ICU. */
#ifndef TEST_COMPARISON_H
#define TEST_COMPARISON_H

#include <unicode/utrans.h>

#include "host.h"
#include "transform/engine.h"

#define PAIR 0x1F600
#define PAIR_STAND_IN 0x263A

typedef struct Comparison
{
	TlSourceKind kind;
	TlText source;
	UTransliterator *icu;          /* NULL if ICU refuses the source */
	bool hides_pairs;              /* ICU gets PAIR_STAND_IN, which it cannot split */
	bool is_accepted;              /* by the engine */
	TlError error;                 /* if not */
	size_t paths[TL_PATH_ICU + 1]; /* how the values went with fusing on */
} Comparison;

TlEngine *shared_engine(void);

/* TEST_EFFORT from the environment: 1 for the quick slice, 100 for the full comparison. */
size_t test_effort(void);

/* A copy of the text with one character in place of another. */
TlText with_substitute(TlArena *arena, TlText text, TlChar from, TlChar to);

/* NULL if ICU refuses the source. */
UTransliterator *open_in_icu(TlSourceKind kind, TlText source);

Comparison comparison_open(TlSourceKind kind, TlText source);
void comparison_close(Comparison *comparison);

/* Valid until another is opened. */
TlTransform *comparison_transform(const Comparison *comparison);

/* Ends the program unless the engine gives ICU's result, where ICU has one that text can store. */
void compare(Comparison *comparison, TlText text);

/* For a fuzzer: the first line of any bytes is the source, the rest the text. */
void compare_fuzzed(TlSourceKind kind, TlText input);

#endif
