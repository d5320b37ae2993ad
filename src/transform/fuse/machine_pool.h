/*
 * The memory of all machines.
 *
 * Passes that each hold back a little multiply each other's states, so a machine may never be
 * complete. At its limit it keeps what it has learned first, which is what comes most often, and
 * refuses the rest. Room is left in the pool for the small machines that then take over.
 */
#ifndef TL_TRANSFORM_FUSE_MACHINE_POOL_H
#define TL_TRANSFORM_FUSE_MACHINE_POOL_H

#include "transform/budget.h"

#define TL_LARGE_MACHINE_BYTES (3 << 20)
#define TL_SMALL_MACHINE_BYTES (96 << 10)
#define TL_POOL_BYTES_FOR_LARGE (10 << 20)
#define TL_POOL_BYTES (14 << 20)

/* By then the data may have changed, and learning afresh costs less than the refusals did. */
#define TL_REFUSED_BYTES_PER_EPOCH (8 << 20)

/* Starts as {.parent = ...}. */
struct TlMachinePool
{
	TlArena *parent;
	TlArena *arena; /* of this epoch */
	uint64_t epoch;
	size_t bytes;
	size_t refused_bytes;
};

/* Drops all machines. */
void tl_machine_pool_renew(TlMachinePool *pool);

/* Call it before each value, when no machine is at work. */
static inline void
tl_machine_pool_prepare(TlMachinePool *pool)
{
	if (TL_UNLIKELY(pool->arena == NULL || pool->refused_bytes >= TL_REFUSED_BYTES_PER_EPOCH))
		tl_machine_pool_renew(pool);
}

static inline bool
tl_machine_pool_is_full(const TlMachinePool *pool)
{
	return pool->bytes >= TL_POOL_BYTES;
}

/* Call it after a value that met a full machine. */
void tl_machine_pool_note_refusal(TlMachinePool *pool, size_t bytes, bool had_machine);

#endif
