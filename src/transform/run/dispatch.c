/*
 * Any-X cuts the range into runs of one script. Characters with no script, such as digits, spaces
 * and most marks, belong to the runs on both sides. So in "Ива 12 Αθ", Cyrillic-Latin gets
 * "Ива 12 ", and Greek-Latin then gets what that made of " 12 ", followed by "Αθ". ICU finds the
 * runs in the whole text, not in the range, so the text around the range can decide the script.
 */
#include "transform/run/dispatch.h"

#include "transform/compile/tree.h"
#include "transform/model/script.h"

/* Text with no script is transformed again by each run beside it, which must not be free. */
#define STEPS_PER_BYTE_REDONE 16

static UScriptCode
script_behind(TlTape *tape)
{
	TlScriptMemo *memo = &tape->scripts;
	size_t offset = (size_t) (tape->gap - tape->start);

	if (memo->head == 0 || memo->head > offset)
	{
		memo->head = 0;
		memo->head_script = TL_NO_SCRIPT;
	}

	const char *tail =
		tl_scriptless_tail(tl_text_between(tape->start + memo->head, tape->gap)).bytes;

	if (tail > tape->start + memo->head)
		memo->head_script = tl_script_of(tl_utf8_previous(&tail));
	memo->head = offset;
	return (UScriptCode) memo->head_script;
}

static UScriptCode
script_after_range(TlTape *tape)
{
	TlScriptMemo *memo = &tape->scripts;
	TlText ahead = tl_tape_span(tape).ahead;

	if (ahead.length > memo->common_from || ahead.length < memo->common_to)
	{
		memo->common_from = ahead.length;
		memo->common_to = ahead.length - tl_script_span(ahead, TL_NO_SCRIPT).length;
	}
	return tl_first_script(tl_text_between(tape->end - memo->common_to, tape->end));
}

/* The script whose run holds the first character of the range. */
static UScriptCode
opening_script(TlTape *tape)
{
	TlText range = tl_tape_range(tape);
	UScriptCode script = tl_script_of(tl_utf8_peek(range.bytes));

	if (script == TL_NO_SCRIPT)
		script = script_behind(tape);
	if (script == TL_NO_SCRIPT)
		script = tl_first_script(range);
	return script == TL_NO_SCRIPT ? script_after_range(tape) : script;
}

/* Transforms the next bytes, together with the scriptless output before them. */
static bool
transform_run(TlJob *job, TlPass *child, TlTape *tape, const TlMark *range_start, size_t bytes)
{
	size_t context_bytes = tape->context_bytes;

	if (tl_pass_is_empty(child))
	{
		tl_tape_advance(tape, bytes);
		return true;
	}

	size_t redone =
		tl_scriptless_tail(tl_text_between(tape->start + range_start->offset, tape->gap)).length;

	tl_tape_narrow(tape, bytes);
	tl_tape_retreat(tape, redone);
	if (!tl_spend(job, (uint64_t) redone * STEPS_PER_BYTE_REDONE) ||
		!job->run_nested(job, child, tape))
		return false;
	tape->context_bytes = context_bytes;
	return true;
}

static bool
transform_runs(TlJob *job, TlPass *pass, TlTape *tape, const TlMark *range_start)
{
	for (UScriptCode script = opening_script(tape);;)
	{
		TlText range = tl_tape_range(tape);
		size_t bytes = tl_script_span(range, script).length;
		TlPass *child = tl_dispatch_child(job, pass, script);

		if (child == NULL || !transform_run(job, child, tape, range_start, bytes))
			return false;
		if (bytes < range.length)
		{
			script = tl_script_of(tl_utf8_peek(tape->ahead));
			continue;
		}

		/*
		 * If the last run has no transform, ICU gives its trailing digits and punctuation to the
		 * transform of the script that follows the range.
		 */
		if (!tl_pass_is_empty(child) || range.length == 0 || tape->context_bytes == 0)
			return true;
		script = script_after_range(tape);
	}
}

bool
tl_dispatch(TlJob *job, TlPass *pass, TlTape *tape)
{
	TlMark range_start;

	tl_tape_mark(tape, &range_start);

	bool ok = transform_runs(job, pass, tape, &range_start);

	tape->marks = range_start.outer;
	return ok;
}
