/* The passes that need no context: they turn a range into its result. */
#ifndef TL_TRANSFORM_PASSES_CONVERT_H
#define TL_TRANSFORM_PASSES_CONVERT_H

#include "transform/model/job.h"
#include "transform/model/pass.h"

/* For normalizing, removing, changing case, and the passes that ICU runs. Appends. */
bool tl_convert(TlJob *job, const TlPass *pass, TlText text, TlBuffer *out);

#endif
