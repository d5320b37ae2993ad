/* Works out one transition of a machine, by feeding a symbol through the stages of its passes. */
#ifndef TL_TRANSFORM_FUSE_FUSER_H
#define TL_TRANSFORM_FUSE_FUSER_H

#include "transform/model/job.h"
#include "transform/model/pass.h"

/* A character of the range is its own symbol. One of the context has a flag added. */
#define TL_SYMBOL_BEHIND (1 << 21)
#define TL_SYMBOL_AHEAD (2 << 21)
#define TL_SYMBOL_UNKNOWN_BEHIND (3 << 21) /* there is text before the first symbol */
#define TL_SYMBOL_END (4 << 21)

#define TL_STATE_FINISHED 0
#define TL_STATE_FIRST 1 /* at the start of the text, in the mode in which no stage remembers */

typedef struct TlFuser TlFuser;

typedef struct TlStepResult
{
	TlOutcome outcome; /* TL_DONE, TL_RESTART or TL_CANNOT_FUSE */
	uint32_t state;    /* after TL_RESTART, the one in which to start over */
	TlText output;     /* valid until the next step */
} TlStepResult;

TlFuser *tl_fuser_create(TlArena *arena, TlPass *pass);
TlStepResult tl_fuser_step(TlFuser *fuser, TlJob *job, uint32_t state, uint32_t symbol);

size_t tl_fuser_state_count(const TlFuser *fuser);

/* Whether the second start would take many more states than the first. */
bool tl_fuser_is_costlier(const TlFuser *fuser, uint32_t start, uint32_t other_start);

/* Whether the text before the range matters from this state on. */
bool tl_fuser_looks_behind(const TlFuser *fuser, uint32_t state);

#endif
