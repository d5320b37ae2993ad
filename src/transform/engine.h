/* The engine's interface: open a transform from an id or from rules, and run it on UTF-8. */
#ifndef TL_TRANSFORM_ENGINE_H
#define TL_TRANSFORM_ENGINE_H

#include "base/buffer.h"
#include "base/error.h"
#include "transform/source.h"

/* Scratch arenas should be short-lived: they take what an error leaves behind. */
TlEngine *tl_engine_create(TlArena *parent, TlArena *scratch);

/* The same, but it starts from a snapshot (precompute.h), if the running ICU made that. */
TlEngine *tl_engine_resume(TlArena *parent, TlArena *scratch, TlText snapshot_bytes);

/* Fusing is on at first. It never changes a result. */
void tl_engine_set_fusing(TlEngine *engine, bool fusing);

/* The listed ids in no order, with *position starting at 0. NULL at the end. */
const char *tl_engine_next_id(const TlEngine *engine, size_t *position);

/* Opening a transform may empty the cache, which then starts a new epoch. */
uint64_t tl_engine_epoch(const TlEngine *engine);

/*
 * A rule file lasts as long as the engine. Any other is cached, and valid for the epoch that the
 * call leaves. NULL on error.
 */
TlTransform *tl_transform_open(TlEngine *engine, TlSourceKind kind, TlText source, TlArena *scratch,
							   TlError *error);

TlText tl_transform_source(const TlTransform *transform);

/* Appends the result. The buffer's arena serves as scratch. */
TlPath tl_transform_run(TlTransform *transform, TlText text, TlBuffer *out, TlError *error);

/* The same for bytes that nobody has checked. That is faster than checking them first. */
TlPath tl_transform_run_unchecked(TlTransform *transform, TlText bytes, TlBuffer *out,
								  TlError *error);

#endif
