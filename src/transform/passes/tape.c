#include "transform/passes/tape.h"

#include "base/utf16.h"

#define SPARE_BYTES 128

/* Makes the gap at least this wide. */
static void
widen_gap(TlTape *tape, size_t bytes)
{
	size_t behind = (size_t) (tape->gap - tape->start);
	size_t ahead = (size_t) (tape->end - tape->ahead);
	size_t old_capacity = (size_t) (tape->end - tape->start);
	size_t capacity = (behind + bytes + ahead + 1) / 2 * 3 + SPARE_BYTES;

	tape->start = tl_resize(tape->arena, tape->start, capacity);
	tape->gap = tape->start + behind;
	tape->end = tape->start + capacity;
	tape->ahead = memmove(tape->end - ahead, tape->start + old_capacity - ahead, ahead);
}

void
tl_tape_load(TlTape *tape, TlSpan span)
{
	size_t bytes = span.behind.length + span.range.length + span.ahead.length;

	tape->gap = tape->start;
	tape->ahead = tape->end;
	if (bytes >= (size_t) (tape->end - tape->start))
		widen_gap(tape, bytes);
	memcpy(tape->start, span.behind.bytes, span.behind.length);
	tape->gap += span.behind.length;
	tape->ahead -= span.range.length + span.ahead.length;
	memcpy(tape->ahead, span.range.bytes, span.range.length);
	memcpy(tape->ahead + span.range.length, span.ahead.bytes, span.ahead.length);
	tape->context_bytes = span.ahead.length;
	tape->marks = NULL;
	tape->has_backed_up = false;
	tape->repetitions.count = 0;
	tape->scripts = (TlScriptMemo){0};
	tape->scratch.arena = tape->arena;
}

static void
release(TlTape *tape)
{
	tl_free(tape->start);
	tl_free(tape->repetitions.items);
	tl_free(tape->scratch.bytes);
}

void
tl_tape_retreat(TlTape *tape, size_t bytes)
{
	size_t offset = (size_t) (tape->gap - tape->start) - bytes;

	for (TlMark *mark = tape->marks; mark != NULL && mark->offset > offset; mark = mark->outer)
	{
		mark->further_units +=
			tl_utf16_length((TlText){tape->start + offset, mark->offset - offset});
		mark->offset = offset;
	}
	tape->gap -= bytes;
	tape->ahead -= bytes;
	memmove(tape->ahead, tape->gap, bytes);
}

bool
tl_tape_replace(TlJob *job, TlTape *tape, size_t bytes, TlText text)
{
	size_t behind = (size_t) (tape->gap - tape->start);
	size_t ahead = (size_t) (tape->end - tape->ahead) - bytes;

	if (text.length > bytes && !tl_check_length(job, behind + text.length + ahead))
		return false;
	tape->ahead += bytes;
	if (text.length > (size_t) (tape->ahead - tape->gap))
		widen_gap(tape, text.length);
	memcpy(tape->gap, text.bytes, text.length);
	tape->gap += text.length;

	if (behind < tape->scripts.head)
		tape->scripts.head = 0;
	tape->scripts.common_from = TL_MIN(tape->scripts.common_from, ahead);
	for (size_t i = 0; i < tape->repetitions.count; i++)
	{
		TlRepetition *known = &tape->repetitions.items[i];

		known->inner = TL_MIN(known->inner, known->is_behind ? behind : ahead);
	}
	return true;
}

static TlRepetition *
repetition_of(TlTape *tape, const TlElement *element, bool is_behind)
{
	for (size_t i = 0; i < tape->repetitions.count; i++)
		if (tape->repetitions.items[i].element == element &&
			tape->repetitions.items[i].is_behind == is_behind)
			return &tape->repetitions.items[i];
	TL_PUSH(tape->arena, tape->repetitions,
			(TlRepetition){.element = element, .is_behind = is_behind});
	return &tape->repetitions.items[tape->repetitions.count - 1];
}

const char *
tl_tape_skip_matching(TlTape *tape, const TlElement *element, const char *at, const char *edge,
					  bool is_behind)
{
	TlRepetition *known = repetition_of(tape, element, is_behind);
	size_t from = (size_t) (is_behind ? at - tape->start : tape->end - at);
	size_t limit = (size_t) (is_behind ? edge - tape->start : tape->end - edge);
	size_t reached = from;
	bool has_met_known = false;

	while (reached > limit)
	{
		if (reached <= known->inner && reached > known->outer)
		{
			reached = known->outer;
			has_met_known = true;
			continue;
		}
		at = is_behind ? tape->start + reached : tape->end - reached;
		if (!tl_element_matches(element, is_behind ? tl_utf8_previous(&at) : tl_utf8_next(&at)))
			break;
		reached = (size_t) (is_behind ? at - tape->start : tape->end - at);
		tl_poll_at(at);
	}
	known->inner = has_met_known ? TL_MAX(known->inner, from) : from;
	known->outer = reached;
	reached = TL_MAX(reached, limit);
	return is_behind ? tape->start + reached : tape->end - reached;
}

void
tl_tape_mark(TlTape *tape, TlMark *mark)
{
	*mark = (TlMark){.offset = (size_t) (tape->gap - tape->start), .outer = tape->marks};
	tape->marks = mark;
}

void
tl_tape_return(TlTape *tape, const TlMark *mark)
{
	tl_tape_retreat(tape, (size_t) (tape->gap - tape->start) - mark->offset);

	TlText range = tl_tape_range(tape);
	const char *at = range.bytes;

	for (size_t units = 0; units < mark->further_units && at < tl_text_end(range);)
		units += tl_utf8_next(&at) > 0xFFFF ? 2 : 1;
	tl_tape_advance(tape, (size_t) (at - range.bytes));
}

bool
tl_run_text(TlJob *job, TlPass *pass, TlText text, TlBuffer *out)
{
	TlTape tape = {.arena = job->arena};

	tl_tape_load(&tape, tl_span_alone(text));

	bool ok = job->run_nested(job, pass, &tape);

	if (ok)
		tl_buffer_append(out, tl_tape_span(&tape).behind);
	release(&tape);
	return ok;
}
