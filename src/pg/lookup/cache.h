/* Objects that several holders share, and bounded caches of them. */
#ifndef TL_PG_LOOKUP_CACHE_H
#define TL_PG_LOOKUP_CACHE_H

#include "base/utf8.h"

typedef struct TlCacheKey
{
	int64 scope;
	uint32 kind;
	TlText bytes;
} TlCacheKey;

/*
 * The first member of a shared object, which lives in its own arena until the last holder lets go.
 * Until it is first held it belongs to the current memory context, so an error frees it.
 */
typedef struct TlShared
{
	MemoryContext arena;
	int holders;
	TlCacheKey key;
} TlShared;

/* Starts as {.parent = ..., .budget = ...}. It lets go of everything when its parent goes. */
typedef struct TlSharedCache
{
	MemoryContext parent;
	Size budget;
	Size bytes;
	struct shared_hash *table;
} TlSharedCache;

static inline bool
tl_cache_key_equal(TlCacheKey a, TlCacheKey b)
{
	return a.scope == b.scope && a.kind == b.kind && tl_text_equal(a.bytes, b.bytes);
}

/* A zeroed object of that size, with a copy of the key. The name must be a string constant. */
void *tl_shared_create(Size size, const char *name, TlCacheKey key);

/* Makes *holder hold the object instead of what it held. Either may be NULL. */
void tl_shared_assign(TlShared **holder, TlShared *object);

/* Lets go of what *holder holds when the context goes. */
void tl_shared_release_with(MemoryContext context, TlShared **holder);

void *tl_shared_cache_find(const TlSharedCache *cache, TlCacheKey key);

/*
 * Adds an object that the caller holds, in place of any with the same key. A cache that is already
 * over its budget starts afresh, so the newest object always stays.
 */
void tl_shared_cache_put(TlSharedCache *cache, TlShared *object, Size bytes);

void tl_shared_cache_clear(TlSharedCache *cache);

#endif
