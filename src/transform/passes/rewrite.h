/* Applying one block of rules to a range. The runner and the fuser share this one definition. */
#ifndef TL_TRANSFORM_PASSES_REWRITE_H
#define TL_TRANSFORM_PASSES_REWRITE_H

#include "transform/model/rule_set.h"
#include "transform/passes/tape.h"

/* Which ends of the tape are not the true ends of the text, because only part of it is there. */
typedef struct TlHorizon
{
	bool open_behind;
	bool open_range;
	bool open_ahead;
} TlHorizon;

/*
 * With no horizon the tape holds the whole text, and the outcome is TL_DONE or TL_FAILED. With
 * one, the text behind the cursor only stands in for the real one, and the work stops before the
 * first place that depends on what is missing.
 */
TlOutcome tl_rewrite(TlRun *run, const TlRuleSet *set, TlTape *tape, const TlHorizon *horizon);

#endif
