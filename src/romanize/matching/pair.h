/* A part of one name beside a part of another. */
#ifndef TL_MATCHING_PAIR_H
#define TL_MATCHING_PAIR_H

#include "romanize/matching/likeness.h"
#include "romanize/matching/parts.h"

/* This bounds the search. A name's shortest parts beyond so many are run together. */
#define TL_MOST_COMPARED_PARTS 16

/* An initial or a short form waits until the words that are more alike than this have paired. */
#define TL_LEAST_AGREEMENT 0.6

/* A word that need not be there pairs only with one that is this like it. */
#define TL_LEAST_OPTIONAL_LIKENESS 0.85

/* The likeness of parts that plainly differ, such as two numbers. */
#define TL_CONTRADICTION 0.3

/* A bit for each part of a name. */
typedef uint32_t TlPartSet;

/* One of the two names. */
typedef struct TlSide
{
	const TlNamePart *parts;
	size_t count;
	TlPartSet taken;
} TlSide;

/* A part of each side, and later those that have joined them. */
typedef struct TlPair
{
	size_t at[2];
	uint32_t distance; /* 0 unless both are words */
	double likeness;
	double rank; /* the highest is taken first, and one of 0 never */
} TlPair;

static inline bool
tl_is_taken(const TlSide *side, size_t at)
{
	return side->taken >> at & 1;
}

static inline void
tl_take_part(TlSide *side, size_t at)
{
	side->taken |= (TlPartSet) 1 << at;
}

static inline bool
tl_is_word(const TlNamePart *part)
{
	return part->role != TL_ROLE_INITIAL && part->role != TL_ROLE_NUMBER;
}

static inline bool
tl_is_filler(const TlNamePart *part)
{
	return part->role == TL_ROLE_TITLE || part->role == TL_ROLE_PARTICLE;
}

/* Such a part contradicts nothing. */
static inline bool
tl_is_optional(const TlNamePart *part)
{
	return tl_is_filler(part) || part->role == TL_ROLE_DOUBTFUL;
}

/* The caller fills in `at`. */
TlPair tl_pair_of(const TlComparison *comparison, const TlNamePart *a, const TlNamePart *b);

/* Settles the likeness of two words that have been paired, and perhaps joined by more. */
void tl_reconsider_pair(const TlComparison *comparison, const TlNamePart halves[2], bool is_joined,
						TlPair *pair);

#endif
