/* An id as passes that ICU runs: for comparison, and for rule data that we cannot read. */
#ifndef TL_TRANSFORM_COMPILE_HANDOVER_H
#define TL_TRANSFORM_COMPILE_HANDOVER_H

#include "transform/compile/tree.h"

/* Returns NULL on error. */
TlPass *tl_compile_for_icu(const TlCompiler *compiler, TlText id);

#endif
