/* Works out one transition of a machine, by feeding a symbol through the stages of its passes. */
#ifndef TL_TRANSFORM_FUSE_FUSER_H
#define TL_TRANSFORM_FUSE_FUSER_H

#include "transform/model/pass.h"
#include "transform/budget.h"

/* A character of the range is its own symbol. One of the context has a flag added. */
#define TL_SYMBOL_BEHIND (1 << 21)
#define TL_SYMBOL_AHEAD (2 << 21)
#define TL_SYMBOL_UNKNOWN_BEHIND (3 << 21) /* there is text before the first symbol */
#define TL_SYMBOL_END (4 << 21)

#define TL_STATE_FINISHED 0
#define TL_STATE_FIRST 1 /* at the start of the text, with every stage asleep */

typedef struct TlFuser TlFuser;

typedef struct TlMove
{
	TlOutcome outcome; /* TL_DONE, TL_WOKE or TL_CANNOT_FUSE */
	uint32_t state;    /* after TL_WOKE, the one in which to start over */
	TlText output;     /* valid until the next move */
} TlMove;

TlFuser *tl_fuser_create(TlArena *arena, TlPass *pass);
TlMove tl_fuser_move(TlFuser *fuser, TlRun *run, uint32_t state, uint32_t symbol);

size_t tl_fuser_state_count(const TlFuser *fuser);

/* Whether the second start would take many more states than the first. */
bool tl_fuser_is_costlier(const TlFuser *fuser, uint32_t start, uint32_t other_start);

/* Whether the text before the range matters from this state on. */
bool tl_fuser_looks_behind(const TlFuser *fuser, uint32_t state);

#endif
