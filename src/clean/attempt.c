/*
 * Correct text has sequences too: the end of "IRMÃ”" would mean "Ô", and "Сі" would mean "ѳ". So a
 * sequence is undone only on evidence, which is weighed for a word at a time.
 *
 * A *word* is sequences and the ASCII letters around them. Its *gain* is how many oddities it loses
 * by being mended. A *stretch* is words with only ASCII between them, which are likely to share
 * their history. One word with enough gain convicts its stretch, and then the whole stretch is
 * mended: "MALMÃ–" could be correct, but not in "VÃ¤xjÃ¶, MALMÃ–". Gains are never added up, so a
 * long correct text is no more at risk than its words are.
 *
 * A page may explain some words of a text that went through another page. What is left then looks
 * garbled too, which *refutes* the attempt.
 */
#include <unicode/utf8.h>

#include "clean/attempt.h"
#include "clean/damaged.h"
#include "clean/oddness.h"
#include "clean/traits.h"

/*
 * The gain that convicts. One oddity is enough if all that the value has outside ASCII is in
 * sequences. A correct character shows that it was not garbled as a whole, and then it takes two.
 */
#define CONVICTS_WHOLE 1
#define CONVICTS_PART 2

/*
 * Correct words do have four characters in a row that are sequences, as the Kazakh "ТІРІ" has. Each
 * new sequence in a longer row counts as an oddity. "–ò–≤–∞–Ω", which is "Иван", has no other.
 */
#define LONGEST_ROW_BY_CHANCE 4

/* The characters that tl_find_suspects() must see to suspect any sequence. */
#define ENOUGH_TO_SUSPECT 3

#define LAST_OF_LATIN_1 0xFF

typedef struct Word
{
	const char *start;
	const char *end;
	size_t start_in_output;
	size_t row_length; /* the characters of the sequences in a row at its end */
	size_t row_oddities;
	size_t sequences;
	size_t mended_bytes;
	bool has_ascii;
	bool has_lost_byte;
	TlChar meant;     /* by its last sequence */
	TlChar last_char; /* of that sequence */
} Word;

/* The output holds a stretch as if it were convicted, until it ends. */
typedef struct Stretch
{
	const char *start;
	size_t start_in_output;
	size_t mended_bytes;
	size_t best_gain;
} Stretch;

typedef struct Mender
{
	TlCommonPage page;
	TlText text;
	TlBuffer *out;
	const char *copied; /* the text before this is in the output */
	bool is_in_quotation;
	Stretch stretch;
	TlAttempt result;
} Mender;

static TlChar
char_before(const char *at)
{
	return tl_utf8_previous(&at);
}

static void
copy_up_to(Mender *mender, const char *end)
{
	tl_buffer_append(mender->out, tl_text_between(mender->copied, end));
	mender->copied = end;
}

/* Takes back what has been written since the text and the output stood at these places. */
static void
go_back(Mender *mender, const char *start, size_t start_in_output)
{
	mender->copied = start;
	mender->out->length = start_in_output;
}

/* Adds a sequence whose meaning has been written to the output, from this offset on. */
static void
add_meant(Mender *mender, Word *word, const char *end, size_t offset)
{
	word->meant = tl_utf8_peek(mender->out->bytes + offset);
	word->last_char = char_before(end);
	word->sequences++;
	word->mended_bytes += (size_t) (end - word->end);
	word->end = end;
	if (word->meant == TL_OPENING_QUOTE || word->meant == TL_CLOSING_QUOTE)
		mender->is_in_quotation = word->meant == TL_OPENING_QUOTE;
}

/* These three write what follows the word and make it part of it, or else return false. */
static bool
take_ascii_letter(Mender *mender, Word *word)
{
	if (!tl_is_ascii_letter(*word->end))
		return false;
	tl_buffer_append_char(mender->out, *word->end++);
	word->has_ascii = true;
	word->row_length = 0;
	return true;
}

