/*
 * ICU hands its word breaker the whole text for every run of Thai, which is quadratic and cannot
 * be cancelled. Here it gets a window: a stretch of the range, and the context that can matter.
 */
#include "transform/passes/word_break.h"

#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include "base/utf16.h"
#include "transform/model/script.h"

#define STRETCH_BYTES 12288
#define CONTEXT_BYTES 1024

/* Enough to see the letter beyond an apostrophe. */
#define CONTEXT_CHARS 2

/* The dictionaries look a few words ahead, so the breaks near a cut are left to the next window. */
#define UNSURE_UNITS 512

#define FIRST_CJK_SIGN 0x3000

/* The rules for word breaks skip marks, and a dictionary reads all adjacent text of its script. */
static bool
extends_context(TlChar c, TlChar edge)
{
	if (c < 0x80)
		return false;
	if ((U_GET_GC_MASK(c) & (U_GC_M_MASK | U_GC_CF_MASK | U_GC_LM_MASK)) != 0)
		return true;

	UScriptCode script = tl_script_of(c);
	UScriptCode edge_script = tl_script_of(edge);

	return uscript_breaksBetweenLetters(script) &&
		   (script == edge_script ||
			(edge_script != USCRIPT_THAI && uscript_breaksBetweenLetters(edge_script)));
}

/* No rule for word breaks looks across one of these, so the next word need not be divided. */
static bool
ends_context(char byte)
{
	return byte == ' ' || byte == '-' || byte == '(' || byte == ')' || byte == '/';
}

static TlText
context_behind(TlSpan span)
{
	TlChar edge = tl_utf8_peek(span.range.bytes);
	const char *end = tl_text_end(span.behind);
	const char *at = end;

	for (int left = CONTEXT_CHARS;
		 left > 0 && at > span.behind.bytes && end - at < CONTEXT_BYTES && !ends_context(at[-1]);)
		left -= !extends_context(tl_utf8_previous(&at), edge);
	return tl_text_between(at, end);
}

static TlText
context_ahead(TlSpan span)
{
	const char *at = span.ahead.bytes;
	const char *last = tl_text_end(span.range);
	const char *end = tl_text_end(tl_utf8_clip(span.ahead, CONTEXT_BYTES));
	TlChar edge = tl_utf8_previous(&last);

	for (int left = CONTEXT_CHARS; left > 0 && at < end && !ends_context(*at);)
		left -= !extends_context(tl_utf8_next(&at), edge);
	return tl_text_between(span.ahead.bytes, at);
}

TlSpan
tl_word_break_window(TlSpan span)
{
	return (TlSpan){context_behind(span), span.range, context_ahead(span)};
}

/*
 * ICU loads a dictionary at the first letter of its script. Japanese has signs of no script, such
 * as the length mark, which it would treat in one way before that and in another ever after.
 */
static void
load_dictionary_for_signs(UBreakIterator *words, const UChar *units, int32_t count,
						  UErrorCode *status)
{
	for (int32_t i = 0; i < count; i++)
		if (units[i] >= FIRST_CJK_SIGN && tl_script_of(units[i]) == TL_NO_SCRIPT)
		{
			ubrk_setText(words, u"漢字", -1, status);
			ubrk_next(words);
			return;
		}
}

static bool
is_between_letters(const UChar *units, int32_t count, int32_t offset)
{
	UChar32 before;
	UChar32 after;

	if (offset == 0)
		return false;
	U16_GET(units, 0, offset - 1, count, before);
	U16_GET(units, 0, offset, count, after);
	return (U_GET_GC_MASK(before) & (U_GC_L_MASK | U_GC_M_MASK)) != 0 &&
		   (U_GET_GC_MASK(after) & (U_GC_L_MASK | U_GC_M_MASK)) != 0;
}

/* Moves the cursor from one offset in the window to another. */
static void
advance_units(TlTape *tape, int32_t *offset, int32_t target)
{
	const char *at = tape->ahead;

	while (*offset < target)
		*offset += tl_utf8_next(&at) > 0xFFFF ? 2 : 1;
	tl_tape_advance(tape, (size_t) (at - tape->ahead));
}

static bool
break_window(TlJob *job, UBreakIterator *words, TlTape *tape)
{
	UChar units[STRETCH_BYTES + 2 * (CONTEXT_BYTES + TL_UTF8_MAX_BYTES)];
	UErrorCode status = U_ZERO_ERROR;
	TlSpan span = tl_tape_span(tape);
	TlText stretch = tl_utf8_clip(span.range, STRETCH_BYTES);
	bool is_last = stretch.length == span.range.length;
	int32_t start = tl_to_utf16(context_behind(span), units);
	int32_t end = start + tl_to_utf16(stretch, units + start);
	int32_t count = end + (is_last ? tl_to_utf16(context_ahead(span), units + end) : 0);
	int32_t limit = is_last ? end : end - UNSURE_UNITS;
	int32_t offset = start;

	load_dictionary_for_signs(words, units, count, &status);
	ubrk_setText(words, units, count, &status);
	if (U_FAILURE(status))
		return tl_icu_failed(job->error, status);
	for (int32_t boundary; (boundary = ubrk_next(words)) != UBRK_DONE && boundary < limit;)
	{
		if (boundary < start)
			continue;
		advance_units(tape, &offset, boundary);
		if (is_between_letters(units, count, boundary) &&
			!tl_tape_replace(job, tape, 0, tl_text(" ")))
			return false;
	}
	if (is_last || offset == start)
		advance_units(tape, &offset, limit);
	tl_tick(job, (size_t) count);
	return true;
}

bool
tl_break_words(TlJob *job, UBreakIterator *words, TlTape *tape)
{
	while (tl_tape_range(tape).length > 0)
		if (!break_window(job, words, tape))
			return false;
	return true;
}
