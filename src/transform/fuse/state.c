#include "transform/fuse/state.h"

#include "transform/model/rule_set.h"

/* A saved stage starts with its phase and these flags. One byte stands for many idle stages. */
#define PHASE_BITS 0x03
#define HAS_DETAILS 0x04
#define IDLE_STAGES 0x80

typedef struct Details
{
	uint16_t memory; /* a history's number or a combining class */
	uint16_t held_bytes;
} Details;

/* Below level 3, a stage assumes that rules will not look back past the text that it is busy with.
 */
static bool
keeps_history(const TlStream *stream, TlStage *stage)
{
	if ((stream->mode & stage->always_bit) != 0)
		return true;
	if (stage->pass->kind == TL_PASS_RULES && stage->held.length > 0)
		return tl_rule_set_looks_behind(stage->pass->rules, tl_buffer_text(&stage->held));
	return stage->pass->kind != TL_PASS_NORMALIZE && stage->phase == TL_OUTSIDE_RUN &&
		   tl_stage_remembers(stage, stream->mode);
}

static bool
find_details(TlStream *stream, TlStage *stage, Details *details)
{
	*details = (Details){(uint16_t) TL_MAX(stage->last_class, 0), (uint16_t) stage->held.length};
	if (!keeps_history(stream, stage))
		return true;
	if (stage->histories == NULL)
		stage->histories = tl_histories_create(stream->job, stream->arena, stage->pass);
	if (stage->histories == NULL)
		return false;
	details->memory =
		tl_history_after(stream->job, stage->histories, stage->behind, stage->written);
	return !tl_is_exhausted(stream->job);
}

bool
tl_state_save(TlStream *stream, TlStage *stage, TlBuffer *state)
{
	for (int idle_count = 0; stage != NULL; stage = stage->next)
	{
		Details details;

		if (!find_details(stream, stage, &details))
			return false;

		bool has_details = details.memory != 0 || details.held_bytes != 0;
		int head = (int) stage->phase | (has_details ? HAS_DETAILS : 0);

		idle_count = head != 0 ? 0 : idle_count % (IDLE_STAGES - 1) + 1;
		state->length -= idle_count > 1;
		*tl_buffer_reserve(state, 1) = (char) (head != 0 ? head : IDLE_STAGES | idle_count);
		state->length++;
		if (has_details)
		{
			tl_buffer_append(state, (TlText){(const char *) &details, sizeof(details)});
			tl_buffer_append(state, tl_buffer_text(&stage->held));
		}
		if (stage->phase != TL_OUTSIDE_RUN && !tl_state_save(stream, stage->body, state))
			return false;
	}
	return true;
}

static const char *
load_details(TlStage *stage, const char *state)
{
	Details details;

	memcpy(&details, state, sizeof(details));
	if (stage->pass->kind == TL_PASS_NORMALIZE)
		stage->last_class = details.memory;
	else
		stage->behind = tl_history_stand_in(stage->histories, details.memory);
	tl_buffer_append(&stage->held, (TlText){state + sizeof(details), details.held_bytes});
	return state + sizeof(details) + details.held_bytes;
}

const char *
tl_state_load(TlStage *stage, const char *state)
{
	for (int idle_left = 0; stage != NULL; stage = stage->next)
	{
		int head = idle_left > 0 ? IDLE_STAGES | idle_left : (uint8_t) *state++;

		tl_stage_reset(stage, TL_UNKNOWN_HISTORY, 0);
		if ((head & IDLE_STAGES) != 0)
		{
			idle_left = head - IDLE_STAGES - 1;
			continue;
		}
		stage->phase = (TlPhase) (head & PHASE_BITS);
		if ((head & HAS_DETAILS) != 0)
			state = load_details(stage, state);
		if (stage->phase != TL_OUTSIDE_RUN)
			state = tl_state_load(stage->body, state);
	}
	return state;
}
