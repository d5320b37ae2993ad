/*
 * "é" is the bytes C3 A9, and Windows-1252 shows those as "Ã©". Such sequences are easy to find
 * and to undo. But correct text has them too: the end of "“IRMÃ”" would decode to "Ô", and the
 * start of "Рівне" to "г". So we score both readings for oddness, and mend only on good evidence.
 *
 * A *run* is one or more sequences with nothing between them. Its *gain* is how much less odd it
 * is, among its neighbors, once decoded. A *stretch* is runs with only ASCII between them, which
 * are likely to share their history. One run with a high gain convicts its stretch, and then the
 * others need only be plausible. Gains do not add up, so a long correct text is no more at risk
 * than its words are. A character outside ASCII that is in no sequence ends a stretch, and it
 * raises the bar: it shows that the value was not garbled as a whole.
 *
 * A round mends what the best page explains. Rounds repeat until one changes nothing, which undoes
 * garbling several times over and makes the result its own result.
 */
#include <stdlib.h>

#include <unicode/uscript.h>

#include "clean/misreading.h"
#include "clean/mojibake.h"
#include "clean/oddness.h"

/* Real text needs a few. Text that needs more is left as it is, which keeps the time linear. */
#define MAX_ROUNDS 24

/* Bars for a run's gain. */
#define CONVICTS_WHOLE 13
#define CONVICTS_PART 17
#define PLAUSIBLE (-3)
#define BEYOND_DOUBT 48

/* What counts against a run. */
#define LOST_SPACE 3
#define FOREIGN_SCRIPT 5
#define TOUCHES_CORRECT_LETTER 7
#define CLOSES_QUOTATION 14

/* How many characters on each side of a run can change its gain. */
#define CONTEXT_CHARS 2

/* One page's attempt at a text. */
typedef struct Attempt
{
	TlText text;
	TlPage page;
	TlBuffer *out;
	const char *copied; /* the text before this is in the output */
	bool is_whole;      /* all that is not ASCII has been in sequences so far */
	bool is_in_quotation;

	/* The output holds the stretch as if it were convicted. These say how to take that back. */
	int best_gain;
	size_t length_before_stretch;
	const char *copied_before_stretch;
} Attempt;

static inline bool
is_ascii(char byte)
{
	return (uint8_t) byte < 0x80;
}

static inline bool
sequence_at(const Attempt *attempt, const char *at, TlSequence *sequence)
{
	const char *end = tl_text_end(attempt->text);

	return at < end && !is_ascii(*at) &&
		   tl_read_sequence(attempt->page, tl_text_between(at, end), sequence);
}

static void
read_text(TlReading *reading, const char *at, const char *end)
{
	while (at < end)
		tl_reading_add(reading, tl_utf8_next(&at));
}

/* The characters before a run. They come from the output if they have been mended themselves. */
static TlReading
reading_before(const Attempt *attempt, const char *run)
{
	TlReading reading = {0};
	const char *start = run;
	int count = 0;

	for (; count < CONTEXT_CHARS && start > attempt->copied; count++)
		tl_utf8_previous(&start);
	if (count < CONTEXT_CHARS && attempt->out->length > 0)
	{
		const char *end = attempt->out->bytes + attempt->out->length;

		tl_reading_add(&reading, tl_utf8_previous(&end));
	}
	read_text(&reading, start, run);
	return reading;
}

/* Reads on after a run, up to the next sequence: that one's fate is not known yet. */
static void
read_after(const Attempt *attempt, const char *at, TlReading *garbled, TlReading *mended)
{
	TlSequence next;

	for (int i = 0; i < CONTEXT_CHARS && at < tl_text_end(attempt->text); i++)
	{
		if (sequence_at(attempt, at, &next) && !next.has_lost_space)
			return;

		TlChar c = tl_utf8_next(&at);

		tl_reading_add(garbled, c);
		tl_reading_add(mended, c);
	}
}

static bool
is_letter_outside_ascii(TlChar c)
{
	return c >= 0x80 && tl_is_letter(tl_traits_of(c).role);
}

static bool
is_quotation_mark(TlChar c)
{
	return c == 0xAB || c == 0xBB || (c >= 0x2018 && c <= 0x201E) || c == 0x2039 || c == 0x203A ||
		   (c >= 0x91 && c <= 0x94);
}

/* What speaks against a run beyond the two readings. */
static int
doubts(const Attempt *attempt, TlText run, TlChar first_meant)
{
	const char *before = run.bytes;
	const char *last = tl_text_end(run);
	int script = tl_traits_of(first_meant).script;
	int doubts = 0;

	if (script != USCRIPT_COMMON && script != USCRIPT_LATIN &&
		script != tl_traits_of(tl_utf8_peek(run.bytes)).script)
		doubts += FOREIGN_SCRIPT;
	if ((before > attempt->copied && is_letter_outside_ascii(tl_utf8_previous(&before))) ||
		(last < tl_text_end(attempt->text) && is_letter_outside_ascii(tl_utf8_peek(last))))
		doubts += TOUCHES_CORRECT_LETTER;
	if (attempt->is_in_quotation && is_quotation_mark(tl_utf8_previous(&last)))
		doubts += CLOSES_QUOTATION;
	return doubts;
}

