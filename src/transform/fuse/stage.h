/*
 * A pass as a stream: text goes in a little at a time, and what no later text can change comes
 * out. Between two feeds a stage holds only a few bytes, which make up a machine's state.
 *
 * A stage starts asleep: between feeds it forgets what it has written. That keeps the states few.
 * If it then needs what it forgot, it wakes, and the value starts over. Awake, it still forgets
 * while it holds input back or is inside a run; if that proves wrong too, it becomes alert.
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

/* Stages come in chains: a sequence of passes, flattened. Each is fed at most once in a move. */
struct TlStage
{
	TlPass *pass;
	TlStage *next;
	TlStage *body;      /* of a filter, once a character has reached it */
	uint64_t awake_bit; /* each is 0 until it is first needed */
	uint64_t alert_bit;
	TlHistories *histories; /* built when first needed */
	TlBuffer out;
	TlBuffer context; /* the text behind a run of a filter, or after the range of rules */

	/* The state. The text behind is what the stage was opened or loaded with, then its output. */
	TlBuffer held; /* input that is not settled yet */
	TlHistory behind;
	TlText written;
	TlPhase phase;
	int last_class; /* for a normalizer asleep, the combining class that its output ends with */
};

/* What the stages of one machine share. */
typedef struct TlStream
{
	TlRun *run;
	TlArena *arena;
	uint64_t awake;  /* a bit for each stage that is awake, and one if it is alert */
	uint64_t costly; /* the bits that multiply the states: of normalizers, and for being alert */
	unsigned bit_count;
	TlStage *not_alert;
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
tl_stage_is_awake(const TlStage *stage, uint64_t awake)
{
	return (awake & stage->awake_bit) != 0;
}

#endif
