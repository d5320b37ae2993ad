#include "clean/gain.h"
#include "clean/oddness.h"
#include "clean/word_end.h"

#define ANOTHER_SEQUENCE 4
#define GARBLED_AGAIN 16
#define LOST_SPACE 3

/* How many characters on each side of a run can change its gain. */
#define CONTEXT_CHARS 2

/* Only so much of a long run is weighed. */
#define MOST_BYTES 256

static void
read_text(TlReading *reading, const char *at, const char *end)
{
	while (at < end)
		tl_reading_add(reading, tl_utf8_next(&at));
}

static TlReading
reading_at_end(TlText text)
{
	TlReading reading = {0};
	const char *start = tl_text_end(text);

	for (int i = 0; i < CONTEXT_CHARS && start > text.bytes; i++)
		tl_utf8_previous(&start);
	read_text(&reading, start, tl_text_end(text));
	return reading;
}

/* Reads the run both ways. Returns false if it has stopped early, since it is clearly garbled. */
static bool
read_run(const TlRun *run, TlReading *garbled, TlReading *mended)
{
	TlSequence sequence = run->first;
	const char *at = run->start;
	TlChar last = 0;

	do
	{
		/* Saying a thing again, as a row of "× × ×" does, is no more evidence. */
		if (sequence.meant != last)
		{
			read_text(garbled, at, sequence.end);
			tl_reading_add(mended, sequence.meant);
			if (sequence.has_lost_space)
				mended->oddness += LOST_SPACE;
			else if (at > run->start && run->page != TL_PAGE_1251)
				garbled->oddness += ANOTHER_SEQUENCE;
		}
		if (at > run->start && garbled->oddness - mended->oddness >= TL_BEYOND_DOUBT)
			return false;
		last = sequence.meant;
		at = sequence.end;
	} while (at < run->end && at - run->start < MOST_BYTES &&
			 tl_read_sequence(run->page, tl_text_between(at, run->end), &sequence));
	return true;
}

/* Reads on after a run, up to the next sequence: that one's fate is not known yet. */
static void
read_after(const TlRun *run, TlReading *garbled, TlReading *mended)
{
	const char *at = run->end;
	const char *end = tl_text_end(run->rest);
	TlSequence next;

	if (run->keeps_space)
		tl_reading_add(mended, ' ');
	for (int i = 0; i < CONTEXT_CHARS && at < end; i++)
	{
		if (tl_read_sequence(run->page, tl_text_between(at, end), &next) && !next.has_lost_space)
			return;

		TlChar c = tl_utf8_next(&at);

		tl_reading_add(garbled, c);
		tl_reading_add(mended, c);
	}
}

int
tl_gain(const TlRun *run, TlText output, size_t offset)
{
	TlText before = {output.bytes, offset};
	TlReading garbled = reading_at_end(before);
	TlReading mended = garbled;
	TlSequence again;

	if (!read_run(run, &garbled, &mended))
		return TL_BEYOND_DOUBT;
	read_after(run, &garbled, &mended);
	if (tl_read_sequence(run->page, (TlText){output.bytes + offset, output.length - offset},
						 &again))
		garbled.oddness += GARBLED_AGAIN;

	int gain = garbled.oddness - mended.oddness + tl_weigh_circumstances(run);

	return gain > 0 && tl_could_end_word(run, before) ? 0 : gain;
}
