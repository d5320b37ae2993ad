/*
 * A leaf saves the number of its state. A filter saves a byte with its phase, then any history and
 * held text, and inside a run its body. A switch saves its busy filters, each after its number.
 */
#include "transform/fuse/state.h"

#define PHASE_BITS 0x03
#define HAS_HISTORY 0x04
#define HAS_HELD 0x08
#define END_OF_SWITCH UINT8_MAX

static void
save_byte(TlBuffer *state, size_t byte)
{
	*tl_buffer_reserve(state, 1) = (char) byte;
	state->length++;
}

static void
save_number(TlBuffer *state, uint16_t number)
{
	memcpy(tl_buffer_reserve(state, sizeof(number)), &number, sizeof(number));
	state->length += sizeof(number);
}

static bool
find_history(TlStream *stream, TlStage *stage, uint16_t *history)
{
	*history = TL_FORGOTTEN;
	if ((stream->mode &
		 (stage->filter.phase == TL_OUTSIDE_RUN ? stage->remember_bit : stage->always_bit)) == 0)
		return true;
	if (stage->filter.histories == NULL &&
		(stage->filter.histories = tl_histories_of(stream->job, stage->pass)) == NULL)
		return false;

	TlText out = tl_buffer_text(&stage->out);

	*history = tl_history_after(
		stream->job, stage->filter.histories,
		stage->filter.is_at_start ? tl_history_at_start(stage->filter.histories)
								  : stage->filter.history,
		tl_text_between(out.bytes + stage->filter.stand_in_bytes, tl_text_end(out)));
	return true;
}

static bool
save_filter(TlStream *stream, TlStage *stage, TlBuffer *state)
{
	TlBuffer *held = &stage->filter.held;
	uint16_t history;

	if (!find_history(stream, stage, &history) || held->length > UINT8_MAX)
		return false;
	save_byte(state, stage->filter.phase | (history != TL_FORGOTTEN ? HAS_HISTORY : 0) |
						 (held->length > 0 ? HAS_HELD : 0));
	if (history != TL_FORGOTTEN)
		save_number(state, history);
	if (held->length > 0)
	{
		save_byte(state, held->length);
		tl_buffer_append(state, tl_buffer_text(held));
	}
	return stage->filter.phase == TL_OUTSIDE_RUN ||
		   tl_state_save(stream, stage->filter.body, state);
}

static bool
save_switch(TlStream *stream, const TlStage *stage, TlBuffer *state)
{
	for (uint64_t left = stage->choice.busy; left != 0; left &= left - 1)
	{
		size_t i = (size_t) __builtin_ctzll(left);
		TlStage *filter = stage->choice.filters[i];

		if (filter->filter.phase == TL_OUTSIDE_RUN && !tl_stage_remembers(stream, filter))
			continue;
		save_byte(state, i);
		if (!save_filter(stream, filter, state))
			return false;
	}
	save_byte(state, END_OF_SWITCH);
	return true;
}

bool
tl_state_save(TlStream *stream, TlStage *stage, TlBuffer *state)
{
	for (; stage != NULL; stage = stage->next)
	{
		if (stage->leaf != NULL)
			save_number(state, stage->state);
		else if ((stage->kind == TL_PASS_FILTER && !save_filter(stream, stage, state)) ||
				 (stage->kind == TL_PASS_SWITCH && !save_switch(stream, stage, state)))
			return false;
	}
	return true;
}

static const char *
load_number(uint16_t *number, const char *state)
{
	memcpy(number, state, sizeof(*number));
	return state + sizeof(*number);
}

static const char *
load_filter(TlStage *stage, const char *state)
{
	int head = (uint8_t) *state++;

	tl_filter_reset(stage);
	stage->filter.phase = (TlPhase) (head & PHASE_BITS);
	if ((head & HAS_HISTORY) != 0)
	{
		state = load_number(&stage->filter.history, state);
		tl_buffer_append(&stage->out,
						 tl_history_stand_in(stage->filter.histories, stage->filter.history).text);
		stage->filter.stand_in_bytes = stage->out.length;
	}
	if ((head & HAS_HELD) != 0)
	{
		tl_buffer_append(&stage->filter.held, (TlText){state + 1, (uint8_t) *state});
		state += 1 + stage->filter.held.length;
	}
	return stage->filter.phase == TL_OUTSIDE_RUN ? state : tl_state_load(stage->filter.body, state);
}

static const char *
load_switch(TlStage *stage, const char *state)
{
	for (; stage->choice.busy != 0; stage->choice.busy &= stage->choice.busy - 1)
		tl_filter_reset(stage->choice.filters[__builtin_ctzll(stage->choice.busy)]);
	for (uint8_t i; (i = (uint8_t) *state++) != END_OF_SWITCH;)
	{
		stage->choice.busy |= UINT64_C(1) << i;
		state = load_filter(stage->choice.filters[i], state);
	}
	return state;
}

const char *
tl_state_load(TlStage *stage, const char *state)
{
	for (; stage != NULL; stage = stage->next)
	{
		if (stage->leaf != NULL)
			state = load_number(&stage->state, state);
		else if (stage->kind == TL_PASS_FILTER)
			state = load_filter(stage, state);
		else if (stage->kind == TL_PASS_SWITCH)
			state = load_switch(stage, state);
	}
	return state;
}
