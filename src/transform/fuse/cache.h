/*
 * The memory of all that the engine learns, under one budget. As in RE2, a full cache is emptied
 * and learned again, and a new epoch begins. Each pass points to what was learned for it.
 */
#ifndef TL_TRANSFORM_FUSE_CACHE_H
#define TL_TRANSFORM_FUSE_CACHE_H

#include "transform/model/job.h"
#include "transform/model/pass.h"

/* Starts as {.parent = ..., .snapshot = ..., .is_due = true}. */
struct TlMachineCache
{
	TlArena *parent;
	TlSnapshot *snapshot; /* from which each epoch starts */
	bool is_making_snapshot;
	TlArena *arena; /* of this epoch */
	uint64_t epoch;
	bool is_due; /* to be emptied. Machines learn nothing more until it is. */
	size_t additions;
	size_t refused_bytes;
	bool has_overflowed;   /* in some earlier epoch */
	uint64_t routed_texts; /* the clock of run/route.c */
};

void tl_cache_empty(TlMachineCache *cache);

/* Call it before running a machine, when no other is at work. */
static inline void
tl_cache_prepare(TlMachineCache *cache)
{
	if (TL_UNLIKELY(cache->is_due))
		tl_cache_empty(cache);
}

static inline TlLearned *
tl_learned(const TlMachineCache *cache, TlPass *pass)
{
	if (TL_UNLIKELY(pass->learned.epoch != cache->epoch))
		pass->learned = (TlLearned){.epoch = cache->epoch};
	return &pass->learned;
}

/* Call it after a large allocation. */
void tl_cache_measure(TlMachineCache *cache);

/* Call it after a small one, such as a transition. */
void tl_cache_note_addition(TlMachineCache *cache);

/* Call it when a machine has refused this much text because it may not grow. */
void tl_cache_note_refusal(TlMachineCache *cache, size_t bytes);

#endif
