/*
 * The fuser computes the transitions that a machine caches, as RE2 computes a DFA's from its NFA.
 * It loads a state into the stages, feeds them one symbol, collects what comes out of the last, and
 * saves them again.
 *
 * A start state is a header and a mode (see stage.h). Any other is a header that names the start of
 * its mode, then the context seen after the range, then what the stages hold (state.c).
 */
#include "transform/fuse/fuser.h"

#include "transform/fuse/state.h"

#define MAX_STATE_BYTES 1024

typedef struct Header
{
	TlState start; /* TL_STATE_FINISHED in a start state */
	uint16_t ahead_bytes;
} Header;

static TlState
start_of_mode(TlFuser *fuser)
{
	char bytes[sizeof(Header) + sizeof(fuser->stream.mode)] = {0};

	memcpy(bytes + sizeof(Header), &fuser->stream.mode, sizeof(fuser->stream.mode));
	return tl_state_of(fuser->table, (TlText){bytes, sizeof(bytes)});
}

static uint64_t
mode_of(const TlFuser *fuser, TlState start)
{
	uint64_t mode;

	memcpy(&mode, tl_state_bytes(fuser->table, start).bytes + sizeof(Header), sizeof(mode));
	return mode;
}

TlFuser
tl_fuser_create(TlJob *job, TlPass *pass, TlTable *table)
{
	TlArena *arena = job->machines->arena;
	TlFuser fuser = {table, .stages = tl_stages_create(job, pass), .state.arena = arena,
					 .ahead.arena = arena};

	start_of_mode(&fuser);
	return fuser;
}

bool
tl_fuser_is_costlier(const TlFuser *fuser, TlState start, TlState other_start)
{
	return (mode_of(fuser, other_start) & ~mode_of(fuser, start) & fuser->stream.costly) != 0;
}

/* Returns the start of the state's mode. */
static TlState
load(TlFuser *fuser, TlState state, bool is_at_start)
{
	const char *saved = tl_state_bytes(fuser->table, state).bytes;
	Header header;

	memcpy(&header, saved, sizeof(header));
	fuser->ahead.length = 0;
	if (header.start == TL_STATE_FINISHED)
	{
		fuser->stream.mode = mode_of(fuser, state);
		tl_stages_open(fuser->stages, is_at_start);
		return state;
	}
	fuser->stream.mode = mode_of(fuser, header.start);
	if (header.ahead_bytes > 0)
		tl_buffer_append(&fuser->ahead, (TlText){saved + sizeof(header), header.ahead_bytes});
	tl_state_load(fuser->stages, saved + sizeof(header) + header.ahead_bytes);
	return header.start;
}

static TlMove
save(TlFuser *fuser, TlState start, TlText output)
{
	Header header = {start, (uint16_t) fuser->ahead.length};

	tl_buffer_assign(&fuser->state, (TlText){(const char *) &header, sizeof(header)});
	if (header.ahead_bytes > 0)
		tl_buffer_append(&fuser->state, tl_buffer_text(&fuser->ahead));
	if (!tl_state_save(&fuser->stream, fuser->stages, &fuser->state) ||
		fuser->state.length > MAX_STATE_BYTES)
		return (TlMove){.outcome = TL_CANNOT_FUSE};
	return (TlMove){TL_DONE, tl_state_of(fuser->table, tl_buffer_text(&fuser->state)), output};
}

TlMove
tl_fuser_step(TlFuser *fuser, TlJob *job, TlState state, TlSymbol symbol)
{
	TlSymbol kind = tl_symbol_kind(symbol);
	TlText text = tl_symbol_text(symbol, fuser->input);
	TlText output = kind == 0 ? text : tl_text("");
	bool follows_range = kind == TL_SYMBOL_AHEAD || kind == TL_SYMBOL_END;
	TlOutcome outcome;

	fuser->stream.job = job;

	TlState start = load(fuser, state, kind != TL_SYMBOL_UNKNOWN_BEHIND);

	if (follows_range)
	{
		tl_buffer_append(&fuser->ahead, text);

		TlEnding ending = {tl_buffer_text(&fuser->ahead), .is_complete = kind == TL_SYMBOL_END};

		outcome = tl_stages_feed(&fuser->stream, fuser->stages, &output, &ending);
	}
	else if (kind == 0)
		outcome = tl_stages_feed(&fuser->stream, fuser->stages, &output, NULL);
	else
		outcome = tl_stages_see(&fuser->stream, fuser->stages, text);

	if (outcome == TL_RESTART)
		return (TlMove){TL_RESTART, start_of_mode(fuser), tl_text("")};
	if (outcome != TL_DONE && outcome != TL_NEEDS_MORE)
		return (TlMove){.outcome = outcome};

	/*
	 * A machine's results are not checked, so it must write only what text can store. It may copy
	 * U+0000, which reaches it only under the interpreter, whose results are checked. Nor
	 * may it learn a lone surrogate there, since bytes that it knows count as well-formed.
	 */
	if (symbol != 0 && !(tl_is_storable(output) && (kind != 0 || tl_is_storable(text))))
		return (TlMove){.outcome = TL_CANNOT_FUSE};
	if (follows_range && outcome == TL_DONE)
		return (TlMove){TL_DONE, TL_STATE_FINISHED, output};
	return save(fuser, start, output);
}
