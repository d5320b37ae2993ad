/*
 * An *oddity* is something that correct text all but never has, in any language. Each is one rule
 * here, and all weigh the same. What correct text does have, however seldom, the rules must allow:
 * "IRMÃ–SP", "A≈πr²" and "220В±10%" have no oddity.
 */
#include "clean/oddness.h"
#include "clean/traits.h"

/* The letters in a row that were read last, and the signs after them. Starts zeroed. */
typedef struct Reading
{
	size_t letters;
	size_t capitals;       /* in a row, at their end */
	TlTraits letter;       /* the last one */
	TlAlphabets alphabets; /* those that have them all */
	size_t signs;
	TlTraits sign; /* the last one */
	bool is_all_math;
} Reading;

/* Whether the signs that were read cannot stand before this letter. */
static bool
are_signs_odd_before(const Reading *word, TlTraits letter)
{
	/* A formula has no accented letters and no words: "x≈±y", but not "√âmile" or "Espa√±a". */
	if (word->is_all_math)
		return !letter.is_plain || (word->letters > 0 && !word->letter.is_plain) ||
			   (word->letters > 1 && word->signs > 1);

	/* A word may start with any sign but a piece of a drawing: "£m", but not "─░stanbul". */
	if (word->letters == 0)
		return word->sign.role == TL_ROLE_BOX;

	/* Only one joiner stands inside a word: "l’été", but not "Ä°zmir". */
	return word->signs > 1 || word->sign.role != TL_ROLE_JOINER;
}

/* Whether the sign cannot follow what was read. */
static bool
is_sign_odd_after(const Reading *word, TlRole sign)
{
	/*
	 * One sign of mathematics follows another in "SNR≈∞". Any other sign is odd there, as in
	 * "caf√©" and "√©", unless they start an amount, as in "≈£5".
	 */
	if (word->signs > 0)
		return word->is_all_math && sign != TL_ROLE_MATH &&
			   (word->letters > 0 || word->sign.is_never_alone);
	if (word->letters == 0)
		return false;

	/* A sign ends the word, but "Â" is no word in "Â°", and none ends as "MILOĹ" does. */
	if (word->letter.is_never_last || (word->letter.is_never_alone && word->letters == 1))
		return true;

	/* "US£" and "Acme©" are written, but not "pÃ¥" or "Malm├". */
	return sign == TL_ROLE_BOX || (sign == TL_ROLE_SYMBOL && !word->letter.is_plain);
}

/* "cafÃ" and "MÃœ" are odd. "iPhone", "CDs" and "kΩ" are not. */
static bool
is_case_odd(const Reading *word, TlTraits letter)
{
	if (letter.is_plain && word->letter.is_plain)
		return false;
	return letter.role == TL_ROLE_CAPITAL ? word->letter.role == TL_ROLE_SMALL
										  : letter.role == TL_ROLE_SMALL && word->capitals > 1;
}

/* Both of these return the oddities that the character brings. */
static inline size_t
add_letter(Reading *word, TlTraits letter)
{
	size_t oddities = 0;

	if (word->signs > 0)
	{
		oddities += are_signs_odd_before(word, letter);
		*word = (Reading){0};
	}
	oddities += is_case_odd(word, letter);

	/* No one alphabet has the letters of "Ãœber", or of "MГјller". */
	word->alphabets &= letter.alphabets;
	if (word->alphabets == 0)
	{
		oddities += word->letters > 0;
		word->alphabets = letter.alphabets;
	}
	word->letter = letter;
	word->letters++;
	word->capitals = letter.role == TL_ROLE_CAPITAL ? word->capitals + 1 : 0;
	return oddities;
}

static inline size_t
add_sign(Reading *word, TlTraits sign)
{
	bool is_odd = is_sign_odd_after(word, sign.role);

	word->is_all_math = sign.role == TL_ROLE_MATH && (word->is_all_math || word->signs == 0);
	word->sign = sign;
	word->signs++;
	return is_odd;
}

/* Whether the word cannot follow that character with no space between them. */
static bool
is_start_odd(TlChar previous, TlText text)
{
	const char *second = text.bytes;
	TlTraits first = tl_traits_of(tl_utf8_next(&second));

	/* What follows a number is a unit: "3Å²", but not "3Âş" or "3┬║". */
	if (tl_is_ascii_digit(previous))
		return tl_is_letter(first.role) ? first.is_never_alone : first.role == TL_ROLE_BOX;

	/* Such a letter stands alone only between spaces: "the letter Â is", but not "end.Â Next". */
	return previous != ' ' && first.is_never_alone && second < tl_text_end(text) && *second == ' ';
}

size_t
tl_count_oddities(TlChar previous, TlText text, TlChar next)
{
	size_t oddities = is_start_odd(previous, text);
	Reading word = {0};

	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll_at(at))
	{
		TlTraits traits = tl_traits_of(tl_utf8_next(&at));

		/* It is not in daily use, as "¨" and the C1 controls are not. */
		oddities += traits.is_rare;

		if (tl_is_letter(traits.role))
			oddities += add_letter(&word, traits);
		else if (traits.role == TL_ROLE_SEPARATOR)
			word = (Reading){0};
		else if (traits.role != TL_ROLE_MARK)
			oddities += add_sign(&word, traits);
	}

	/* No number follows an accented letter, so "error≈±5" does not mean "errorű5". */
	return oddities +
		   (tl_is_ascii_digit(next) && word.signs == 0 && tl_is_accented_latin(word.letter));
}
