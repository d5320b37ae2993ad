#include "transform/fuse/cache.h"

#define REFUSED_BYTES_PER_VALUE 32

/* A transform that found the cache full has no machine at all, so it brings the reset sooner. */
#define SHUT_OUT_FACTOR 32

void
tl_machine_cache_reset(TlMachineCache *cache)
{
	if (cache->arena != NULL)
		tl_arena_destroy(cache->arena);
	*cache = (TlMachineCache){.parent = cache->parent, .epoch = cache->epoch + 1};
	cache->arena = tl_arena_create(cache->parent, "translit machines");
}

void
tl_machine_cache_note_refusal(TlMachineCache *cache, size_t bytes, bool had_machine)
{
	cache->refused_bytes += (bytes + REFUSED_BYTES_PER_VALUE) * (had_machine ? 1 : SHUT_OUT_FACTOR);
}
