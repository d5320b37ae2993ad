/*
 * A job is the transformation of one value. It holds what all passes share meanwhile: the budget
 * of steps, the limit on the length of the text, and the error.
 */
#ifndef TL_TRANSFORM_MODEL_JOB_H
#define TL_TRANSFORM_MODEL_JOB_H

#include "base/buffer.h"
#include "base/error.h"

#define TL_STEPS_PER_POLL (1 << 14)

typedef struct TlMachineCache TlMachineCache;
typedef struct TlPass TlPass;
typedef struct TlRegistry TlRegistry;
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
	bool met_full_machine;
	TlArena *arena; /* lasts no longer than the value */
	TlError *error;
	size_t max_bytes;  /* of the text, after any pass */
	bool splits_pairs; /* where ICU cuts a surrogate pair in two, so do we; see value.c */

	/* The budget is the sum of these. It is split so that one test also times the poll for a
	 * cancel. */
	int64_t steps_until_poll;
	int64_t steps_after_poll;

	/* Learning has its own budget, since how much is left to learn depends on earlier values. */
	int64_t learning_steps;
} TlJob;

/* How far a pass got. All but TL_DONE and TL_FAILED arise only while fusing. */
typedef enum TlOutcome
{
	TL_DONE,
	TL_NEEDS_MORE,    /* the rest depends on text that has not come yet */
	TL_NEEDS_HISTORY, /* it depends on text that was forgotten */
	TL_RESTART,       /* the range must start over, with a stage that now remembers that text */
	TL_CANNOT_FUSE,
	TL_FAILED
} TlOutcome;

/* The slow half of tl_spend(). */
bool tl_poll_budget(TlJob *job);

/* Pays for work. Once the budget is used up, this call and every later one fail. */
static inline bool
tl_spend(TlJob *job, size_t steps)
{
	return TL_LIKELY((job->steps_until_poll -= (int64_t) steps) >= 0) || tl_poll_budget(job);
}

static inline bool
tl_is_exhausted(const TlJob *job)
{
	return job->steps_until_poll < 0;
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