/*
 * "Ã la" was "à la" until something made one space of two. Few words start with that letter, so
 * the space stays unless one of them follows.
 */
static bool
keeps_space(const Attempt *attempt, const char *start, const TlSequence *sequence)
{
	static const char *const endings[] = {"s ", "quel", "quil", "rea", "ite", "mbit", "lbum"};
	TlText rest = tl_text_between(sequence->end, tl_text_end(attempt->text));

	if (sequence->meant != 0xE0 || rest.length == 0 ||
		(is_ascii(*rest.bytes) && tl_traits_of(*rest.bytes).role < TL_ROLE_DIGIT) ||
		tl_is_letter(reading_before(attempt, start).last))
		return false;
	for (size_t i = 0; i < TL_LENGTH(endings); i++)
		if (tl_text_equal(tl_utf8_clip(rest, strlen(endings[i])), tl_text(endings[i])))
			return false;
	return true;
}

/* Writes the run that starts with a sequence to the output if it is plausible. Returns its end. */
static const char *
try_run(Attempt *attempt, const char *start, TlSequence sequence)
{
	TlBuffer *out = attempt->out;
	size_t length_before = out->length;
	TlReading garbled = reading_before(attempt, start);
	TlReading mended = garbled;
	TlChar first_meant = sequence.meant;
	bool is_spaced = sequence.has_lost_space && keeps_space(attempt, start, &sequence);
	const char *at = start;

	tl_buffer_append(out, tl_text_between(attempt->copied, start));
	do
	{
		if (abs(garbled.oddness - mended.oddness) < BEYOND_DOUBT)
		{
			read_text(&garbled, at, sequence.end);
			tl_reading_add(&mended, sequence.meant);
			mended.oddness += sequence.has_lost_space ? LOST_SPACE : 0;
		}
		tl_buffer_append_char(out, sequence.meant);
		at = sequence.end;
		tl_poll_at(at);
	} while (!is_spaced && sequence_at(attempt, at, &sequence));

	if (is_spaced)
	{
		tl_buffer_append_char(out, ' ');
		tl_reading_add(&mended, ' ');
	}
	if (abs(garbled.oddness - mended.oddness) < BEYOND_DOUBT)
	{
		read_after(attempt, at, &garbled, &mended);
		mended.oddness += doubts(attempt, tl_text_between(start, at), first_meant);
	}

	int gain = garbled.oddness - mended.oddness;

	if (gain < PLAUSIBLE)
		out->length = length_before;
	else
		attempt->copied = at;
	attempt->best_gain = TL_MAX(attempt->best_gain, gain);
	return at;
}

static void
end_stretch(Attempt *attempt)
{
	if (attempt->best_gain < (attempt->is_whole ? CONVICTS_WHOLE : CONVICTS_PART))
	{
		attempt->out->length = attempt->length_before_stretch;
		attempt->copied = attempt->copied_before_stretch;
	}
	attempt->best_gain = 0;
	attempt->length_before_stretch = attempt->out->length;
	attempt->copied_before_stretch = attempt->copied;
}

/* Writes the text with all that one page convicts mended. Returns whether that was all of it. */
static bool
try_page(TlText text, TlPage page, TlBuffer *out)
{
	Attempt attempt = {text, page, out, text.bytes, true, .copied_before_stretch = text.bytes};
	const char *end = tl_text_end(text);
	TlSequence sequence;

	out->length = 0;
	tl_buffer_reserve(out, text.length);
	for (const char *at = text.bytes;
		 (at = text.bytes + tl_skip_ascii(text, (size_t) (at - text.bytes))) < end; tl_poll_at(at))
	{
		if (sequence_at(&attempt, at, &sequence))
		{
			const char *after = try_run(&attempt, at, sequence);

			/* Without its space, such a sequence is just a correct character. */
			if (attempt.copied == after || !sequence.has_lost_space)
			{
				at = after;
				continue;
			}
		}
		attempt.is_whole = false;
		end_stretch(&attempt);

		TlChar correct = tl_utf8_next(&at);

		if (is_quotation_mark(correct) && tl_traits_of(correct).role != TL_ROLE_APOSTROPHE)
			attempt.is_in_quotation = !attempt.is_in_quotation;
	}
	end_stretch(&attempt);
	tl_buffer_append(out, tl_text_between(attempt.copied, end));
	return attempt.is_whole && out->length < text.length;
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

/* Returns whether it changed anything. Mending shortens a text, so the shortest explains most. */
static bool
mend_once(TlText text, TlBuffer *best, TlBuffer *spare)
{
	TlSuspects suspects = tl_find_suspects(text);
	size_t shortest = text.length;

	while (suspects.with_sequence != 0)
	{
		unsigned likely = suspects.with_sequence & suspects.with_all_chars;
		TlPage page = (TlPage) __builtin_ctz(likely != 0 ? likely : suspects.with_sequence);
		bool is_whole = try_page(text, page, spare);

		if (spare->length < shortest)
		{
			shortest = spare->length;
			swap(best, spare);
		}
		if (is_whole)
			break;
		suspects.with_sequence &= ~(1U << page);
	}
	return shortest < text.length || (suspects.has_c1_control && replace_c1_controls(text, best));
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
