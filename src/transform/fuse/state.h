/* What a chain of stages holds between two feeds, as bytes that compare equal if it is the same. */
#ifndef TL_TRANSFORM_FUSE_STATE_H
#define TL_TRANSFORM_FUSE_STATE_H

#include "transform/fuse/stage.h"

/* Appends it. Returns false on error. */
bool tl_state_save(TlStream *stream, TlStage *stage, TlBuffer *state);

/* Returns where the saved bytes end. */
const char *tl_state_load(TlStage *stage, const char *state);

#endif
