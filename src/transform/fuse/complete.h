/* A machine's rows for a snapshot: what it has learned, and what other text is likely to need. */
#ifndef TL_TRANSFORM_FUSE_COMPLETE_H
#define TL_TRANSFORM_FUSE_COMPLETE_H

#include "transform/fuse/fuser.h"

/* Freezes the fuser's table, and makes its rows. */
void tl_complete_table(TlJob *job, TlFuser *fuser);

#endif
