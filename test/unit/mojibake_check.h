/* What must hold of tl_fix_mojibake() on any text. The unit test and the fuzzer share it. */
#ifndef TEST_MOJIBAKE_CHECK_H
#define TEST_MOJIBAKE_CHECK_H

#include "base/utf8.h"

#define MISREADING_COUNT 6

/* Any bytes as they are read in one of the code pages, in UTF-8. */
TlText misread(TlText bytes, unsigned page, TlArena *arena);

/* Takes well-formed UTF-8, and returns it mended. */
TlText check_mojibake(TlText text, TlArena *arena);

#endif
