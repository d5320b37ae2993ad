/*
 * A leaf of the tree of passes, as a lazy DFA of its own. Text goes in a character at a time, and
 * what no later text can change comes out. With the rules "ch > X; c > k;", the leaf holds a "c"
 * back until it sees what follows.
 *
 * All machines that contain the pass share its leaf. So a machine that learns a transition mostly
 * finds each pass's part of it in a table, and does not match any rule.
 */
#ifndef TL_TRANSFORM_FUSE_LEAF_H
#define TL_TRANSFORM_FUSE_LEAF_H

#include "transform/fuse/history.h"
#include "transform/fuse/table.h"
#include "transform/passes/tape.h"

#define TL_MAX_HELD_BYTES 128

/* What a leaf's state starts with. Then come the input held back and the context seen after it. */
typedef struct TlLeafHeader
{
	uint16_t memory; /* for rules, the number of a history; for a normalizer, see leaf.c */
	uint16_t held_bytes;
} TlLeafHeader;

struct TlLeaf
{
	TlTable table;
	TlPass *pass;
	TlHistories *histories; /* of rules */
	TlTape tape;
	char input[TL_MAX_HELD_BYTES + TL_UTF8_MAX_BYTES]; /* what a state holds, and a symbol */
	TlState at_start; /* where a range starts if no text comes before it; else TL_STATE_FIRST */
};

TlLeaf *tl_leaf_of(TlJob *job, TlPass *pass);

TlMove tl_leaf_learn(TlJob *job, TlLeaf *leaf, TlState state, TlSymbol symbol);

/*
 * The outcome is TL_DONE, TL_NEEDS_HISTORY, TL_CANNOT_FUSE or TL_FULL. After the range, the leaf
 * writes nothing until it has seen enough context to reach TL_STATE_FINISHED.
 */
static TL_ALWAYS_INLINE TlMove
tl_leaf_step(TlJob *job, TlLeaf *leaf, TlState state, TlSymbol symbol)
{
	const TlTransition *transition = tl_transition_find(leaf->table.hash, state, symbol);

	return TL_LIKELY(transition != NULL)
			   ? tl_table_move(&leaf->table, transition->to, &transition->output)
			   : tl_leaf_learn(job, leaf, state, symbol);
}

static inline TlText
tl_leaf_held_input(const TlLeaf *leaf, TlState state)
{
	TlText bytes = tl_state_bytes(&leaf->table, state);

	return (TlText){bytes.bytes + sizeof(TlLeafHeader), bytes.length - sizeof(TlLeafHeader)};
}

#endif