static bool
take_sequence(Mender *mender, Word *word)
{
	TlText rest = tl_text_between(word->end, tl_text_end(mender->text));
	size_t offset = mender->out->length;
	const char *end = tl_undo_sequence(&tl_common_pages[mender->page], rest, mender->out);
	TlChar last = word->meant;

	if (end == NULL)
		return false;
	add_meant(mender, word, end, offset);

	/* Each character gave one byte. Repeats prove nothing, nor do drawings such as "█▓█▒█░". */
	if (word->meant != last)
	{
		word->row_length += mender->out->length - offset;
		word->row_oddities += word->row_length > LONGEST_ROW_BY_CHANCE &&
							  tl_traits_of(word->last_char).role != TL_ROLE_BOX;
	}
	return true;
}

static bool
take_damaged_sequence(Mender *mender, Word *word)
{
	TlText rest = tl_text_between(word->end, tl_text_end(mender->text));
	TlDamaged damaged = tl_read_damaged(mender->page, rest, mender->is_in_quotation);
	size_t offset = mender->out->length;

	if (damaged.end == NULL)
		return false;
	if (damaged.meant != 0)
	{
		tl_buffer_append_char(mender->out, damaged.meant);
		add_meant(mender, word, damaged.end, offset);
		return true;
	}
	tl_buffer_append(mender->out, tl_text_between(word->end, damaged.end));
	word->end = damaged.end;
	word->has_lost_byte = true;
	return true;
}

/* Writes the word that has a character outside ASCII at this place, as if it were garbled. */
static Word
mend_word(Mender *mender, const char *at)
{
	while (at > mender->copied && tl_is_ascii_letter(at[-1]))
		tl_poll_at(--at);
	copy_up_to(mender, at);

	Word word = {.start = at, .end = at, .start_in_output = mender->out->length};

	while (word.end < tl_text_end(mender->text) &&
		   ((uint8_t) *word.end < 0x80
				? take_ascii_letter(mender, &word)
				: take_sequence(mender, &word) || take_damaged_sequence(mender, &word)))
		tl_poll_at(word.end);
	return word;
}

/* Whether a character that is in no sequence would make one word or drawing with its neighbor. */
static bool
binds(TlChar c)
{
	TlTraits neighbor = tl_traits_of(c);

	return neighbor.role == TL_ROLE_CAPITAL || neighbor.role == TL_ROLE_SMALL ||
		   neighbor.role == TL_ROLE_BOX || neighbor.is_rare;
}

/* Whether the word's gain may be chance. It never is with several sequences, or a long one. */
static bool
is_chance(TlCommonPage page, const Word *word, bool is_still_odd)
{
	if (word->sequences > 1 || word->meant >= TL_FIRST_OF_THREE_BYTES)
		return false;

	/* "SÍ¡" is odd either way. A word that only loses the "Â" before an odd sign does gain. */
	if (is_still_odd && word->meant != word->last_char)
		return true;

	/*
	 * Short codes would become a stray letter: "Ф№2" is not "Թ2", and "AŠ©" is not "AЩ". A Latin
	 * letter is not stray among ASCII ones, nor one of Latin-1 anywhere, as "à" is a word. Western
	 * pages are behind so much damage that "Î±" is "α" all the same.
	 */
	return !(1U << page & TL_WESTERN_PAGES) && word->meant > LAST_OF_LATIN_1 &&
		   !(word->has_ascii && tl_traits_of(word->meant).alphabets & TL_LATIN_ALPHABETS);
}

/* Adds the word to its stretch. Returns false if it is to stay as it is. */
static bool
weigh_word(Mender *mender, const Word *word)
{
	Stretch *stretch = &mender->stretch;
	TlChar previous = word->start > mender->text.bytes ? char_before(word->start) : ' ';
	TlChar next = word->end < tl_text_end(mender->text) ? tl_utf8_peek(word->end) : ' ';

	/* Text is not garbled from the middle of a word: the end of "HÂLÂ»" is correct. */
	if (word->sequences == 0 || binds(previous) || binds(next))
		return false;

	TlText as_written = tl_text_between(word->start, word->end);
	TlText mended = {mender->out->bytes + word->start_in_output,
					 mender->out->length - word->start_in_output};
	size_t after = tl_count_oddities(previous, mended, next);
	size_t before = word->row_oddities;

	/* Counting is slow, so it is skipped where more oddities could not change the outcome. */
	if (before < after + (stretch->best_gain < CONVICTS_PART ? CONVICTS_PART : 0))
		before += tl_count_oddities(previous, as_written, next);
	mender->result.oddities += after;

	/* What was garbled twice is still garbled now, and the next round will weigh that. */
	if (after > 0 && tl_find_suspects(mended).with_sequence & 1U << mender->page)
		after = 0;

	/* Even in a garbled stretch, a sound word is not made odd: "CafÃ© NESCAFÉ®". */
	if (before == 0 && after > 0)
		return false;
	if (before > after && !is_chance(mender->page, word, after > 0))
		stretch->best_gain = TL_MAX(stretch->best_gain, before - after);
	if (after == 0 && word->has_ascii && tl_is_accented_latin(tl_traits_of(word->meant)))
		mender->result.letter = word->meant;
	stretch->mended_bytes += word->mended_bytes;
	return true;
}

