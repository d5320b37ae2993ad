/* A name, cut into its parts. */
#ifndef TL_MATCHING_PARTS_H
#define TL_MATCHING_PARTS_H

#include "romanize/matching/matcher.h"

typedef struct TlNamePart
{
	TlRole role;
	char sex; /* of those who bear it, if parts.list says so, or 0 */
	bool is_also_syllable;
	bool means_child_of;
	bool is_own_name; /* as Ali is in Ali bin Hassan */
	TlText letters;   /* in lower case; a number has its digits here */
	TlText number;    /* the digits that it may stand for, or nothing */
	TlText full_form; /* William for Bill, or nothing */
	TlText bound_to;  /* the next part's letters if no space comes between, as in Min-ji and J.R. */
	TlText code;      /* what tl_encode_parts() has made of the letters */
} TlNamePart;

/* Enough for nearly every name, which then needs no memory for its parts. */
#define TL_USUAL_PARTS 12

/* Points into itself, so it must not be copied. */
typedef struct TlNameParts
{
	TlNamePart *items;
	size_t count;
	size_t capacity;
	TlArena *arena;
	TlNamePart usual[TL_USUAL_PARTS];
} TlNameParts;

/* Callers bound the name's length. There are no parts if the name has no letter or digit. */
void tl_cut_into_parts(const TlNameMatcher *matcher, TlText name, TlNameParts *parts,
					   TlArena *scratch);

/* Counts the runs of vowels. */
size_t tl_count_syllables(TlText letters);

/* Gives each part its code: what the rules make of it. They must keep the commas between parts. */
bool tl_encode_parts(TlNameParts *parts, TlNameRules *rules, TlError *error);

#endif
