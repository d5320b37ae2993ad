/*
 * What a pass must remember of the text behind it. Two texts are in one class if no rule can tell
 * them apart, whatever comes after them. The first text seen of a class stands in for all of it.
 */
#ifndef TL_TRANSFORM_FUSE_HISTORY_H
#define TL_TRANSFORM_FUSE_HISTORY_H

#include "transform/model/job.h"
#include "transform/model/pass.h"

typedef struct TlHistory
{
	TlText text;
	bool is_open; /* unknown text comes before it */
} TlHistory;

/* The number of the history that knows nothing. It is the same for every pass. */
#define TL_FORGOTTEN 0

/* For all rules in or under the pass. NULL if a transform under it cannot be loaded. */
TlHistories *tl_histories_of(TlJob *job, TlPass *pass);

/* Saves the classes that there are now. */
void tl_histories_save(TlSnapshot *snapshot, TlSaved pass, TlHistories *histories);

/* The number of the history at the start of the text. */
uint16_t tl_history_at_start(const TlHistories *histories);

uint16_t tl_history_after(TlJob *job, TlHistories *histories, uint16_t number, TlText more);

/* The histories may be NULL for TL_FORGOTTEN. */
TlHistory tl_history_stand_in(const TlHistories *histories, uint16_t number);

#endif
