/* What reading a name needs to know of each character: from ICU and letters.list, asked once. */
#ifndef TL_NAMES_LETTERS_H
#define TL_NAMES_LETTERS_H

#include "base/buffer.h"

#define TL_LETTERS_PER_PAGE 128

/* The alphabets up to Tibetan need no page. */
#define TL_NEAR_LETTERS 0x1000

/* The alphabets that borrow each other's shapes. */
typedef enum TlAlphabet
{
	TL_LATIN,
	TL_CYRILLIC,
	TL_GREEK,
	TL_ALPHABETS
} TlAlphabet;

enum
{
	TL_IS_KNOWN = 1 << 0,
	TL_IS_IN_WORD = 1 << 1, /* a letter, a mark or a joiner */
	TL_IS_MARK = 1 << 2,    /* one that writing may leave out, unlike the vowel signs of India */
	TL_IS_CAPITAL = 1 << 3,
	TL_IS_UNPREPARED = 1 << 4, /* name_prepare.rules may change it */
	TL_IS_LATIN = 1 << 5,
	TL_IS_CYRILLIC = TL_IS_LATIN << TL_CYRILLIC,
	TL_IS_GREEK = TL_IS_LATIN << TL_GREEK,
	TL_IS_IDEOGRAPH = 1 << 8,
	TL_MAY_COMPOSE = 1 << 9, /* with the letter before it, as many Indic vowel signs do */
	TL_IS_IN_ALPHABET = TL_IS_LATIN | TL_IS_CYRILLIC | TL_IS_GREEK
};

typedef uint16_t TlLetterFlags;

/* What word lists file a letter under. They hold none from beyond the basic plane. */
typedef uint16_t TlKey;

typedef struct TlLetter
{
	TlKey key; /* or 0, if lists pass over it */
	TlLetterFlags flags;
	uint8_t script; /* a UScriptCode. Kana count as Han, and all outside words as Common. */
	uint8_t tells;  /* the tradition that it is a sign of, or 0 */
	uint16_t twin[TL_ALPHABETS]; /* the letter of each alphabet that looks the same, or 0 */
} TlLetter;

typedef struct TlLetters
{
	TlArena *arena;
	TlLetter near[TL_NEAR_LETTERS];
	TlLetter *pages[TL_CODE_POINTS / TL_LETTERS_PER_PAGE];
} TlLetters;

TlLetters *tl_letters_create(TlArena *arena);

/* Returns its place in the table, which it fills unless that was done before. */
TlLetter *tl_letter_learn(TlLetters *letters, TlChar c);

/* The letter, or one that is all zeros if it has not been learned. */
static inline const TlLetter *
tl_letter_if_known(const TlLetters *letters, TlChar c)
{
	static const TlLetter unknown;

	if (c < TL_NEAR_LETTERS)
		return &letters->near[c];

	const TlLetter *page = letters->pages[(uint32_t) c / TL_LETTERS_PER_PAGE];

	return page != NULL ? &page[(uint32_t) c % TL_LETTERS_PER_PAGE] : &unknown;
}

static inline const TlLetter *
tl_letter(TlLetters *letters, TlChar c)
{
	const TlLetter *letter = tl_letter_if_known(letters, c);

	return TL_LIKELY(letter->flags != 0) ? letter : tl_letter_learn(letters, c);
}

/* In Ukrainian and Hebrew, these may belong to a word. name_prepare.rules decides. */
static inline bool
tl_may_be_in_word(TlChar c)
{
	return c == '\'' || c == '"';
}

/* Whether NFC would make one letter of two that follow each other. */
bool tl_keys_compose(TlLetters *letters, const TlKey *keys, size_t count);

/* What the characters of a text say of it. */
typedef struct TlLetterSurvey
{
	bool needs_normalizing;
	bool mixes_alphabets; /* within a word */
} TlLetterSurvey;

TlLetterSurvey tl_survey_letters(TlLetters *letters, TlText text);

#endif
