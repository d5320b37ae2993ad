/* What all passes share while one value is transformed: its limits and its error. */
#ifndef TL_TRANSFORM_BUDGET_H
#define TL_TRANSFORM_BUDGET_H

#include "base/buffer.h"
#include "base/error.h"

#define TL_TANK_STEPS (1 << 14)

typedef struct TlMachinePool TlMachinePool;
typedef struct TlRegistry TlRegistry;

typedef struct TlRun
{
	TlRegistry *registry;
	TlMachinePool *machines; /* NULL to run pass by pass */
	bool met_full_machine;
	TlArena *arena; /* lasts no longer than the value */
	TlError *error;
	size_t max_bytes; /* of the text, after any pass */

	/* Steps are paid from the tank; refilling it from the reserve also polls for a cancel. */
	int64_t tank;
	int64_t reserve;

	/* Apart from those, so that whether a value fits its budget does not depend on earlier ones. */
	int64_t learning_steps;
} TlRun;

/* How far a pass got. All but TL_DONE and TL_FAILED arise only while fusing. */
typedef enum TlOutcome
{
	TL_DONE,
	TL_NEEDS_MORE,    /* the rest depends on text that has not come yet */
	TL_NEEDS_HISTORY, /* it depends on text that was forgotten */
	TL_WOKE,          /* a stage will remember that text if the value starts over */
	TL_CANNOT_FUSE,
	TL_FAILED
} TlOutcome;

bool tl_refill(TlRun *run);

/* Fails, for good, once the value's budget of steps is used up. */
static inline bool
tl_spend(TlRun *run, size_t steps)
{
	return TL_LIKELY((run->tank -= (int64_t) steps) >= 0) || tl_refill(run);
}

static inline bool
tl_is_exhausted(const TlRun *run)
{
	return run->tank < 0;
}

bool tl_too_long(TlRun *run);

/* Fails if a text of this length is past the value's limit. */
static inline bool
tl_check_length(TlRun *run, size_t bytes)
{
	return TL_LIKELY(bytes <= run->max_bytes) || tl_too_long(run);
}

/* Whether the text is free of U+0000 and lone surrogates, which only a result must be. */
bool tl_is_storable(TlText text);

/* Reports a call to ICU that failed, which only a lack of memory or data should cause. */
bool tl_icu_failed(TlError *error, int status);

#endif
