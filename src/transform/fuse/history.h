/*
 * What a pass must remember of the text behind it. Two texts are alike if no rule could tell them
 * apart, whatever comes after them; the first text of each kind stands in for all.
 */
#ifndef TL_TRANSFORM_FUSE_HISTORY_H
#define TL_TRANSFORM_FUSE_HISTORY_H

#include "transform/model/pass.h"
#include "transform/budget.h"

typedef struct TlHistories TlHistories;

typedef struct TlHistory
{
	TlText text;
	bool is_open; /* unknown text comes before it */
} TlHistory;

/* The number of the history that knows nothing. It is the same for every pass. */
#define TL_FORGOTTEN 0
#define TL_UNKNOWN_HISTORY ((TlHistory){{"", 0}, true})

/* For all rules in or under the pass. Returns NULL on error. */
TlHistories *tl_histories_create(TlRun *run, TlArena *parent, TlPass *pass);

/* The number of a history with more text added. Meaningless if the run is exhausted afterwards. */
uint16_t tl_history_after(TlRun *run, TlHistories *histories, TlHistory history, TlText more);

/* The histories may be NULL for TL_FORGOTTEN. */
TlHistory tl_history_stand_in(const TlHistories *histories, uint32_t number);

#endif
