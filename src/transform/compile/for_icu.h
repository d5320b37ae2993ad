/* An id as passes that ICU runs, so that users can compare: translit.engine = icu. */
#ifndef TL_TRANSFORM_COMPILE_FOR_ICU_H
#define TL_TRANSFORM_COMPILE_FOR_ICU_H

#include "transform/compile/tree.h"

/* Returns NULL on error. */
TlPass *tl_compile_for_icu(const TlCompiler *compiler, TlText id);

#endif
