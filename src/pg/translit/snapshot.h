/* The engine's snapshot, which tools/lib/precompute.mk makes and puts into the library. */
#ifndef TL_PG_TRANSLIT_SNAPSHOT_H
#define TL_PG_TRANSLIT_SNAPSHOT_H

#include "base/utf8.h"

/* Empty in a build with PRECOMPUTE=no. */
TlText tl_built_snapshot(void);

#endif
