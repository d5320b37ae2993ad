/*
 * What matching people's names needs besides the names: three rule files, parts.list and
 * costs.list. Every function of this folder takes a name in its usual spelling (see names/name.h).
 */
#ifndef TL_MATCHING_MATCHER_H
#define TL_MATCHING_MATCHER_H

#include "romanize/names/speller.h"

/* What a word does in a name. */
typedef enum TlRole
{
	TL_ROLE_NAME,
	TL_ROLE_INITIAL,
	TL_ROLE_NUMBER,
	TL_ROLE_TITLE,
	TL_ROLE_PARTICLE,
	TL_ROLE_DOUBTFUL /* a name in some places, and a title or a particle in others: Le, Sheikh */
} TlRole;

/* A word that parts.list has. */
typedef struct TlListedWord
{
	TlRole role;
	TlText spelling;       /* the word that it is compared as */
	TlText number;         /* the digits that it may stand for, or nothing */
	TlText full_form;      /* the name that it is short for, or nothing */
	char sex;              /* of those who bear it: 'm', 'w' or 0 */
	bool is_also_syllable; /* of Chinese, Korean or Vietnamese names */
	bool means_child_of;
} TlListedWord;

/* A line of one of the short sections of parts.list, which are searched in order. */
typedef struct TlListLine
{
	TlText key;
	TlText value;
} TlListLine;

typedef TL_ARRAY(TlListLine) TlListLines;

/* A symbol is a byte, so a letter that has no spelling is several. */
#define TL_SYMBOLS 256

typedef struct TlCosts
{
	uint8_t of_change[TL_SYMBOLS][TL_SYMBOLS];
	uint8_t of_gap[TL_SYMBOLS];
} TlCosts;

typedef struct TlNameMatcher
{
	TlNameRules key;
	TlNameRules search;
	TlNameRules symbols;

	TlInterner words;
	TL_ARRAY(TlListedWord) listed; /* by a word's number */
	TlListLines endings;
	TlListLines derived;
	TlListLines initials;
	TlListLines first_sounds;

	TlCosts costs;
} TlNameMatcher;

TlNameMatcher *tl_name_matcher_create(TlEngine *engine, TlArena *parent, TlArena *scratch);

/* The word must be in lower case. NULL if it is not listed. */
static inline const TlListedWord *
tl_listed_word(const TlNameMatcher *matcher, TlText word)
{
	uint32_t number = tl_intern_find(&matcher->words, word);

	return number != TL_NOT_INTERNED ? &matcher->listed.items[number] : NULL;
}

#endif
