/* A machine's hash table: from a state and a symbol to the output and the next state. */
#ifndef TL_TRANSFORM_FUSE_TRANSITIONS_H
#define TL_TRANSFORM_FUSE_TRANSITIONS_H

#include "base/host.h"

#define TL_INLINE_BYTES 7

/* What a transition has in place of the length of its output, when it is not that simple. */
enum
{
	TL_LONG_OUTPUT = TL_INLINE_BYTES + 1,
	TL_ENTRY_RESTART,
	TL_ENTRY_REFUSE
};

/* States are stored scrambled, which spreads them over the table at no cost to a lookup. */
typedef struct TlTransition
{
	uint32_t symbol;
	uint16_t from; /* 0 in an empty slot */
	uint16_t to;
	char output[TL_INLINE_BYTES]; /* or the number of a long one */
	uint8_t length;
} TlTransition;

typedef struct TlTransitions
{
	TlTransition *slots;
	uint32_t mask;
	uint32_t count;
} TlTransitions;

/* The two factors are inverses modulo 2^16. */
static inline uint16_t
tl_scramble(uint32_t state)
{
	return (uint16_t) (state * 0x9E37);
}

static inline uint16_t
tl_unscramble(uint32_t state)
{
	return (uint16_t) (state * 0x7787);
}

/* The letters of an alphabet lie side by side for each state, so they share cache lines. */
static inline uint32_t
tl_home_slot(TlTransitions table, uint32_t state, uint32_t symbol)
{
	return (symbol + state) & table.mask;
}

/* The transition, or the empty slot where it belongs. */
static inline TlTransition *
tl_transition_find(TlTransitions table, uint32_t state, uint32_t symbol)
{
	TlTransition *slots = table.slots;
	uint32_t at = tl_home_slot(table, state, symbol);

	while (TL_UNLIKELY(slots[at].symbol != symbol || slots[at].from != state) &&
		   slots[at].from != 0)
		at = (at + ((symbol + state * 77) * 0x9E3779B1 >> 15 | 1)) & table.mask;
	return slots + at;
}

TlTransitions tl_transitions_create(TlArena *arena);

void tl_transition_add(TlArena *arena, TlTransitions *table, TlTransition transition);

/* Spends some memory on a small table that is much used, so that it has hardly any collisions. */
void tl_transitions_spread(TlArena *arena, TlTransitions *table);

#endif
