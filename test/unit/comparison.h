/* One transform in the engine, with fusing on and off, against the same in ICU. */
#ifndef TEST_COMPARISON_H
#define TEST_COMPARISON_H

#include <unicode/utrans.h>

#include "host.h"
#include "transform/engine.h"

typedef struct Comparison
{
	TlSourceKind kind;
	TlText source;
	UTransliterator *icu;          /* NULL if ICU refuses the source */
	bool is_accepted;              /* by the engine */
	TlError error;                 /* if not */
	size_t paths[TL_PATH_ICU + 1]; /* how the values went with fusing on */
} Comparison;

TlEngine *shared_engine(void);

/* TEST_EFFORT from the environment: 1 for the quick slice, 100 for the full comparison. */
size_t test_effort(void);

/* NULL if ICU refuses the source. */
UTransliterator *open_in_icu(TlSourceKind kind, TlText source);

Comparison comparison_open(TlSourceKind kind, TlText source);
void comparison_close(Comparison *comparison);

/* Valid until another is opened. */
TlTransform *comparison_transform(const Comparison *comparison);

/* Ends the program unless the engine gives ICU's result, or refuses where ICU has none to give. */
void compare(Comparison *comparison, TlText text);

/* For a fuzzer: the first line of any bytes is the source, the rest the text. */
void compare_fuzzed(TlSourceKind kind, TlText input);

#endif
