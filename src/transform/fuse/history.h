/*
 * What a pass must remember of the text behind it. Two texts are in one class if no rule can tell
 * them apart, whatever comes after them. The first text seen of a class stands in for all of it.
 */
#ifndef TL_TRANSFORM_FUSE_HISTORY_H
#define TL_TRANSFORM_FUSE_HISTORY_H

#include "transform/model/job.h"
#include "transform/model/pass.h"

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
TlHistories *tl_histories_create(TlJob *job, TlArena *parent, TlPass *pass);

/* The number of a history with more text added. Meaningless if the job is exhausted afterwards. */
uint16_t tl_history_after(TlJob *job, TlHistories *histories, TlHistory history, TlText more);

/* The histories may be NULL for TL_FORGOTTEN. */
TlHistory tl_history_stand_in(const TlHistories *histories, uint32_t number);

#endif
