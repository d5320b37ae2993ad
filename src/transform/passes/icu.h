/* The passes that ICU's own transliterators run: in linear time, bounded, and cancellably. */
#ifndef TL_TRANSFORM_PASSES_ICU_H
#define TL_TRANSFORM_PASSES_ICU_H

#include "transform/model/job.h"
#include "transform/model/pass.h"

/* The kind is TL_PASS_ESCAPE, TL_PASS_UNESCAPE or TL_PASS_ICU. Returns NULL on error. */
TlPass *tl_icu_pass_open(TlArena *arena, TlPassKind kind, TlText id, TlError *error);

/* ICU sees no context around the text. */
bool tl_icu_pass_run(TlJob *job, const TlPass *pass, TlText text, TlBuffer *out);

#endif
