#include "transform/run/interpreter.h"

#include "transform/compile/tree.h"
#include "transform/fuse/machine.h"
#include "transform/passes/convert.h"
#include "transform/passes/rewrite.h"
#include "transform/passes/word_break.h"
#include "transform/run/dispatch.h"

static bool
run_sequence(TlJob *job, const TlPass *pass, TlTape *tape)
{
	TlMark start;
	bool ok = true;

	tl_tape_mark(tape, &start);
	for (size_t i = 0; i < pass->sequence.count && ok; i++)
	{
		tl_tape_return(tape, &start);
		ok = tl_interpret(job, pass->sequence.children[i], tape);
	}
	if (ok)
		tl_tape_advance(tape, tl_tape_range(tape).length);
	tape->marks = start.outer;
	return ok;
}

static bool
run_filter(TlJob *job, TlPass *pass, TlTape *tape)
{
	size_t context_bytes = tape->context_bytes;

	for (;;)
	{
		tl_tape_advance(tape, tl_set_span(pass->filter.set, tl_tape_range(tape), false).length);
		if (tl_tape_range(tape).length == 0)
			return true;

		TlPass *body = tl_filter_body(job, pass);

		tl_tape_narrow(tape, tl_set_span(pass->filter.set, tl_tape_range(tape), true).length);
		if (body == NULL || !tl_interpret(job, body, tape))
			return false;
		tape->context_bytes = context_bytes;
	}
}

static bool
replace_range(TlJob *job, TlTape *tape)
{
	return tl_tape_replace(job, tape, tl_tape_range(tape).length, tl_buffer_text(&tape->scratch));
}

static bool
run_unfused(TlJob *job, TlPass *pass, TlTape *tape)
{
	switch (pass->kind)
	{
		case TL_PASS_SEQUENCE:
			return run_sequence(job, pass, tape);
		case TL_PASS_FILTER:
			return run_filter(job, pass, tape);
		case TL_PASS_RULES:
			return tl_rewrite(job, pass->rules, tape, NULL) == TL_DONE;
		case TL_PASS_DISPATCH:
			return tl_dispatch(job, pass, tape);
		case TL_PASS_WORD_BREAK:
			return tl_break_words(job, pass->words, tape);
		default:
			tape->scratch.length = 0;
			return tl_convert(job, pass, tl_tape_range(tape), &tape->scratch) &&
				   replace_range(job, tape);
	}
}

/* Most passes of a long transform have nothing to do with a given text. */
static bool
may_change(const TlPass *pass, TlText range)
{
	if (pass->kind == TL_PASS_FILTER)
		return tl_set_span(pass->filter.set, range, false).length < range.length;
	return pass->kind != TL_PASS_RULES || tl_rule_set_may_apply(pass->rules, range);
}

bool
tl_interpret(TlJob *job, TlPass *pass, TlTape *tape)
{
	TlSpan span = tl_tape_span(tape);

	if (span.range.length == 0)
		return true;
	if (!tl_spend(job, 1))
		return false;
	if (!may_change(pass, span.range))
	{
		tl_tape_advance(tape, span.range.length);
		return true;
	}
	tape->scratch.length = 0;

	TlOutcome outcome = tl_machine_run(job, pass, &span, &tape->scratch);

	if (outcome == TL_CANNOT_FUSE)
		return run_unfused(job, pass, tape);
	return outcome == TL_DONE && replace_range(job, tape);
}
