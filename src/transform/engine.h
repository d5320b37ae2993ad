/* The engine's interface: open a transform from an id or from rules, and run it on UTF-8. */
#ifndef TL_TRANSFORM_ENGINE_H
#define TL_TRANSFORM_ENGINE_H

#include "base/buffer.h"
#include "base/error.h"
#include "transform/source.h"

/* How a value was transformed, from the fastest way to the slowest. */
typedef enum TlPath
{
	TL_PATH_FAILED,
	TL_PATH_ILL_FORMED,  /* not at all, and with no TlError: the bytes are not UTF-8 */
	TL_PATH_UNCHANGED,   /* nothing was appended: the text is its own result */
	TL_PATH_FUSED,       /* by one machine */
	TL_PATH_INTERPRETED, /* by the interpreter, with machines for the parts */
	TL_PATH_ICU
} TlPath;

/* Scratch arenas should be short-lived: they take what an error leaves behind. */
TlEngine *tl_engine_create(TlArena *parent, TlArena *scratch);

/* Fusing is on at first. It never changes a result. */
void tl_engine_set_fusing(TlEngine *engine, bool fusing);

/* The listed ids in no order, with *position starting at 0. NULL at the end. */
const char *tl_engine_next_id(const TlEngine *engine, size_t *position);

/* Opening a transform may empty the cache, which then starts a new epoch. */
uint64_t tl_engine_epoch(const TlEngine *engine);

/* Cached, and valid for the epoch that the call leaves. NULL on error. */
TlTransform *tl_transform_open(TlEngine *engine, TlSourceKind kind, TlText source, TlArena *scratch,
							   TlError *error);

TlText tl_transform_source(const TlTransform *transform);

/* Appends the result. The buffer's arena serves as scratch. */
TlPath tl_transform_run(TlTransform *transform, TlText text, TlBuffer *out, TlError *error);

/* The same for bytes that nobody has checked. That is faster than checking them first. */
TlPath tl_transform_run_unchecked(TlTransform *transform, TlText bytes, TlBuffer *out,
								  TlError *error);

#endif
