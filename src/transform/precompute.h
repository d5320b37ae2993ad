/* Making a snapshot, for the build and for tests. model/snapshot.h says what that is. */
#ifndef TL_TRANSFORM_PRECOMPUTE_H
#define TL_TRANSFORM_PRECOMPUTE_H

#include "transform/engine.h"

/* From now on the engine learns all that it meets, however little text each transition has. */
void tl_engine_begin_snapshot(TlEngine *engine);

/*
 * The transforms that are open, and all that the engine has learned for them. The engine must have
 * started from no snapshot, and is of no use afterwards. Empty on error.
 */
TlText tl_engine_snapshot(TlEngine *engine, TlArena *arena, TlError *error);

#endif
