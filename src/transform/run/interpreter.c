#include "transform/run/interpreter.h"

#include "transform/fuse/cache.h"
#include "transform/fuse/machine.h"
#include "transform/passes/convert.h"
#include "transform/passes/rewrite.h"
#include "transform/run/dispatch.h"
#include "transform/run/filter.h"
#include "transform/run/words.h"

static bool
run_sequence(TlJob *job, TlPass *pass, TlTape *tape)
{
	TlMark start;
	size_t done = 0;

	tl_tape_mark(tape, &start);

	bool ok = pass->kind != TL_PASS_SWITCH || job->machines == NULL ||
			  tl_run_switch(job, pass, tape, &done);

	for (; done < pass->sequence.count && ok; done++)
	{
		tl_tape_return(tape, &start);
		ok = tl_interpret(job, pass->sequence.children[done], tape);
	}
	if (ok)
		tl_tape_advance(tape, tl_tape_range(tape).length);
	tape->marks = start.outer;
	return ok;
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
		case TL_PASS_SWITCH:
			return run_sequence(job, pass, tape);
		case TL_PASS_FILTER:
			return tl_run_filter(job, pass, tape);
		case TL_PASS_RULES:
			return tl_rewrite(job, pass->rules, tape, NULL) == TL_DONE;
		case TL_PASS_DISPATCH:
			return tl_dispatch(job, pass, tape);
		case TL_PASS_WORD_BREAK:
			return tl_run_word_break(job, pass, tape);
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
	tl_tick(job, 1);
	if (!may_change(pass, span.range))
	{
		tl_tape_advance(tape, span.range.length);
		return true;
	}
	if (job->machines == NULL || !tl_pass_suits_machine(pass))
		return run_unfused(job, pass, tape);
	tl_cache_prepare(job->machines);
	tape->scratch.length = 0;
	return tl_machine_run(job, pass, &span, &tape->scratch) ? replace_range(job, tape)
															: run_unfused(job, pass, tape);
}
