/* Applying one block of rules to a range. The interpreter and the stages both call this. */
#ifndef TL_TRANSFORM_PASSES_REWRITE_H
#define TL_TRANSFORM_PASSES_REWRITE_H

#include "transform/model/rule_set.h"
#include "transform/passes/tape.h"

/* Which ends of the tape are not the true ends of the text, because only part of it is there. */
typedef struct TlOpenEnds
{
	bool behind;
	bool range;
	bool ahead;
} TlOpenEnds;

/*
 * If open is NULL, the tape holds the whole text, and the outcome is TL_DONE or TL_FAILED.
 * Otherwise the text behind the cursor only stands in for the real one, and the work stops before
 * the first place that depends on what is missing.
 */
TlOutcome tl_rewrite(TlJob *job, const TlRuleSet *set, TlTape *tape, const TlOpenEnds *open);

#endif