static void
end_stretch(Mender *mender, const char *end)
{
	const Stretch *stretch = &mender->stretch;

	if (stretch->best_gain >= (mender->result.is_whole ? CONVICTS_WHOLE : CONVICTS_PART))
		mender->result.mended_bytes += stretch->mended_bytes;
	else
		go_back(mender, stretch->start, stretch->start_in_output);
	copy_up_to(mender, end);
	mender->stretch = (Stretch){.start = end, .start_in_output = mender->out->length};
}

/*
 * Whether a character that is in no sequence starts one of some page that we do not try. Pages
 * share many characters: cp437 explains the "├╝" of "Erg├╝l Tongu├з", but only cp866 has the "з".
 * So we look for half a sequence that is odd, as "├з" is and the "çã" of "ação" is not.
 */
static bool
starts_foreign_sequence(const TlPage *page, TlText text)
{
	const char *end = text.bytes;
	bool has_half = U8_IS_LEAD(tl_page_byte(page, tl_utf8_next(&end)));
	int chars = 1;

	for (; chars < ENOUGH_TO_SUSPECT && end < tl_text_end(text) && (uint8_t) *end >= 0x80; chars++)
		has_half |= U8_IS_TRAIL(tl_page_byte(page, tl_utf8_next(&end)));

	TlText piece = tl_text_between(text.bytes, end);

	return chars > 1 && has_half && tl_count_oddities(' ', piece, ' ') > 0 &&
		   tl_find_suspects(piece).with_sequence == 0;
}

/* A pass of its own, so that correct text does not pay for it. The buffer is left as it was. */
static bool
has_foreign_sequence(TlCommonPage page, TlText text, TlBuffer *scratch)
{
	const char *end = tl_text_end(text);
	size_t length = scratch->length;

	for (const char *at = text.bytes; (at = tl_skip_ascii_from(text, at)) < end; tl_poll_at(at))
	{
		TlText rest = tl_text_between(at, end);
		const char *next = tl_undo_sequence(&tl_common_pages[page], rest, scratch);

		scratch->length = length;
		if (next != NULL || (next = tl_read_damaged(page, rest, false).end) != NULL)
			at = next;
		else if (starts_foreign_sequence(&tl_common_pages[page], rest))
			return true;
		else
			tl_utf8_next(&at);
	}
	return false;
}

TlAttempt
tl_attempt_page(TlCommonPage page, TlText text, TlBuffer *out)
{
	Mender mender = {
		page, text, out, text.bytes, .stretch.start = text.bytes, .result.is_whole = true};
	const char *end = tl_text_end(text);

	out->length = 0;
	tl_buffer_reserve(out, text.length);
	for (const char *at = text.bytes; (at = tl_skip_ascii_from(text, at)) < end; tl_poll_at(at))
	{
		Word word = mend_word(&mender, at);

		if (weigh_word(&mender, &word))
			mender.copied = word.end;
		else
			go_back(&mender, word.start, word.start_in_output);
		mender.result.is_whole &= !word.has_lost_byte;
		at = word.end;
		if (at < end && (uint8_t) *at >= 0x80)
		{
			tl_utf8_next(&at);
			mender.result.is_whole = false;
			end_stretch(&mender, at);
		}
	}
	end_stretch(&mender, end);
	mender.result.is_refuted = mender.result.mended_bytes > 0 && !mender.result.is_whole &&
							   has_foreign_sequence(page, text, out);
	return mender.result;
}
