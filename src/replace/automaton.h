/* Finds, for each position of a text, the keys that start there. */
#ifndef TL_REPLACE_AUTOMATON_H
#define TL_REPLACE_AUTOMATON_H

#include "replace/pairs.h"

#define TL_NO_CANDIDATE 0

typedef struct TlAutomaton TlAutomaton;

/* A position, and the longest key that starts there. */
typedef struct TlFind
{
	uint32_t start;
	uint32_t candidate;
} TlFind;

/*
 * The keys must be UTF-8 and not empty. With whole_words, a key is left out where a longer
 * candidate shows that a word character follows it.
 */
TlAutomaton *tl_automaton_create(TlArena *arena, const TlPairs *pairs, bool whole_words);

/* The memory that it may come to hold. */
size_t tl_automaton_bytes(const TlAutomaton *automaton);

/* The finds that start in [from, to), last first. They are valid until the next scan. */
const TlFind *tl_automaton_scan(TlAutomaton *automaton, TlText text, size_t from, size_t to,
								size_t *count);

/* Returns the candidate's pair and steps to the next shorter candidate, or TL_NO_CANDIDATE. */
TlPair tl_automaton_next(const TlAutomaton *automaton, uint32_t *candidate);

#endif
