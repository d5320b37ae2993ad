/* What a chain of stages holds between two feeds, as bytes that are equal if it is the same. */
#ifndef TL_TRANSFORM_FUSE_STATE_H
#define TL_TRANSFORM_FUSE_STATE_H

#include "transform/fuse/stage.h"

/* Appends it. Returns false if a filter holds too much, or its body cannot be loaded. */
bool tl_state_save(TlStream *stream, TlStage *stage, TlBuffer *state);

/* Returns where the saved bytes end. */
const char *tl_state_load(TlStage *stage, const char *state);

#endif
