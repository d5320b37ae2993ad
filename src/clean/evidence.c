#include <unicode/unorm2.h>
#include <unicode/uscript.h>

#include "clean/evidence.h"
#include "clean/traits.h"

#define A_WITH_GRAVE 0xE0
#define I_WITH_CIRCUMFLEX 0xEE
#define U_WITH_CIRCUMFLEX 0xFB
#define CAPITAL_A_WITH_TILDE 0xC3
#define APOSTROPHE 0x2019
#define LAST_ORNAMENT 0x2122
#define LONGEST_LISTED_WORD 8

/* For mending. */
#define LONE_LETTER 8
#define NEVER_IN_PORTUGUESE 14

/* Against it. */
#define FOREIGN_SCRIPT 5
#define TOUCHES_ITS_KIND 7
#define LIKELIER_WESTERN 14
#define STRAY_ACCENT 14
#define CLOSES_QUOTATION 14

/* The short words that most often follow a word that ends in "à", in French and Italian. */
static const char words_after_a[] =
	" a al au aux ce ces cette che con d da dans de degli dei del dell della delle des di du e en"
	" est et il in l la le les ma mes mon nos notre partir per pour que qui sa ses son tous tout"
	" un une vos votre vous vu ";

/* What is left of the few words that start with "à", in Portuguese and Catalan. */
static const char rests_after_a[] = " s quela quelas quele queles quilo rea mbit lbum frica rab ";

bool
tl_is_one_of(TlText word, const char *words)
{
	char key[LONGEST_LISTED_WORD + sizeof("  ")] = " ";

	if (word.length > LONGEST_LISTED_WORD)
		return false;
	memcpy(key + 1, word.bytes, word.length);
	key[word.length + 1] = ' ';
	return strstr(words, key) != NULL;
}

static bool
starts_with_one_of(TlText text, const char *words)
{
	size_t length = 0;

	while (length < TL_MIN(text.length, LONGEST_LISTED_WORD + 1) && text.bytes[length] >= 'a' &&
		   text.bytes[length] <= 'z')
		length++;
	return tl_is_one_of((TlText){text.bytes, length}, words);
}

/* "voilÃ le" had two spaces until something made one of them. "pÃ gina" never had. */
bool
tl_space_parts_words(TlChar before, const TlSequence *sequence, TlText rest)
{
	TlChar next = tl_first_char(rest);

	if (!sequence->has_lost_space || sequence->meant != A_WITH_GRAVE ||
		(next < 0x80 && tl_role_of(next) < TL_ROLE_DIGIT))
		return false;
	if (!tl_is_letter(tl_role_of(before)))
		return !starts_with_one_of(rest, rests_after_a);
	return (next < 0x80 && tl_role_of(next) != TL_ROLE_SMALL) ||
		   starts_with_one_of(rest, words_after_a);
}

/* "Ã" and a space may be a letter that is spoken of, or a word in capitals. */
static bool
space_is_telling(const TlRun *run)
{
	TlChar next = tl_first_char(run->rest);

	return run->is_in_latin_text && next < 0x80 &&
		   (run->before != ' ' || tl_role_of(next) != TL_ROLE_SMALL ||
			starts_with_one_of(run->rest, words_after_a) ||
			starts_with_one_of(run->rest, rests_after_a));
}

/* Whether the run, taken as correct, starts with a word of one letter that no language has. */
static bool
starts_with_lone_letter(const TlRun *run)
{
	const char *at = run->start;
	TlTraits lead = tl_traits_of(tl_utf8_next(&at));
	TlRole second = tl_role_of(tl_utf8_next(&at));
	bool is_latin_1 = run->first.meant >= 0xA0 && run->first.meant <= TL_LAST_OF_LATIN_1;

	if (!lead.is_never_alone || tl_is_letter(tl_role_of(run->before)))
		return false;

	/* Two letters may start a word, though none starts as "âœ”" does. */
	if (second == TL_ROLE_CAPITAL || second == TL_ROLE_SMALL)
		return at != run->first.end && tl_role_of(run->first.meant) == TL_ROLE_SYMBOL;
	if (run->first.has_lost_space && at == run->first.end)
		return is_latin_1 && space_is_telling(run);

	/* Any letter may head a range, or be quoted. */
	return is_latin_1 || at != run->first.end ||
		   (second != TL_ROLE_JOINER && second != TL_ROLE_CLOSING && second != TL_ROLE_APOSTROPHE);
}

/*
 * "Ã" ends Portuguese words in capitals. It never follows a small letter, and of the second halves
 * of small letters only a space, "®" and "»" follow it. So "CAFÃ©" is garbled, even though upper()
 * has made "CAFé" an odd word too.
 */
