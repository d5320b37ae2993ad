/* Matching a pattern forwards or backwards. Quantifiers are greedy and never give back. */
#ifndef TL_TRANSFORM_PASSES_PATTERN_H
#define TL_TRANSFORM_PASSES_PATTERN_H

#include "transform/passes/tape.h"

typedef struct TlPlace
{
	const char *at;

	/*
	 * Backwards only. ICU stands on the first half of a surrogate pair, unless it has just matched
	 * literal text. No match depends on this, but a segment may then split the pair.
	 */
	bool after_literal;
} TlPlace;

/* What a pair of parentheses matched. */
typedef struct TlSegment
{
	TlPlace start;
	TlPlace end;
} TlSegment;

typedef struct TlMatchState
{
	TlJob *job;
	TlSegment *segments; /* by number; NULL if they are of no interest */
	TlTape *tape;        /* that holds the text, if any does */
	bool is_costly;      /* each step is paid for, and the match fails once the budget is used up */
	bool backwards;
	const char *edge;
	bool saw_edge; /* the result depends on there being no text beyond it */
} TlMatchState;

/* Moves the place over the match. After a mismatch it is anywhere. */
bool tl_pattern_match(TlMatchState *match, TlPattern pattern, TlPlace *place);

static inline bool
tl_match_at_edge(TlMatchState *match, TlPlace place)
{
	match->saw_edge |= place.at == match->edge;
	return place.at == match->edge;
}

#endif
