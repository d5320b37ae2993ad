/* The passes that need no context: they turn a range into its result. */
#ifndef TL_TRANSFORM_PASSES_CONVERT_H
#define TL_TRANSFORM_PASSES_CONVERT_H

#include "transform/model/pass.h"
#include "transform/budget.h"

/* For normalizing, removing, changing case, and the passes that ICU runs. Appends. */
bool tl_convert(TlRun *run, const TlPass *pass, TlText text, TlBuffer *out);

#endif
