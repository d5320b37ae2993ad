#include "transform/run/runner.h"

#include "transform/compile/tree.h"
#include "transform/passes/convert.h"
#include "transform/passes/dispatch.h"
#include "transform/fuse/machine.h"
#include "transform/passes/rewrite.h"
#include "transform/passes/word_break.h"

static bool
run_sequence(TlRun *run, const TlPass *pass, TlTape *tape)
{
	TlMark start;
	bool ok = true;

	tl_tape_mark(tape, &start);
	for (size_t i = 0; i < pass->sequence.count && ok; i++)
	{
		tl_tape_return(tape, &start);
		ok = tl_run_pass(run, pass->sequence.children[i], tape);
	}
	if (ok)
		tl_tape_advance(tape, tl_tape_range(tape).length);
	tape->marks = start.outer;
	return ok;
}

static bool
run_filter(TlRun *run, TlPass *pass, TlTape *tape)
{
	size_t context_bytes = tape->context_bytes;

	for (;;)
	{
		tl_tape_advance(tape, tl_set_span(pass->filter.set, tl_tape_range(tape), false).length);
		if (tl_tape_range(tape).length == 0)
			return true;

		TlPass *body = tl_filter_body(run, pass);

		tl_tape_narrow(tape, tl_set_span(pass->filter.set, tl_tape_range(tape), true).length);
		if (body == NULL || !tl_run_pass(run, body, tape))
			return false;
		tape->context_bytes = context_bytes;
	}
}

static bool
replace_range(TlRun *run, TlTape *tape)
{
	return tl_tape_replace(run, tape, tl_tape_range(tape).length, tl_buffer_text(&tape->scratch));
}

static bool
run_unfused(TlRun *run, TlPass *pass, TlTape *tape)
{
	switch (pass->kind)
	{
		case TL_PASS_SEQUENCE:
			return run_sequence(run, pass, tape);
		case TL_PASS_FILTER:
			return run_filter(run, pass, tape);
		case TL_PASS_RULES:
			return tl_rewrite(run, pass->rules, tape, NULL) == TL_DONE;
		case TL_PASS_DISPATCH:
			return tl_dispatch(run, pass, tape);
		case TL_PASS_WORD_BREAK:
			return tl_break_words(run, pass->words, tape);
		default:
			tape->scratch.length = 0;
			return tl_convert(run, pass, tl_tape_range(tape), &tape->scratch) &&
				   replace_range(run, tape);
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
tl_run_pass(TlRun *run, TlPass *pass, TlTape *tape)
{
	TlSpan span = tl_tape_span(tape);

	if (span.range.length == 0)
		return true;
	if (!tl_spend(run, 1))
		return false;
	if (!may_change(pass, span.range))
	{
		tl_tape_advance(tape, span.range.length);
		return true;
	}
	tape->scratch.length = 0;

	TlOutcome outcome = tl_machine_run(run, pass, &span, &tape->scratch);

	if (outcome == TL_CANNOT_FUSE)
		return run_unfused(run, pass, tape);
	return outcome == TL_DONE && replace_range(run, tape);
}

bool
tl_run_text(TlRun *run, TlPass *pass, TlText text, TlBuffer *out)
{
	TlTape tape = {.arena = run->arena};

	tl_tape_load(&tape, tl_span_alone(text));

	bool ok = tl_run_pass(run, pass, &tape);

	if (ok)
		tl_buffer_append(out, tl_tape_span(&tape).behind);
	tl_tape_release(&tape);
	return ok;
}
