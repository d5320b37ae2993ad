/*
 * The memory budget of all machines.
 *
 * Passes that each hold back a little input multiply each other's states, so a machine may never
 * be complete. At its limit it keeps the transitions that it learned first, which are likely the
 * frequent ones, and refuses a text that needs another. The interpreter then tries the parts of
 * its tree, so the cache keeps room for their small machines. After many refusals, all machines
 * are dropped and a new epoch begins.
 */
#ifndef TL_TRANSFORM_FUSE_CACHE_H
#define TL_TRANSFORM_FUSE_CACHE_H

#include "transform/model/job.h"

#define TL_LARGE_MACHINE_BYTES (3 << 20)
#define TL_SMALL_MACHINE_BYTES (96 << 10)
#define TL_CACHE_BYTES_FOR_LARGE (10 << 20)
#define TL_MACHINE_CACHE_BYTES (14 << 20)

/* After this much refused text, learning afresh costs less than the refusals have. */
#define TL_REFUSED_BYTES_PER_EPOCH (8 << 20)

/* Starts as {.parent = ...}. */
struct TlMachineCache
{
	TlArena *parent;
	TlArena *arena; /* of this epoch */
	uint64_t epoch;
	size_t bytes;
	size_t refused_bytes;
};

/* Drops all machines. */
void tl_machine_cache_reset(TlMachineCache *cache);

/* Call it before each value, when no machine is at work. */
static inline void
tl_machine_cache_prepare(TlMachineCache *cache)
{
	if (TL_UNLIKELY(cache->arena == NULL || cache->refused_bytes >= TL_REFUSED_BYTES_PER_EPOCH))
		tl_machine_cache_reset(cache);
}

static inline bool
tl_machine_cache_is_full(const TlMachineCache *cache)
{
	return cache->bytes >= TL_MACHINE_CACHE_BYTES;
}

/* Call it after a value that met a full machine. */
void tl_machine_cache_note_refusal(TlMachineCache *cache, size_t bytes, bool had_machine);

#endif
