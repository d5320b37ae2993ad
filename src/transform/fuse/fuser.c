/*
 * The fuser computes the transitions that a machine caches, as RE2 computes a DFA's from its NFA.
 *
 * A state is a string of bytes, interned to a number: the mode (see stage.h), then what each stage
 * holds (state.c). A start state has only the mode. To take a step, the fuser loads a state into
 * the stages, feeds them one symbol, collects what comes out of the last, and saves them again.
 */
#include "transform/fuse/fuser.h"

#include "base/intern.h"
#include "transform/fuse/state.h"
#include "transform/limits.h"

/* A transition that needs more is left to the interpreter, which finds the real error, if any. */
#define MAX_STEPS_PER_TRANSITION (1 << 17)
#define MAX_STATE_BYTES 2048

#define CHAR_MASK (TL_SYMBOL_BEHIND - 1)

struct TlFuser
{
	TlStream stream;
	TlInterner states;
	TlBuffer state;
	char input[TL_UTF8_MAX_BYTES];

	/*
	 * A filter shows its body the text around a run without letting it change that text, which is
	 * just how a pass must treat the context of its range. So the pass is wrapped in a filter,
	 * whose set is everything for a symbol of the range and nothing for a symbol of the context.
	 */
	TlPass range_filter;
	TlStage *root;
};

static const TlRange all_chars = {0, TL_CODE_POINTS - 1};
static const TlSet everything = {{UINT64_MAX, UINT64_MAX}, &all_chars, .range_count = 1};
static const TlSet nothing = {.range_count = 0};

static TlText
mode_bytes(const TlFuser *fuser)
{
	return (TlText){(const char *) &fuser->stream.mode, sizeof(fuser->stream.mode)};
}

TlFuser *
tl_fuser_create(TlArena *arena, TlPass *pass)
{
	TlFuser *fuser = tl_alloc(arena, sizeof(TlFuser));

	*fuser = (TlFuser){.stream = {.arena = arena, .tape.arena = arena},
					   .states.pool.arena = arena,
					   .state.arena = arena,
					   .range_filter = {.kind = TL_PASS_FILTER, .filter.body = pass}};
	fuser->root = tl_stage_create(&fuser->stream, &fuser->range_filter);
	tl_intern(&fuser->states, tl_text(""));
	tl_intern(&fuser->states, mode_bytes(fuser));
	return fuser;
}

size_t
tl_fuser_state_count(const TlFuser *fuser)
{
	return fuser->states.strings.count;
}

static uint64_t
mode_of(const TlFuser *fuser, uint32_t state)
{
	uint64_t mode;

	memcpy(&mode, tl_interned(&fuser->states, state).bytes, sizeof(mode));
	return mode;
}

bool
tl_fuser_is_costlier(const TlFuser *fuser, uint32_t start, uint32_t other_start)
{
	return (mode_of(fuser, other_start) & ~mode_of(fuser, start) & fuser->stream.costly) != 0;
}

bool
tl_fuser_looks_behind(const TlFuser *fuser, uint32_t state)
{
	return tl_stage_remembers(fuser->root, mode_of(fuser, state));
}

static void
load_state(TlFuser *fuser, uint32_t state, uint32_t symbol)
{
	TlText saved = tl_interned(&fuser->states, state);

	fuser->stream.mode = mode_of(fuser, state);
	if (saved.length > mode_bytes(fuser).length)
		tl_state_load(fuser->root, saved.bytes + mode_bytes(fuser).length);
	else
		tl_stage_open(fuser->root, (TlHistory){tl_text(""), symbol == TL_SYMBOL_UNKNOWN_BEHIND});
}

static TlOutcome
feed_symbol(TlFuser *fuser, uint32_t symbol, TlText *text)
{
	const TlEnding end = {tl_text(""), .is_complete = true};
	bool in_range = symbol < TL_SYMBOL_BEHIND;

	*text = (TlText){fuser->input, 0};
	if (symbol < TL_SYMBOL_UNKNOWN_BEHIND)
		*text =
			tl_text_between(fuser->input, tl_utf8_put(fuser->input, (TlChar) (symbol & CHAR_MASK)));
	fuser->range_filter.filter.set = in_range ? &everything : &nothing;

	size_t context_bytes = fuser->root->held.length + text->length;
	TlOutcome outcome =
		tl_stage_feed(&fuser->stream, fuser->root, text, symbol == TL_SYMBOL_END ? &end : NULL);

	if (in_range || (outcome != TL_DONE && outcome != TL_NEEDS_MORE))
		return outcome;
	if (fuser->root->held.length > 0)
		return TL_NEEDS_MORE;

	/* The filter has passed the context on, but that is no part of the result. */
	text->length -= context_bytes;
	return TL_DONE;
}

static TlStepResult
step_within_limits(TlFuser *fuser, uint32_t state, uint32_t symbol)
{
	const TlStepResult refusal = {.outcome = TL_CANNOT_FUSE};

	load_state(fuser, state, symbol);

	TlText output;
	TlOutcome outcome = feed_symbol(fuser, symbol, &output);
	bool follows_range = symbol == TL_SYMBOL_END || (symbol & ~CHAR_MASK) == TL_SYMBOL_AHEAD;

	if (outcome == TL_RESTART)
		return (TlStepResult){TL_RESTART, tl_intern(&fuser->states, mode_bytes(fuser)),
							  tl_text("")};

	/*
	 * A machine's results are not checked, so it must write only what text can store. It may copy
	 * U+0000, which reaches it only under the interpreter, whose results are checked.
	 */
	if ((outcome != TL_DONE && outcome != TL_NEEDS_MORE) ||
		(symbol != 0 && !tl_is_storable(output)))
		return refusal;
	if (follows_range && outcome == TL_DONE)
		return (TlStepResult){TL_DONE, TL_STATE_FINISHED, output};

	tl_buffer_assign(&fuser->state, mode_bytes(fuser));
	if (!tl_state_save(&fuser->stream, fuser->root, &fuser->state) ||
		fuser->state.length > MAX_STATE_BYTES)
		return refusal;
	return (TlStepResult){TL_DONE, tl_intern(&fuser->states, tl_buffer_text(&fuser->state)),
						  output};
}

TlStepResult
tl_fuser_step(TlFuser *fuser, TlJob *job, uint32_t state, uint32_t symbol)
{
	TlError ignored;
	TlJob limited = {.run_nested = job->run_nested,
					 .registry = job->registry,
					 .arena = job->arena,
					 .error = &ignored,
					 .max_bytes = TL_MIN_RESULT_LIMIT,
					 .steps_until_poll = MAX_STEPS_PER_TRANSITION};

	fuser->stream.job = &limited;

	TlStepResult result = step_within_limits(fuser, state, symbol);

	fuser->stream.job = NULL;
	job->learning_steps -= MAX_STEPS_PER_TRANSITION - limited.steps_until_poll;
	tl_poll();
	return result;
}
