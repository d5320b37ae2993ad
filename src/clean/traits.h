/* What the rules in oddness.c know about a character. */
#ifndef TL_CLEAN_TRAITS_H
#define TL_CLEAN_TRAITS_H

#include "base/utf8.h"

/* Characters from here on take three bytes or more in UTF-8. */
#define TL_FIRST_OF_THREE_BYTES 0x800

/* Where a character may stand among letters. */
typedef enum TlRole
{
	TL_ROLE_SEPARATOR, /* ends a word: a space, a digit, or punctuation of ASCII or CJK */
	TL_ROLE_CAPITAL,
	TL_ROLE_SMALL,
	TL_ROLE_CASELESS, /* any other part of a word that has a script */
	TL_ROLE_MARK,     /* an accent for any script */
	TL_ROLE_JOINER,   /* anywhere, even between two letters: a dash, an apostrophe */
	TL_ROLE_SUFFIX, /* before or after a word, but not inside it: a quotation mark, a degree sign */
	TL_ROLE_MATH,   /* beside a single letter, as in a formula */
	TL_ROLE_SYMBOL, /* apart from words, or before one: a currency sign */
	TL_ROLE_BOX     /* apart from words: a piece of a drawing */
} TlRole;

/* Has a bit for each alphabet that traits.c lists. Scripts other than these two share one. */
typedef uint32_t TlAlphabets;

#define TL_LATIN_ALPHABETS 0x003FFFFFU
#define TL_CYRILLIC_ALPHABETS 0x1FC00000U
#define TL_OTHER_ALPHABETS 0x80000000U

typedef struct TlTraits
{
	TlAlphabets alphabets;   /* those that have it; never 0 */
	uint8_t role;            /* a TlRole */
	bool is_rare : 1;        /* no language has it in daily use */
	bool is_plain : 1;       /* it is ASCII, or stands among ASCII as if it were */
	bool is_never_alone : 1; /* it is no word or formula by itself, as "Â" is not */
	bool is_never_last : 1;  /* a letter that ends no word */
} TlTraits;

/* A cache, filled as characters are met. */
extern TlTraits tl_traits[TL_BMP_CHARS];

TlTraits tl_look_up_traits(TlChar c);

static inline TlTraits
tl_traits_of(TlChar c)
{
	return c < TL_BMP_CHARS && tl_traits[c].alphabets != 0 ? tl_traits[c] : tl_look_up_traits(c);
}

static inline bool
tl_is_letter(TlRole role)
{
	return role >= TL_ROLE_CAPITAL && role <= TL_ROLE_CASELESS;
}

static inline bool
tl_is_accented_latin(TlTraits traits)
{
	return tl_is_letter(traits.role) && !traits.is_plain && traits.alphabets & TL_LATIN_ALPHABETS;
}

#endif
