/* How alike two parts of names are, from 0 to 1. */
#ifndef TL_MATCHING_LIKENESS_H
#define TL_MATCHING_LIKENESS_H

#include "romanize/matching/parts.h"

/* How much of a name's spelling is a guess, for the script that it was written in. */
typedef enum TlDoubt
{
	TL_NO_DOUBT,          /* Han or Hangul, in which a name has one spelling */
	TL_SPELLED_BY_BEARER, /* Latin letters, in which it may have several: Yusuf and Youssef */
	TL_SPELLED_BY_EAR,    /* a foreign name is: Трамп is Tramp */
	TL_DOUBTFUL_VOWELS,   /* they are not written */
	TL_DOUBTFUL_ENDINGS   /* and a last vowel may be silent: कृष्ण is Krishn or Krishna */
} TlDoubt;

/* What the comparisons of two names' parts share. */
typedef struct TlComparison
{
	const TlNameMatcher *matcher;
	TlArena *scratch;
	TlDoubt doubt; /* the greater of the two names' */
} TlComparison;

/* The least cost of the changes that turn one word's symbols into another's. */
uint32_t tl_distance(const TlComparison *comparison, TlText a, TlText b);

/* The cost of leaving out all of a word's symbols. */
uint32_t tl_weight(const TlComparison *comparison, TlText symbols);

/* Of two words at a distance, which have so many symbols together. */
double tl_likeness(const TlComparison *comparison, uint32_t distance, size_t symbols);

/* Whether both words have one syllable, and vowels of different kinds: Tim and Tom. */
bool tl_vowels_differ(const TlComparison *comparison, TlText a, TlText b);

/* Whether one word seems to be a woman's name and the other a man's. */
bool tl_sexes_differ(const TlComparison *comparison, const TlNamePart *a, const TlNamePart *b);

/* Whether the word ends like a patronymic, or like a family name that comes from one. */
bool tl_is_derived(const TlNameMatcher *matcher, TlText word);

bool tl_is_initial_of(const TlComparison *comparison, TlText initial, TlText word);

TlDoubt tl_doubt_of(TlText written);

#endif
