#include "transform/fuse/cache.h"

#define CACHE_BYTES (21 << 20)
#define ADDITIONS_PER_MEASUREMENT 256

/* A full machine may be full of data that no longer comes. After this much, it starts afresh. */
#define REFUSED_BYTES_PER_EPOCH (32 << 20)

void
tl_cache_empty(TlMachineCache *cache)
{
	if (cache->arena != NULL)
		tl_arena_destroy(cache->arena);
	*cache = (TlMachineCache){.parent = cache->parent,
							  .snapshot = cache->snapshot,
							  .epoch = cache->epoch + 1,
							  .is_due = true,
							  .has_overflowed = cache->epoch > 0};
	cache->arena = tl_arena_create(cache->parent, "translit machines");
	cache->is_due = false;
}

void
tl_cache_measure(TlMachineCache *cache)
{
	cache->is_due |= tl_arena_bytes(cache->arena) > CACHE_BYTES;
}

void
tl_cache_note_addition(TlMachineCache *cache)
{
	if (++cache->additions % ADDITIONS_PER_MEASUREMENT == 0)
		tl_cache_measure(cache);
}

void
tl_cache_note_refusal(TlMachineCache *cache, size_t bytes)
{
	cache->refused_bytes += bytes;
	cache->is_due |= cache->refused_bytes > REFUSED_BYTES_PER_EPOCH;
}
