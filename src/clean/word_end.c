/*
 * "IRMÃ–SP" is correct, and "KÃ–LN" is a garbled "KÖLN". Their characters are equally odd, so only
 * their spelling can tell them apart: "IRMÃ" and "SP" could be words, but "KÃ" could not. Where
 * both sides could be, we take the run for correct unless another one shows damage.
 */
#include <unicode/uscript.h>

#include "clean/traits.h"
#include "clean/word_end.h"

#define CAPITAL_O_WITH_TILDE 0xD5

/* The longest word that may be an abbreviation, and so have any letters. */
#define ABBREVIATION 3

/* No more of a word is read, which keeps the time linear. */
#define MOST_STEM_BYTES 16

/* What comes before "Ã" or "Ă" in the Portuguese, Romanian and Vietnamese words of one syllable. */
static const char onsets[] = " C CL D F GR L M R S V X ";

static bool
is_vowel(char letter)
{
	return strchr("aeiouy", tl_ascii_lower(letter)) != NULL;
}

/* The capitals that the text ends in. */
static TlText
last_capitals(TlText text)
{
	const char *end = tl_text_end(text);
	const char *start = end;

	for (const char *at = end; at > text.bytes && end - at < MOST_STEM_BYTES; start = at)
		if (tl_role_of(tl_utf8_previous(&at)) != TL_ROLE_CAPITAL)
			break;
	return tl_text_between(start, end);
}

/* Whether these capitals and an "Ã" or "Ă" could make a word. None ends in "KÃ". */
static bool
could_be_stem(TlText stem)
{
	for (size_t i = 0; i < stem.length; i++)
		if (!tl_is_ascii(stem.bytes[i]) || is_vowel(stem.bytes[i]))
			return tl_text_end(stem)[-1] != 'K';
	return tl_is_one_of(stem, onsets);
}

/* False for the rest of a word that was cut in two, such as the "LLER" of "MÖLLER". */
static bool
could_start_word(TlText text)
{
	size_t letters = 0;

	while (letters < text.length && letters <= ABBREVIATION &&
		   tl_is_ascii_letter(text.bytes[letters]))
		letters++;
	if (letters == 1 && (text.length == 1 || tl_is_ascii(text.bytes[1])))
		return is_vowel(text.bytes[0]);
	return letters <= ABBREVIATION || is_vowel(text.bytes[1]) ||
		   (text.bytes[0] != text.bytes[1] && strchr("LMNR", text.bytes[0]) == NULL);
}

static bool
could_follow_word(TlChar mark, TlText rest)
{
	TlRole role = tl_role_of(mark);

	if (role == TL_ROLE_JOINER || mark == TL_ELLIPSIS)
		return could_start_word(rest);

	/* The ending of a possessive, as in "CAUÃ´S BAR". */
	if (role == TL_ROLE_APOSTROPHE && rest.length > 0 && tl_ascii_lower(rest.bytes[0]) == 's')
		rest = (TlText){rest.bytes + 1, rest.length - 1};
	return (role == TL_ROLE_SUFFIX || role == TL_ROLE_APOSTROPHE || role == TL_ROLE_CLOSING) &&
		   !tl_is_letter(tl_role_of(tl_first_char(rest)));
}

bool
tl_could_end_word(const TlRun *run, TlText before)
{
	const char *at = run->start;
	TlTraits lead = tl_traits_of(tl_utf8_next(&at));
	TlChar mark = tl_utf8_next(&at);

	if (at != run->end || lead.role != TL_ROLE_CAPITAL || lead.script != USCRIPT_LATIN ||
		tl_is_c1_control(mark) || !could_follow_word(mark, run->rest))
		return false;

	/* Only after "Â" does a mark stand for itself. Few words end so, and "INTELÂ®" is common. */
	if (run->first.meant == mark)
		return false;

	/* Many Portuguese words end in "ÕES", which garbles to "Ã•ES". */
	if (run->first.meant == CAPITAL_O_WITH_TILDE && tl_first_char(run->rest) == 'E')
		return false;

	TlText stem = last_capitals(before);

	/* One capital may be the start of a garbled "Là" or "Où". */
	if (stem.length < (tl_role_of(run->first.meant) == TL_ROLE_SMALL ? 2 : 1))
		return false;
	return run->first.meant > TL_LAST_OF_LATIN_1 || could_be_stem(stem);
}
