/*
 * "é" is the bytes C3 A9, and Windows-1252 shows those as "Ã©". Such sequences are easy to find
 * and to undo. But correct text has them too: the end of "“IRMÃ”" would decode to "Ô", and the
 * start of "Рівне" to "г". So we score both readings for oddness, and mend only on good evidence.
 *
 * A *run* is one or more sequences with nothing between them. Its *gain* is how much less odd it
 * is, among its neighbors, once decoded. A *stretch* is runs with only ASCII between them, which
 * are likely to share their history. Its best run convicts it, with some help from the second best,
 * and then the others need only be plausible. No more gains add up, so a long correct text is
 * hardly more at risk than its words are. A character outside ASCII that is in no sequence ends a
 * stretch, and it raises the bar: it shows that the value was not garbled as a whole.
 *
 * A round mends what the best page explains. Rounds repeat until one changes nothing, which undoes
 * garbling several times over and makes the result its own result.
 */
#include "clean/evidence.h"
#include "clean/gain.h"
#include "clean/mojibake.h"
#include "clean/traits.h"

/* Real text needs a few. Text that needs more is left as it is, which keeps the time linear. */
#define MAX_ROUNDS 24

/* Bars for a run's gain. */
#define CONVICTS_WHOLE 13
#define CONVICTS_PART 17
#define CONVICTS_OUT_OF_PLACE 8
#define PER_ORNAMENT 7
#define MOST_ORNAMENTS 2
#define PLAUSIBLE (-3)

/* So many sequences in a row are beyond doubt. */
#define LONG_RUN 4

/* The output holds a stretch as if it were convicted, until it ends. */
typedef struct Stretch
{
	const char *start;
	size_t start_in_output;
	size_t run_bytes;
	int best_gain;
	int second_gain; /* of a run that starts with another character than the best one */
	TlChar best_meant;
	bool has_more_than_words;
} Stretch;

/* One page's attempt at a text. */
typedef struct Attempt
{
	TlText text;
	TlPage page;
	TlBuffer *out;
	const char *copied;      /* the text before this is in the output */
	bool is_whole;           /* all that is not ASCII has been in sequences so far */
	bool has_quotation_mark; /* a correct one, so far */
	bool is_latin_text;
	bool awaits_closing_quote; /* an opening one has been mended */
	int ornaments;             /* negative until they are counted */

	Stretch stretch;
	size_t mended_bytes;
} Attempt;

static TL_ALWAYS_INLINE bool
sequence_at(const Attempt *attempt, const char *at, TlSequence *sequence)
{
	const char *end = tl_text_end(attempt->text);

	if (at == end || tl_is_ascii(*at))
		return false;

	TlText rest = tl_text_between(at, end);

	if (attempt->awaits_closing_quote && tl_read_broken_quote(attempt->page, rest, sequence))
		return true;

	/* Two bytes of which one is guessed are too little to bring in a rare character. */
	return tl_read_sequence(attempt->page, rest, sequence) &&
		   !(sequence->has_lost_space && sequence->meant < 0x800 &&
			 tl_traits_of(sequence->meant).rarity >= TL_RARE);
}

static void
add_run(Stretch *stretch, const TlRun *run, int gain)
{
	if (run->first.meant != stretch->best_meant)
		stretch->second_gain = TL_MAX(stretch->second_gain, TL_MIN(gain, stretch->best_gain));
	if (gain > stretch->best_gain)
	{
		stretch->best_gain = gain;
		stretch->best_meant = run->first.meant;
	}
	stretch->run_bytes += (size_t) (run->end - run->start);
	stretch->has_more_than_words = stretch->has_more_than_words || !tl_could_be_word(run);
}

/* Appends what the run means, and finds its end. Returns how many of its sequences are evidence. */
static size_t
decode_run(Attempt *attempt, TlRun *run)
{
	TlSequence sequence = run->first;
	TlChar last = run->before;
	size_t count = 0;

	do
	{
		tl_buffer_append_char(attempt->out, sequence.meant);
		if (sequence.meant == TL_OPENING_QUOTE || sequence.meant == TL_CLOSING_QUOTE)
			attempt->awaits_closing_quote = sequence.meant == TL_OPENING_QUOTE;
		run->rest = tl_text_between(sequence.end, tl_text_end(attempt->text));
		if (!sequence.has_lost_space)
			count += sequence.meant != last;
		else if ((run->keeps_space = tl_space_parts_words(last, &sequence, run->rest)))
			break;
		last = sequence.meant;
		tl_poll_at(sequence.end);
	} while (sequence_at(attempt, sequence.end, &sequence));

	run->end = run->rest.bytes;
	return count;
}

/* Whether so many sequences in a row need no weighing. Most runs of a garbled value are such. */
static bool
is_obvious(const Attempt *attempt, size_t sequences)
{
	if (attempt->is_whole && attempt->stretch.best_gain >= TL_BEYOND_DOUBT)
		return sequences > 1;

	/* Kazakh words in capitals and drawings of boxes have long runs by chance. */
	return sequences >= LONG_RUN && attempt->page != TL_PAGE_1251 && attempt->page != TL_PAGE_437;
}

/* Writes the run that starts with a sequence to the output if it is plausible. Returns its end. */
static const char *
try_run(Attempt *attempt, const char *start, TlSequence first)
{
	TlBuffer *out = attempt->out;
	TlRun run = {.page = attempt->page,
				 .start = start,
				 .first = first,
				 .before = ' ',
				 .follows_mended = start == attempt->copied,
				 .follows_quotation = attempt->has_quotation_mark,
				 .is_in_latin_text = attempt->is_latin_text};

	tl_buffer_append(out, tl_text_between(attempt->copied, start));

	size_t offset = out->length;
	const char *before = out->bytes + offset;

	if (offset > 0)
		run.before = tl_utf8_previous(&before);

	int gain = is_obvious(attempt, decode_run(attempt, &run))
				   ? TL_BEYOND_DOUBT
				   : tl_gain(&run, tl_buffer_text(out), offset);

	attempt->copied = gain < PLAUSIBLE ? start : run.end;
	if (gain < PLAUSIBLE)
		out->length = offset;
	else
	{
		if (run.keeps_space)
			tl_buffer_append_char(out, ' ');
		add_run(&attempt->stretch, &run, gain);
	}
	return run.end;
}

