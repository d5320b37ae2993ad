/* The error for a transform that does not exist. */
#ifndef TL_TRANSFORM_COMPILE_SUGGEST_H
#define TL_TRANSFORM_COMPILE_SUGGEST_H

#include "transform/compile/registry.h"

/* The hint has the nearest ids. */
void tl_fail_unknown_name(TlRegistry *registry, TlName name, TlError *error);

#endif
