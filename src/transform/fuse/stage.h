/*
 * The stages of a machine are its passes, joined as streams. A sequence becomes a chain, a filter
 * or a switch a stage that feeds other stages, and any other pass a stage that steps its leaf.
 * Between two symbols a stage holds only a few bytes, and those of all are the machine's state.
 *
 * Whatever a stage remembers multiplies the states, so two kinds start out forgetful:
 *
 * - A normalizer is flushed after each feed, so it holds nothing back (see leaf.c). At the next
 *   level it is flushed only of letters that are costly to hold, and at the last level never.
 * - A filter keeps no history for its body. At the next level it keeps one outside its runs, and
 *   at the last level inside them too.
 *
 * The levels of all stages are the machine's mode. When a decision needs text that was forgotten,
 * one stage goes up a level, and the range starts over in the new mode.
 */
#ifndef TL_TRANSFORM_FUSE_STAGE_H
#define TL_TRANSFORM_FUSE_STAGE_H

#include "transform/fuse/leaf.h"
#include "transform/fuse/switch.h"

typedef struct TlStage TlStage;

typedef enum TlPhase
{
	TL_OUTSIDE_RUN,
	TL_INSIDE_RUN,
	TL_ENDING_RUN
} TlPhase;

struct TlStage
{
	TlPassKind kind;
	TlState state; /* of the leaf */
	TlStage *next;
	TlLeaf *leaf;
	TlPass *pass;
	TlBuffer out;

	/* Its bits in the mode, for the second and third level. Each is 0 until it is first needed. */
	uint64_t remember_bit;
	uint64_t always_bit;

	union
	{
		struct
		{
			TlStage *body;          /* once a character has reached it */
			TlHistories *histories; /* once it remembers */
			TlPhase phase;
			TlBuffer held; /* what follows a run that has not finished */

			/* Its out starts with the text behind, and that with the stand-in for this history. */
			uint16_t history;
			bool is_at_start; /* instead: nothing comes before out */
			size_t stand_in_bytes;
		} filter;
		struct
		{
			TlStage **filters;
			TlSwitchIndex *index;
			uint64_t busy; /* the filters that remember or hold something. The others are reset. */
		} choice;
	};
};

/* What the stages of one machine share. */
typedef struct TlStream
{
	TlJob *job;
	uint64_t mode;   /* the bits of the stages that are above the first level */
	uint64_t costly; /* the bits that multiply the states most: of normalizers and third levels */
	unsigned bit_count;
	TlStage *first_to_forget; /* the innermost filter at the second level that lacked history */
	size_t widest;            /* the most that any stage has ever written for one symbol */
} TlStream;

/* The end of a range, and as much of the text after it as has come. */
typedef struct TlEnding
{
	TlText following;
	const struct TlEnding *outer; /* which has the text after that */
	bool is_complete;             /* only in the outermost */
} TlEnding;

/* A chain of stages, which is NULL for no passes. */
TlStage *tl_stages_create(TlJob *job, TlPass *pass);

/* Writes the stages' bits to a snapshot, or reads them into a new chain for the same pass. */
void tl_stages_transfer(TlRecord *record, TlStage *stage);

/* Starts a range, at the start of the text or after unknown text. */
void tl_stages_open(TlStage *stage, bool is_at_start);

/* Shows them more of the text before the range. */
TlOutcome tl_stages_see(TlStream *stream, TlStage *stage, TlText behind);

/*
 * Takes more of the range, and replaces the text with what is now settled. Returns TL_DONE once
 * the range is finished, and before that TL_NEEDS_MORE: more input, or more of what follows.
 */
TlOutcome tl_stages_feed(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending);

static inline bool
tl_stage_remembers(const TlStream *stream, const TlStage *stage)
{
	return (stream->mode & stage->remember_bit) != 0;
}

static inline void
tl_filter_reset(TlStage *stage)
{
	stage->out.length = stage->filter.held.length = stage->filter.stand_in_bytes = 0;
	stage->filter.phase = TL_OUTSIDE_RUN;
	stage->filter.history = TL_FORGOTTEN;
	stage->filter.is_at_start = false;
}

#endif
