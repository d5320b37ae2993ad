#include "transform/fuse/fuser.h"

#include "base/intern.h"
#include "transform/limits.h"
#include "transform/fuse/state.h"

/* A move that needs more is left to the runner, which then finds the real error, if any. */
#define MAX_MOVE_STEPS (1 << 17)
#define MAX_STATE_BYTES 2048

#define CHAR_MASK (TL_SYMBOL_BEHIND - 1)

/* A state is the mask of awake stages, then the stages' own states. A start has only the mask. */
struct TlFuser
{
	TlStream stream;
	TlInterner states;
	TlBuffer state;
	char input[TL_UTF8_MAX_BYTES];

	/* The range is to its context as a run is to a filter, so the root is one. */
	TlPass range_filter;
	TlStage *root;
};

static const TlRange all_chars = {0, TL_CODE_POINTS - 1};
static const TlSet everything = {{UINT64_MAX, UINT64_MAX}, &all_chars, .range_count = 1};
static const TlSet nothing = {.range_count = 0};

static TlText
awake_mask(const TlFuser *fuser)
{
	return (TlText){(const char *) &fuser->stream.awake, sizeof(fuser->stream.awake)};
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
	tl_intern(&fuser->states, awake_mask(fuser));
	return fuser;
}

size_t
tl_fuser_state_count(const TlFuser *fuser)
{
	return fuser->states.strings.count;
}

static uint64_t
awake_in(const TlFuser *fuser, uint32_t state)
{
	uint64_t awake;

	memcpy(&awake, tl_interned(&fuser->states, state).bytes, sizeof(awake));
	return awake;
}

bool
tl_fuser_is_costlier(const TlFuser *fuser, uint32_t start, uint32_t other_start)
{
	return (awake_in(fuser, other_start) & ~awake_in(fuser, start) & fuser->stream.costly) != 0;
}

bool
tl_fuser_looks_behind(const TlFuser *fuser, uint32_t state)
{
	return tl_stage_is_awake(fuser->root, awake_in(fuser, state));
}

static void
load_state(TlFuser *fuser, uint32_t state, uint32_t symbol)
{
	TlText saved = tl_interned(&fuser->states, state);

	fuser->stream.awake = awake_in(fuser, state);
	if (saved.length > awake_mask(fuser).length)
		tl_state_load(fuser->root, saved.bytes + awake_mask(fuser).length);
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

static TlMove
move_within_limits(TlFuser *fuser, uint32_t state, uint32_t symbol)
{
	const TlMove refusal = {.outcome = TL_CANNOT_FUSE};

	load_state(fuser, state, symbol);

	TlText output;
	TlOutcome outcome = feed_symbol(fuser, symbol, &output);
	bool follows_range = symbol == TL_SYMBOL_END || (symbol & ~CHAR_MASK) == TL_SYMBOL_AHEAD;

	if (outcome == TL_WOKE)
		return (TlMove){TL_WOKE, tl_intern(&fuser->states, awake_mask(fuser)), tl_text("")};

	/* A value has no U+0000, so only the runner passes one on, and it checks its results. */
	if ((outcome != TL_DONE && outcome != TL_NEEDS_MORE) ||
		(symbol != 0 && !tl_is_storable(output)))
		return refusal;
	if (follows_range && outcome == TL_DONE)
		return (TlMove){TL_DONE, TL_STATE_FINISHED, output};

	tl_buffer_assign(&fuser->state, awake_mask(fuser));
	if (!tl_state_save(&fuser->stream, fuser->root, &fuser->state) ||
		fuser->state.length > MAX_STATE_BYTES)
		return refusal;
	return (TlMove){TL_DONE, tl_intern(&fuser->states, tl_buffer_text(&fuser->state)), output};
}

TlMove
tl_fuser_move(TlFuser *fuser, TlRun *run, uint32_t state, uint32_t symbol)
{
	TlError ignored;
	TlRun limited = {.registry = run->registry,
					 .arena = run->arena,
					 .error = &ignored,
					 .max_bytes = TL_MIN_RESULT_LIMIT,
					 .tank = MAX_MOVE_STEPS};

	fuser->stream.run = &limited;

	TlMove move = move_within_limits(fuser, state, symbol);

	fuser->stream.run = NULL;
	run->learning_steps -= MAX_MOVE_STEPS - limited.tank;
	tl_poll();
	return move;
}
