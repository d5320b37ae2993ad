/* What must hold of mending any text. The unit test and the fuzzer share it. */
#ifndef TEST_MOJIBAKE_CHECK_H
#define TEST_MOJIBAKE_CHECK_H

#include "base/utf8.h"

/* The twelve common pages, of which the usual six come first. */
#define MISREADING_COUNT 12
#define USUAL_MISREADING_COUNT 6

/* Any bytes as they are read in one of the code pages, in UTF-8. */
TlText misread(TlText bytes, unsigned page, TlArena *arena);

/* Both take well-formed UTF-8. The first returns it mended with no page named. */
TlText check_mojibake(TlText text, TlArena *arena);
void check_named_page(TlText text, unsigned page, TlArena *arena);

#endif
