/*
 * A job is the transformation of one value. It holds what all passes share meanwhile: the budget
 * of steps, the limit on the length of the text, and the error.
 */
#ifndef TL_TRANSFORM_MODEL_JOB_H
#define TL_TRANSFORM_MODEL_JOB_H

#include "base/buffer.h"
#include "base/error.h"
#include "transform/limits.h"

#define TL_STEPS_PER_POLL (1 << 14)

/* The most text that a pass may have before it while it is being fused. */
#define TL_MAX_LEAF_BYTES 512

typedef struct TlMachineCache TlMachineCache;
typedef struct TlPass TlPass;
typedef struct TlRegistry TlRegistry;
typedef struct TlSnapshot TlSnapshot;
typedef struct TlTape TlTape;

typedef struct TlJob
{
	/*
	 * Always tl_interpret(). Transforms nest: a rule may call &Upper($1), and Any-Latin runs a
	 * transform for each script. This callback is the only way back up to the interpreter.
	 */
	bool (*run_nested)(struct TlJob *job, TlPass *pass, TlTape *tape);

	TlRegistry *registry;
	TlMachineCache *machines; /* NULL to run pass by pass */
	TlArena *arena;           /* lasts no longer than the value */
	TlError *error;
	size_t max_bytes;    /* of the text, after any pass */
	uint64_t max_growth; /* the same, were there no limit on the size of any value */
	bool splits_pairs;   /* where ICU cuts a surrogate pair in two, so do we; see value.c */
	int64_t budget;      /* the steps left for tl_spend() */
	int64_t steps_until_poll;
} TlJob;

/* How far a pass got. All but TL_DONE and TL_FAILED arise only while fusing. */
typedef enum TlOutcome
{
	TL_DONE,
	TL_NEEDS_MORE,    /* the rest depends on text that has not come yet */
	TL_NEEDS_HISTORY, /* it depends on text that was forgotten */
	TL_RESTART,       /* the range must start over, with a stage that now remembers that text */
	TL_CANNOT_FUSE,
	TL_FULL, /* a table may not grow */
	TL_FAILED
} TlOutcome;

static inline uint64_t
tl_max_growth(TlText value)
{
	return TL_MAX((uint64_t) value.length * TL_MAX_GROWTH, TL_MIN_RESULT_LIMIT);
}

/* Counts work that is linear in the text, so that a cancel is noticed in time. */
static inline void
tl_tick(TlJob *job, uint64_t steps)
{
	if (TL_UNLIKELY((job->steps_until_poll -= (int64_t) steps) < 0))
	{
		job->steps_until_poll = TL_STEPS_PER_POLL;
		tl_poll();
	}
}

bool tl_over_budget(TlJob *job);

/*
 * Pays for work that may grow faster than the text. Once the budget is used up, this call and every
 * later one fail. A machine must never do such work in the interpreter's place, or the outcome for
 * a value would depend on what has been learned.
 */
static inline bool
tl_spend(TlJob *job, uint64_t steps)
{
	tl_tick(job, steps);
	return TL_LIKELY((job->budget -= (int64_t) steps) >= 0) || tl_over_budget(job);
}

bool tl_too_long(TlJob *job);

/* Fails if a text of this length is past the value's limit. */
static inline bool
tl_check_length(TlJob *job, size_t bytes)
{
	return TL_LIKELY(bytes <= job->max_bytes) || tl_too_long(job);
}

/* Whether the text is free of U+0000 and lone surrogates. Passes may exchange those. */
bool tl_is_storable(TlText text);

/* Reports a call to ICU that failed, which only a lack of memory or data should cause. */
bool tl_icu_failed(TlError *error, int status);

#endif
