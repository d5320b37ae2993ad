/* The passes that ICU defines in code instead of rules. */
#ifndef TL_TRANSFORM_COMPILE_ALGORITHM_H
#define TL_TRANSFORM_COMPILE_ALGORITHM_H

#include "transform/compile/registry.h"

/* For a TL_ENTRY_ALGORITHM. Returns NULL on error. */
TlPass *tl_algorithm_open(TlArena *arena, const TlEntry *entry, TlError *error);

#endif