static bool
is_convicted(Attempt *attempt)
{
	const Stretch *stretch = &attempt->stretch;
	int gain = stretch->best_gain + stretch->second_gain / 2;

	if (attempt->is_whole)
	{
		/* Here a few Cyrillic letters or pieces of boxes would be alone in Latin text. */
		bool is_out_of_place = attempt->is_latin_text &&
							   (attempt->page == TL_PAGE_1251 || attempt->page == TL_PAGE_437);

		return gain >= (is_out_of_place ? CONVICTS_OUT_OF_PLACE : CONVICTS_WHOLE);
	}

	int margin = attempt->mended_bytes > 0      ? gain - CONVICTS_WHOLE
				 : stretch->has_more_than_words ? stretch->best_gain - CONVICTS_PART
												: -1;

	if (margin >= 0 && attempt->ornaments < 0)
		attempt->ornaments = tl_count_ornaments(attempt->page, attempt->text, MOST_ORNAMENTS);
	return margin >= 0 && margin >= attempt->ornaments * PER_ORNAMENT;
}

static void
end_stretch(Attempt *attempt, const char *end)
{
	if (is_convicted(attempt))
		attempt->mended_bytes += attempt->stretch.run_bytes;
	else
	{
		attempt->out->length = attempt->stretch.start_in_output;
		attempt->copied = attempt->stretch.start;
		attempt->awaits_closing_quote &= attempt->mended_bytes > 0;
	}
	tl_buffer_append(attempt->out, tl_text_between(attempt->copied, end));
	attempt->copied = end;
	attempt->stretch = (Stretch){.start = end, .start_in_output = attempt->out->length};
}

/* Writes the text with all that one page convicts mended. */
static Attempt
try_page(TlText text, TlPage page, bool is_latin_text, TlBuffer *out)
{
	Attempt attempt = {.text = text,
					   .page = page,
					   .out = out,
					   .copied = text.bytes,
					   .is_whole = true,
					   .is_latin_text = is_latin_text,
					   .ornaments = -1,
					   .stretch.start = text.bytes};
	const char *end = tl_text_end(text);
	TlSequence sequence;

	out->length = 0;
	tl_buffer_reserve(out, text.length);
	for (const char *at = text.bytes;
		 (at = text.bytes + tl_skip_ascii(text, (size_t) (at - text.bytes))) < end; tl_poll_at(at))
	{
		const char *start = at;

		if (!sequence_at(&attempt, at, &sequence))
			attempt.has_quotation_mark |= tl_is_quotation_mark(tl_utf8_next(&at));
		else
		{
			at = try_run(&attempt, at, sequence);

			/*
			 * A rejected sequence that ends in a space was a correct letter, and ends the stretch.
			 */
			if (attempt.copied == at || !sequence.has_lost_space)
				continue;
		}
		attempt.is_whole = false;
		if (attempt.stretch.run_bytes > 0)
			end_stretch(&attempt, start);
	}
	end_stretch(&attempt, end);
	return attempt;
}

/* Windows-1252 that was read as Latin-1. Returns whether there was any. */
static bool
replace_c1_controls(TlText text, TlBuffer *out)
{
	out->length = 0;
	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll_at(at))
	{
		TlChar c = tl_utf8_next(&at);

		tl_buffer_append_char(out, tl_is_c1_control(c) ? tl_c1_as_windows(c) : c);
	}
	return !tl_text_equal(tl_buffer_text(out), text);
}

static void
swap(TlBuffer *a, TlBuffer *b)
{
	TlBuffer held = *a;

	*a = *b;
	*b = held;
}

/* Returns whether it changed anything. */
static bool
mend_once(TlText text, TlBuffer *best, TlBuffer *spare)
{
	TlSuspects suspects = tl_find_suspects(text);
	Attempt winner = {0};

	while (suspects.with_sequence != 0)
	{
		unsigned likely = suspects.with_sequence & suspects.with_all_chars;
		TlPage page = (TlPage) __builtin_ctz(likely != 0 ? likely : suspects.with_sequence);
		Attempt attempt = try_page(text, page, suspects.has_small_ascii, spare);

		if (attempt.mended_bytes > winner.mended_bytes ||
			(attempt.mended_bytes == winner.mended_bytes && page < winner.page))
		{
			winner = attempt;
			swap(best, spare);
		}
		if (attempt.is_whole && attempt.mended_bytes > 0)
			break;
		suspects.with_sequence &= ~(1U << page);
	}
	return winner.mended_bytes > 0 || (suspects.has_c1_control && replace_c1_controls(text, best));
}

bool
tl_fix_mojibake(TlText text, TlArena *arena, TlText *mended, TlError *error)
{
	TlBuffer current = {.arena = arena};
	TlBuffer next = current;
	TlBuffer spare = current;

	*mended = text;
	if (tl_ascii_prefix(text) == text.length)
		return true;
	if (!tl_load_pages(error))
		return false;
	for (int round = 0; round < MAX_ROUNDS; round++)
	{
		if (!mend_once(*mended, &next, &spare))
			return true;
		swap(&current, &next);
		*mended = tl_buffer_text(&current);
	}
	*mended = text;
	return true;
}
