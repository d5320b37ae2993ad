/* Text that a transform cannot change, told from its characters alone. */
#ifndef TL_TRANSFORM_RUN_INERT_H
#define TL_TRANSFORM_RUN_INERT_H

#include "transform/fuse/cache.h"

/* True only if the bytes are well-formed and their own result. They must not be cut short. */
bool tl_is_inert(TlMachineCache *cache, TlPass *root, TlText bytes);

#endif
