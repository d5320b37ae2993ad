/*
 * The fuser computes the transitions that a machine caches, as RE2 computes a DFA's from its NFA.
 * It loads a state into the stages, feeds them one symbol, collects what comes out of the last, and
 * saves them again.
 *
 * A start state is just a mode (see stage.h). Any other is a mode, a count of the bytes of context
 * seen after the range, that context, and what the stages hold (state.c).
 */
#include "transform/fuse/fuser.h"

#include "transform/fuse/state.h"

#define MAX_STATE_BYTES 1024

static TlState
start_of_mode(TlFuser *fuser, uint64_t mode)
{
	return tl_state_of(fuser->table, (TlText){(const char *) &mode, sizeof(mode)});
}

static uint64_t
mode_of(const TlFuser *fuser, TlState state)
{
	uint64_t mode;

	memcpy(&mode, tl_state_bytes(fuser->table, state).bytes, sizeof(mode));
	return mode;
}

TlFuser
tl_fuser_create(TlArena *arena, TlPass *pass, TlTable *table)
{
	TlFuser fuser = {table, pass, .state.arena = arena, .ahead.arena = arena};

	start_of_mode(&fuser, 0);
	return fuser;
}

static void
transfer_stages(TlRecord *record, void *stages)
{
	tl_stages_transfer(record, stages);
}

void
tl_fuser_save(TlSnapshot *snapshot, TlSaved pass, const TlFuser *fuser)
{
	tl_snapshot_link(snapshot, pass, TL_LINK_STAGES,
					 tl_snapshot_add(snapshot, fuser->stages, transfer_stages));
}

/* Not before the first step, since a machine that finds all in the snapshot takes none. */
static bool
create_stages(TlFuser *fuser, TlJob *job)
{
	fuser->stages = tl_stages_create(job, fuser->pass);
	fuser->has_stages = tl_snapshot_restore(job->machines->snapshot, job, fuser->pass->saved,
											TL_LINK_STAGES, transfer_stages, fuser->stages);
	tl_cache_measure(job->machines);
	return fuser->has_stages;
}

bool
tl_fuser_is_costlier(const TlFuser *fuser, TlState start, TlState other_start)
{
	uint64_t added = mode_of(fuser, other_start) & ~mode_of(fuser, start);

	return (added & fuser->stream.costly) != 0;
}

static void
load(TlFuser *fuser, TlState state, bool is_at_start)
{
	TlText saved = tl_state_bytes(fuser->table, state);
	const char *at = saved.bytes + sizeof(fuser->stream.mode);
	uint16_t ahead_bytes;

	fuser->stream.mode = mode_of(fuser, state);
	fuser->ahead.length = 0;
	if (at == tl_text_end(saved))
	{
		tl_stages_open(fuser->stages, is_at_start);
		return;
	}
	memcpy(&ahead_bytes, at, sizeof(ahead_bytes));
	at += sizeof(ahead_bytes);
	if (ahead_bytes > 0)
		tl_buffer_append(&fuser->ahead, (TlText){at, ahead_bytes});
	tl_state_load(fuser->stages, at + ahead_bytes);
}

static TlMove
save(TlFuser *fuser, TlText output)
{
	TlBuffer *state = &fuser->state;
	uint16_t ahead_bytes = (uint16_t) fuser->ahead.length;

	tl_buffer_assign(state, (TlText){(const char *) &fuser->stream.mode, sizeof(uint64_t)});
	tl_buffer_append(state, (TlText){(const char *) &ahead_bytes, sizeof(ahead_bytes)});
	if (ahead_bytes > 0)
		tl_buffer_append(state, tl_buffer_text(&fuser->ahead));
	if (!tl_state_save(&fuser->stream, fuser->stages, state) || state->length > MAX_STATE_BYTES)
		return (TlMove){.outcome = TL_CANNOT_FUSE};
	return (TlMove){TL_DONE, tl_state_of(fuser->table, tl_buffer_text(state)), output};
}

TlMove
tl_fuser_step(TlFuser *fuser, TlJob *job, TlState state, TlSymbol symbol)
{
	TlSymbol kind = tl_symbol_kind(symbol);
	TlText text = tl_symbol_text(symbol, fuser->input);
	TlText output = kind == 0 ? text : tl_text("");
	bool follows_range =
		kind == TL_SYMBOL_AHEAD || kind == TL_SYMBOL_UNKNOWN_AHEAD || kind == TL_SYMBOL_END;
	TlOutcome outcome;

	if (TL_UNLIKELY(!fuser->has_stages) && !create_stages(fuser, job))
		return (TlMove){.outcome = TL_FULL};
	fuser->stream.job = job;
	load(fuser, state, kind != TL_SYMBOL_UNKNOWN_BEHIND);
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
		return (TlMove){TL_RESTART, start_of_mode(fuser, fuser->stream.mode), tl_text("")};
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
	return save(fuser, output);
}