static int
weigh_a_with_tilde(const TlRun *run)
{
	TlSequence western;

	if (tl_utf8_peek(run->start) != CAPITAL_A_WITH_TILDE ||
		!tl_read_sequence(TL_PAGE_WESTERN, tl_text_between(run->start, run->end), &western))
		return 0;
	if (western.meant != run->first.meant)
		return -LIKELIER_WESTERN;
	if (tl_role_of(run->before) == TL_ROLE_SMALL)
		return NEVER_IN_PORTUGUESE;
	return western.meant > A_WITH_GRAVE && western.meant != I_WITH_CIRCUMFLEX &&
				   western.meant != U_WITH_CIRCUMFLEX
			   ? NEVER_IN_PORTUGUESE
			   : 0;
}

/* The "ĚŠ" of "VOJTĚŠKA" would be a ring over the T, which no letter has. */
static bool
turns_letters_into_stray_accent(const TlRun *run, TlChar last)
{
	UErrorCode status = U_ZERO_ERROR;

	if (run->before >= 0x80 || tl_role_of(run->first.meant) != TL_ROLE_MARK ||
		!tl_is_letter(tl_role_of(last)))
		return false;

	const UNormalizer2 *nfc = unorm2_getNFCInstance(&status);

	return U_FAILURE(status) || unorm2_composePair(nfc, run->before, run->first.meant) < 0;
}

/* Whether a neighbor that is taken for correct would make one word or drawing with the run. */
static bool
continues_run(TlChar neighbor, TlRole lead)
{
	TlRole role = tl_role_of(neighbor);

	return neighbor >= 0x80 &&
		   (tl_is_letter(role) || role == TL_ROLE_SYMBOL || (role == TL_ROLE_BOX && lead == role));
}

int
tl_weigh_circumstances(const TlRun *run)
{
	const char *end = run->end;
	TlChar last = tl_utf8_previous(&end);
	TlChar next = tl_first_char(run->rest);
	TlTraits lead = tl_traits_of(tl_utf8_peek(run->start));
	int script = tl_traits_of(run->first.meant).script;
	int weight = weigh_a_with_tilde(run) + (starts_with_lone_letter(run) ? LONE_LETTER : 0);

	if (script != USCRIPT_COMMON && script != USCRIPT_LATIN && script != lead.script)
		weight -= FOREIGN_SCRIPT;
	if ((!run->follows_mended && continues_run(run->before, lead.role)) ||
		continues_run(next, lead.role))
		weight -= TOUCHES_ITS_KIND;
	if (run->end == run->first.end && turns_letters_into_stray_accent(run, last))
		weight -= STRAY_ACCENT;
	if (run->follows_quotation && (tl_is_quotation_mark(last) || last == APOSTROPHE) &&
		!tl_is_letter(tl_role_of(next)))
		weight -= CLOSES_QUOTATION;
	return weight;
}

bool
tl_could_be_word(const TlRun *run)
{
	const char *at = run->start;
	int first = tl_traits_of(tl_utf8_next(&at)).script;
	int second = tl_traits_of(tl_utf8_next(&at)).script;
	TlChar next = tl_first_char(run->rest);
	bool is_in_latin_word =
		run->before < 0x80 && next < 0x80 &&
		(tl_role_of(run->before) == TL_ROLE_SMALL || tl_role_of(next) == TL_ROLE_SMALL);

	return first == USCRIPT_CYRILLIC && second == first && at == run->end && !is_in_latin_word;
}

static bool
is_ornament(TlRole before, TlRole role, TlRole after)
{
	if (role == TL_ROLE_CAPITAL)
		return before == TL_ROLE_SMALL;
	return (role == TL_ROLE_SUFFIX || role == TL_ROLE_SYMBOL || role == TL_ROLE_MATH) &&
		   before != TL_ROLE_DIGIT && tl_is_letter(after);
}

int
tl_count_ornaments(TlPage page, TlText text, int most)
{
	const char *end = tl_text_end(text);
	TlRole before = TL_ROLE_SPACE;
	TlSequence sequence;
	int count = 0;

	for (const char *at = text.bytes; at < end && count < most; tl_poll_at(at))
	{
		if (tl_read_sequence(page, tl_text_between(at, end), &sequence))
		{
			at = sequence.end;
			before = TL_ROLE_SPACE;
			continue;
		}

		TlChar c = tl_utf8_next(&at);

		if (c >= 0x80 && c <= LAST_ORNAMENT && c != TL_ELLIPSIS)
			count += is_ornament(before, tl_role_of(c),
								 tl_role_of(tl_first_char(tl_text_between(at, end))));
		before = tl_role_of(c);
	}
	return count;
}
