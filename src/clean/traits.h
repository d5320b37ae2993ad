/* What the model of text in oddness.c knows about a character. */
#ifndef TL_CLEAN_TRAITS_H
#define TL_CLEAN_TRAITS_H

#include "base/utf8.h"

/* Where a character stands among words. */
typedef enum TlRole
{
	TL_ROLE_SPACE,
	TL_ROLE_PUNCTUATION, /* that of ASCII, and of other scripts than Latin */
	TL_ROLE_DIGIT,
	TL_ROLE_CAPITAL,
	TL_ROLE_SMALL,
	TL_ROLE_LETTER, /* with no case */
	TL_ROLE_MARK,
	TL_ROLE_OPENING,
	TL_ROLE_CLOSING,
	TL_ROLE_APOSTROPHE,
	TL_ROLE_SUFFIX, /* such as an ellipsis or a trade mark sign */
	TL_ROLE_JOINER, /* such as a dash or a no-break space */
	TL_ROLE_SYMBOL,
	TL_ROLE_MATH,
	TL_ROLE_BOX,
	TL_ROLE_COUNT
} TlRole;

/* The rarity of a character that no language has in daily use. */
#define TL_RARE 16

typedef struct TlTraits
{
	uint64_t alphabets; /* a bit for each that has the letter; never 0 */
	TlRole role;
	uint16_t script;         /* a UScriptCode, which is 0 for what all scripts share */
	uint8_t rarity;          /* roughly in bits */
	bool is_never_first : 1; /* in a word */
	bool is_never_alone : 1;
} TlTraits;

/* A cache, filled as characters are met. */
extern TlTraits tl_traits[TL_BMP_CHARS];

TlTraits tl_look_up_traits(TlChar c);

static inline TlTraits
tl_traits_of(TlChar c)
{
	return c < TL_BMP_CHARS && tl_traits[c].alphabets != 0 ? tl_traits[c] : tl_look_up_traits(c);
}

static inline TlRole
tl_role_of(TlChar c)
{
	return tl_traits_of(c).role;
}

static inline bool
tl_is_letter(TlRole role)
{
	return role >= TL_ROLE_CAPITAL && role <= TL_ROLE_LETTER;
}

#endif
