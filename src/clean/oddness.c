/*
 * A small model of written text in any language. Each character costs its rarity, and more where
 * it does not belong: a capital after a small letter, a symbol inside a word, a letter of another
 * script or alphabet than its neighbor. Only differences between two readings of one text are
 * used, so what both would pay is left out.
 */
#include <unicode/uscript.h>

#include "clean/oddness.h"

#define OTHER_SCRIPT 14
#define OTHER_ALPHABET 7
#define SMALL_AFTER_CAPITALS 7
#define ACCENTED_CAPITAL_AFTER_SMALL 5
#define UNUSUAL_START 6
#define MARK_WITHOUT_LETTER 12

/* clang-format off */

/* The cost of a role (column) straight after another (row). */
static const uint8_t after[TL_ROLE_COUNT][TL_ROLE_COUNT] = {
	/*                     spa pun dig CAP sma let mar ope clo apo suf joi sym mat box */
	[TL_ROLE_SPACE]      = {0,  0,  0,  0,  0,  0,  0,  0,  2,  2,  2,  0,  0,  0,  0},
	[TL_ROLE_PUNCTUATION]= {0,  0,  0,  0,  0,  0,  0,  1,  0,  1,  1,  0,  1,  1,  2},
	[TL_ROLE_DIGIT]      = {0,  0,  0,  3,  3,  1,  0,  4,  0,  0,  0,  0,  0,  0,  4},
	[TL_ROLE_CAPITAL]    = {0,  0,  2,  0,  0,  0,  0,  5,  0,  0,  0,  0,  9,  7,  9},
	[TL_ROLE_SMALL]      = {0,  0,  2,  9,  0,  0,  0,  5,  0,  0,  0,  0,  9,  7,  9},
	[TL_ROLE_LETTER]     = {0,  0,  1,  0,  0,  0,  0,  2,  0,  0,  0,  0,  3,  3,  9},
	[TL_ROLE_MARK]       = {0},
	[TL_ROLE_OPENING]    = {1,  1,  0,  0,  0,  0,  0,  3,  3,  3,  3,  1,  3,  3,  6},
	[TL_ROLE_CLOSING]    = {0,  0,  2,  2,  2,  0,  0,  4,  2,  2,  1,  0,  5,  5,  6},
	[TL_ROLE_APOSTROPHE] = {0,  0,  0,  0,  0,  0,  0,  3,  2,  3,  2,  1,  5,  5,  6},
	[TL_ROLE_SUFFIX]     = {0,  0,  1,  2,  2,  0,  0,  3,  0,  0,  3,  0,  5,  4,  6},
	[TL_ROLE_JOINER]     = {0,  0,  0,  0,  0,  0,  0,  0,  0,  2,  1,  0,  1,  1,  2},
	[TL_ROLE_SYMBOL]     = {0,  0,  0,  4,  4,  2,  0,  5,  3,  3,  4,  1,  4,  4,  6},
	[TL_ROLE_MATH]       = {0,  0,  0,  4,  4,  2,  0,  5,  4,  4,  5,  1,  4,  0,  6},
	[TL_ROLE_BOX]        = {0,  2,  2,  6,  6,  6,  0,  6,  6,  6,  6,  2,  6,  6,  0},
};

/* clang-format on */

/* What a role costs on top of that when it has a letter on both sides. */
static const uint8_t inside_word[TL_ROLE_COUNT] = {
	[TL_ROLE_OPENING] = 4, [TL_ROLE_CLOSING] = 5, [TL_ROLE_SUFFIX] = 4, [TL_ROLE_JOINER] = 3,
	[TL_ROLE_SYMBOL] = 3,  [TL_ROLE_MATH] = 3,    [TL_ROLE_BOX] = 3};

static int
add_letter(TlReading *reading, TlChar c, const TlTraits *letter)
{
	int cost = 0;

	if (!tl_is_letter(reading->last))
	{
		if (tl_is_letter(reading->before_last))
			cost += inside_word[reading->last];
		if (letter->is_never_first)
			cost += UNUSUAL_START;
		reading->alphabets = letter->alphabets;
	}
	else if (letter->script != reading->script && letter->script != 0 && reading->script != 0)
	{
		cost += OTHER_SCRIPT;
		reading->alphabets = letter->alphabets;
	}
	else if ((reading->alphabets &= letter->alphabets) == 0)
	{
		cost += OTHER_ALPHABET;
		reading->alphabets = letter->alphabets;
	}
	if (letter->role == TL_ROLE_SMALL && reading->last == TL_ROLE_CAPITAL &&
		reading->before_last == TL_ROLE_CAPITAL)
		cost += SMALL_AFTER_CAPITALS;

	/* "iPhone" and "кВт" are words, but no accented letter stands so. */
	if (letter->role == TL_ROLE_CAPITAL && reading->last == TL_ROLE_SMALL && c >= 0x80 &&
		letter->script == USCRIPT_LATIN)
		cost += ACCENTED_CAPITAL_AFTER_SMALL;
	reading->script = letter->script;
	return cost;
}

void
tl_reading_add(TlReading *reading, TlChar c)
{
	TlTraits traits = tl_traits_of(c);

	reading->oddness += traits.rarity + after[reading->last][traits.role];

	/* A mark is part of its letter, so what follows it follows that letter. */
	if (traits.role == TL_ROLE_MARK)
	{
		if (!tl_is_letter(reading->last))
			reading->oddness += MARK_WITHOUT_LETTER;
		else if (traits.script != 0 && traits.script != reading->script)
			reading->oddness += OTHER_SCRIPT;
		return;
	}
	if (tl_is_letter(traits.role))
		reading->oddness += add_letter(reading, c, &traits);
	else if (traits.script != 0 && traits.script != reading->script && tl_is_letter(reading->last))
		reading->oddness += OTHER_SCRIPT;
	reading->before_last = reading->last;
	reading->last = traits.role;
}
