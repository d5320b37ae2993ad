#include "transform/fuse/machine_pool.h"

#define REFUSED_BYTES_PER_VALUE 32

/* A transform that came too late for a machine of its own should not wait long. */
#define SHUT_OUT_FACTOR 32

void
tl_machine_pool_renew(TlMachinePool *pool)
{
	if (pool->arena != NULL)
		tl_arena_destroy(pool->arena);
	*pool = (TlMachinePool){.parent = pool->parent, .epoch = pool->epoch + 1};
	pool->arena = tl_arena_create(pool->parent, "translit machines");
}

void
tl_machine_pool_note_refusal(TlMachinePool *pool, size_t bytes, bool had_machine)
{
	pool->refused_bytes += (bytes + REFUSED_BYTES_PER_VALUE) * (had_machine ? 1 : SHUT_OUT_FACTOR);
}
