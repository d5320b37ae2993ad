/*
 * A stage is a pass as a stream: text goes in a little at a time, and what no later text can change
 * comes out. With the rules "ch > X; c > k;", a stage holds a "c" back until it sees what follows.
 * Between two feeds a stage holds only a few bytes, and those of all stages are a machine's state.
 *
 * Remembering the text behind multiplies the states, so a stage remembers at one of three levels:
 *
 * 1. At first it forgets, between feeds, all that it has written.
 * 2. It remembers, except while it is holding input back or is inside a filter's run.
 * 3. It always remembers.
 *
 * The levels of all stages are the machine's mode. When a decision needs text that was forgotten,
 * one stage goes up a level, and the range starts over in the new mode.
 */
#ifndef TL_TRANSFORM_FUSE_STAGE_H
#define TL_TRANSFORM_FUSE_STAGE_H

#include "transform/fuse/history.h"
#include "transform/passes/tape.h"

typedef struct TlStage TlStage;

typedef enum TlPhase
{
	TL_OUTSIDE_RUN,
	TL_INSIDE_RUN,
	TL_ENDING_RUN
} TlPhase;

/* Stages come in chains: a sequence of passes, flattened. Each is fed at most once for a symbol. */
struct TlStage
{
	TlPass *pass;
	TlStage *next;
	TlStage *body;         /* of a filter, once a character has reached it */
	uint64_t remember_bit; /* its bits in the mode, for levels 2 and 3; 0 until first needed */
	uint64_t always_bit;
	TlHistories *histories; /* built when first needed */
	TlBuffer out;
	TlBuffer context; /* the text behind a run of a filter, or after the range of rules */

	/* The state. The text behind is what the stage was opened or loaded with, then its output. */
	TlBuffer held; /* input that is not settled yet */
	TlHistory behind;
	TlText written;
	TlPhase phase;
	int last_class; /* for a normalizer at level 1, the combining class of its last output */
};

/* What the stages of one machine share. */
typedef struct TlStream
{
	TlJob *job;
	TlArena *arena;
	uint64_t mode;   /* the remember_bit and always_bit of the stages that are at those levels */
	uint64_t costly; /* the bits that multiply the states: of normalizers, and for level 3 */
	unsigned bit_count;
	TlStage *first_to_forget; /* the innermost at level 2 that lacked history in this feed */
	TlTape tape;
} TlStream;

/* The end of a range, and as much of the text after it as has come. */
typedef struct TlEnding
{
	TlText following;
	const struct TlEnding *outer; /* which has the text after that */
	bool is_complete;             /* only in the outermost */
} TlEnding;

/* A chain of stages, which is NULL for no passes. */
TlStage *tl_stage_create(TlStream *stream, TlPass *pass);

/* Starts a range. The text must last until the state is saved. */
void tl_stage_open(TlStage *stage, TlHistory behind);

/*
 * Takes more of the range, and replaces the text with what is now settled. Returns TL_DONE once
 * the range is finished, and before that TL_NEEDS_MORE: more input, or more of what follows.
 */
TlOutcome tl_stage_feed(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending);

static inline void
tl_stage_reset(TlStage *stage, TlHistory behind, int last_class)
{
	stage->held.length = 0;
	stage->behind = behind;
	stage->written = tl_text("");
	stage->phase = TL_OUTSIDE_RUN;
	stage->last_class = last_class;
}

static inline bool
tl_stage_remembers(const TlStage *stage, uint64_t mode)
{
	return (mode & stage->remember_bit) != 0;
}

#endif
