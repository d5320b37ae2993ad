/*
 * Feeding a chain passes the text from stage to stage. A filter owns a second chain, its body,
 * which it opens at the start of each run of members and ends at the first character that is none.
 *
 * Ending a chain may take several feeds, since a rule at the end of a run may look at what follows
 * the run. Meanwhile the filter holds that text back and shows it to the body as a TlEnding.
 */
#include "transform/fuse/stage.h"

#include "transform/compile/tree.h"
#include "transform/model/rule_set.h"
#include "transform/model/script.h"

#define MAX_WRITTEN_BYTES 256

static TlOutcome feed_chain(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending);
static TlOutcome feed_stage(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending);

static TlStage *
create_chain(TlJob *job, TlPass *pass, TlStage *rest)
{
	TlArena *arena = job->machines->arena;
	TlStage stage = {pass->kind, .next = rest, .pass = pass, .out.arena = arena};

	if (pass->kind == TL_PASS_SEQUENCE)
	{
		for (size_t i = pass->sequence.count; i-- > 0;)
			rest = create_chain(job, pass->sequence.children[i], rest);
		return rest;
	}
	if (pass->kind == TL_PASS_SWITCH)
	{
		stage.choice.index = tl_switch_index(job->machines, pass);
		stage.choice.busy = 0;
		stage.choice.filters = tl_alloc(arena, pass->sequence.count * sizeof(TlStage *));
		for (size_t i = 0; i < pass->sequence.count; i++)
			stage.choice.filters[i] = create_chain(job, pass->sequence.children[i], NULL);
	}
	else if (pass->kind == TL_PASS_FILTER)
		stage.filter.held.arena = arena;
	else if (pass->fusible && pass->kind != TL_PASS_GUARD)
		stage.leaf = tl_leaf_of(job, pass);
	return tl_copy(arena, &stage, sizeof(stage));
}

TlStage *
tl_stages_create(TlJob *job, TlPass *pass)
{
	return create_chain(job, pass, NULL);
}

static bool
create_body(TlJob *job, TlStage *stage)
{
	TlPass *body = tl_filter_body(job, stage->pass);

	if (body != NULL)
		stage->filter.body = tl_stages_create(job, body);
	return body != NULL;
}

/* A saved state may be inside a run or hold a history, so the reader needs what the writer had. */
static void
transfer_filter(TlRecord *record, TlStage *stage)
{
	bool has_body = stage->filter.body != NULL;
	bool has_histories = stage->filter.histories != NULL;

	TL_TRANSFER(record, has_body);
	TL_TRANSFER(record, has_histories);
	if (has_body && stage->filter.body == NULL)
		record->has_failed |= !create_body(record->job, stage);
	if (has_histories && stage->filter.histories == NULL)
	{
		stage->filter.histories = tl_histories_of(record->job, stage->pass);
		record->has_failed |= stage->filter.histories == NULL;
	}
	tl_stages_transfer(record, stage->filter.body);
}

void
tl_stages_transfer(TlRecord *record, TlStage *stage)
{
	for (; stage != NULL && !record->has_failed; stage = stage->next)
	{
		TL_TRANSFER(record, stage->remember_bit);
		TL_TRANSFER(record, stage->always_bit);
		if (stage->kind == TL_PASS_FILTER)
			transfer_filter(record, stage);
		else if (stage->kind == TL_PASS_SWITCH)
			for (size_t i = 0; i < stage->pass->sequence.count; i++)
				tl_stages_transfer(record, stage->choice.filters[i]);
	}
}

void
tl_stages_open(TlStage *stage, bool is_at_start)
{
	for (; stage != NULL; stage = stage->next)
	{
		if (stage->kind == TL_PASS_FILTER)
		{
			tl_filter_reset(stage);
			stage->filter.is_at_start = is_at_start;
		}
		else if (stage->kind == TL_PASS_SWITCH)
		{
			for (size_t i = 0; i < stage->pass->sequence.count; i++)
			{
				tl_stages_open(stage->choice.filters[i], is_at_start);
				stage->choice.busy |= UINT64_C(1) << i;
			}
		}
		else if (stage->leaf != NULL)
			stage->state = is_at_start ? stage->leaf->at_start : TL_STATE_FIRST;
	}
}

TlOutcome
tl_stages_see(TlStream *stream, TlStage *stage, TlText behind)
{
	for (; stage != NULL; stage = stage->next)
	{
		if (stage->kind == TL_PASS_FILTER)
			tl_buffer_append(&stage->out, behind);
		else if (stage->kind == TL_PASS_SWITCH)
			for (uint64_t left = stage->choice.busy; left != 0; left &= left - 1)
				tl_buffer_append(&stage->choice.filters[__builtin_ctzll(left)]->out, behind);
		else if (stage->kind == TL_PASS_RULES && stage->leaf != NULL &&
				 stage->pass->rules->has_ante_context)
			for (const char *at = behind.bytes; at < tl_text_end(behind);)
			{
				TlMove move = tl_leaf_step(stream->job, stage->leaf, stage->state,
										   tl_context_symbol_next(TL_SYMBOL_BEHIND, &at));

				if (move.outcome != TL_DONE)
					return move.outcome;
				stage->state = move.to;
			}
	}
	return TL_DONE;
}

static TlOutcome
set_bit(TlStream *stream, uint64_t *bit, bool is_costly)
{
	if (*bit == 0 && stream->bit_count == 64)
		return TL_CANNOT_FUSE;
	if (*bit == 0)
		*bit = UINT64_C(1) << stream->bit_count++;
	stream->mode |= *bit;
	stream->costly |= is_costly ? *bit : 0;
	return TL_RESTART;
}

/*
 * Rules lack history if a filter around them forgot it, and a normalizer if it was flushed. This is
 * called for each stage from the inside out, and makes the first that forgets everything remember.
 */
static TlOutcome
remember_more(TlStream *stream, TlStage *stage)
{
	bool remembers = tl_stage_remembers(stream, stage);

	if (stage->kind == TL_PASS_NORMALIZE && (stream->mode & stage->always_bit) == 0)
		return set_bit(stream, remembers ? &stage->always_bit : &stage->remember_bit, true);
	if (stage->kind != TL_PASS_FILTER)
		return TL_NEEDS_HISTORY;
	if (!remembers)
		return set_bit(stream, &stage->remember_bit, false);
	if (stream->first_to_forget == NULL && (stream->mode & stage->always_bit) == 0)
		stream->first_to_forget = stage;
	return TL_NEEDS_HISTORY;
}

/* A filter's body finds behind it all that the filter has written. */
static TlOutcome
start_run(TlStream *stream, TlStage *stage)
{
	if (stage->filter.body == NULL && !create_body(stream->job, stage))
		return TL_CANNOT_FUSE;
	stage->filter.phase = TL_INSIDE_RUN;
	tl_stages_open(
		stage->filter.body,
		stage->filter.is_at_start ||
			!tl_history_stand_in(stage->filter.histories, stage->filter.history).is_open);
	return tl_stages_see(stream, stage->filter.body, tl_buffer_text(&stage->out));
}

/* Takes the leading members of the input. The run ends if anything is known to follow them. */
static TlOutcome
continue_run(TlStream *stream, TlStage *stage, TlText *input, const TlEnding *ending)
{
	TlText members = stage->filter.phase == TL_INSIDE_RUN
						 ? tl_set_span(stage->pass->filter.set, *input, true)
						 : tl_text("");
	TlEnding inner = {.outer = ending};

	input->bytes += members.length;
	input->length -= members.length;
	inner.following = *input;

	bool ends = input->length > 0 || ending != NULL;
	TlOutcome outcome = feed_chain(stream, stage->filter.body, &members, ends ? &inner : NULL);

	if (outcome != TL_DONE && outcome != TL_NEEDS_MORE)
		return outcome;
	tl_buffer_append(&stage->out, members);
	if (!ends)
		return TL_NEEDS_MORE;
	stage->filter.phase = outcome == TL_DONE ? TL_OUTSIDE_RUN : TL_ENDING_RUN;
	return outcome;
}

static TlOutcome
feed_filter(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	const TlSet *set = stage->pass->filter.set;
	TlBuffer *held = &stage->filter.held;
	size_t behind = stage->out.length;
	TlText input = *text;
	TlOutcome outcome = TL_DONE;

	if (stage->filter.phase == TL_OUTSIDE_RUN && !tl_stage_remembers(stream, stage) &&
		tl_set_span(set, input, false).length == input.length)
		return TL_DONE;
	if (held->length > 0)
	{
		tl_buffer_append(held, input);
		input = tl_buffer_text(held);
	}
	while (outcome == TL_DONE && (stage->filter.phase != TL_OUTSIDE_RUN || input.length > 0))
	{
		if (stage->filter.phase != TL_OUTSIDE_RUN)
		{
			outcome = continue_run(stream, stage, &input, ending);
			continue;
		}

		TlText outsiders = tl_set_span(set, input, false);

		tl_buffer_append(&stage->out, outsiders);
		input = tl_text_between(tl_text_end(outsiders), tl_text_end(input));
		if (input.length > 0)
			outcome = start_run(stream, stage);
	}
	if (held->length > 0)
		tl_buffer_consume(held, held->length - input.length);
	else if (input.length > 0)
		tl_buffer_append(held, input);
	*text = tl_buffer_text(&stage->out);
	*text = (TlText){text->bytes + behind, text->length - behind};
	return outcome;
}

/* As a chain of its filters, but for those that are idle and hold no character of the text. */
static TlOutcome
feed_switch(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	for (uint64_t later = UINT64_MAX; text->length > 0 || ending != NULL;)
	{
		uint64_t wanted =
			(stage->choice.busy | tl_filters_holding_any(stage->choice.index, *text)) & later;

		if (wanted == 0)
			break;

		int i = __builtin_ctzll(wanted);

		stage->choice.busy |= UINT64_C(1) << i;
		later = UINT64_MAX << i << 1;

		TlOutcome outcome = feed_stage(stream, stage->choice.filters[i], text, ending);

		if (outcome == TL_NEEDS_MORE)
			ending = NULL;
		else if (outcome != TL_DONE)
			return outcome;
	}
	return ending != NULL ? TL_DONE : TL_NEEDS_MORE;
}

/* Shows the leaf what follows its range. Until that is enough, the stage stays as it is. */
static TlOutcome
finish_leaf(TlStream *stream, TlStage *stage, const TlEnding *ending)
{
	TlMove move = {TL_DONE, stage->state, tl_text("")};
	const char *at = ending->following.bytes;

	while (move.outcome == TL_DONE && move.to != TL_STATE_FINISHED)
	{
		if (at < tl_text_end(ending->following))
			move = tl_leaf_step(stream->job, stage->leaf, move.to,
								tl_context_symbol_next(TL_SYMBOL_AHEAD, &at));
		else if (ending->outer != NULL)
		{
			ending = ending->outer;
			at = ending->following.bytes;
		}
		else if (ending->is_complete)
			move = tl_leaf_step(stream->job, stage->leaf, move.to, TL_SYMBOL_END);
		else
			return TL_NEEDS_MORE;
	}
	if (move.outcome == TL_DONE)
		tl_buffer_append(&stage->out, move.output);
	return move.outcome;
}

static inline TlOutcome
step_leaf(TlStream *stream, TlStage *stage, TlSymbol symbol)
{
	TlMove move = tl_leaf_step(stream->job, stage->leaf, stage->state, symbol);

	if (TL_LIKELY(move.outcome == TL_DONE))
	{
		stage->state = move.to;
		tl_move_append(&stage->out, move);
	}
	return move.outcome;
}

/*
 * Most letters with case can take a mark, as can hundreds of kana and Hangul syllables. Holding
 * those back makes far more states than holding the few letters of Arabic or Bengali that can.
 */
static bool
is_costly_to_hold(TlChar c)
{
	return u_hasBinaryProperty(c, UCHAR_CASED) ||
		   u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH) == U_EA_WIDE;
}

static inline bool
must_flush(const TlStream *stream, const TlStage *stage)
{
	TlText held = tl_leaf_held_input(stage->leaf, stage->state);

	if (held.length == 0 || (stream->mode & stage->always_bit) != 0)
		return false;
	return !tl_stage_remembers(stream, stage) || is_costly_to_hold(tl_utf8_peek(held.bytes));
}

static inline TlOutcome
feed_leaf(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	TlOutcome outcome = TL_DONE;

	stage->out.length = 0;
	for (const char *at = text->bytes; at < tl_text_end(*text);)
		if ((outcome = step_leaf(stream, stage, tl_symbol_next(&at))) != TL_DONE)
			return outcome;
	if (ending != NULL && tl_leaf_held_input(stage->leaf, stage->state).length > 0)
		outcome = finish_leaf(stream, stage, ending);
	else if (stage->kind == TL_PASS_NORMALIZE && must_flush(stream, stage))
		outcome = step_leaf(stream, stage, TL_SYMBOL_FLUSH);

	/* What a finished leaf remembers is of no more use, and would only make more states. */
	if (ending != NULL && outcome == TL_DONE)
		stage->state = TL_STATE_FIRST;
	*text = (TlText){stage->out.length > 0 ? stage->out.bytes : "", stage->out.length};
	return outcome;
}

static bool
passes_guard(const TlStage *stage, TlText text)
{
	return stage->kind == TL_PASS_GUARD &&
		   tl_scripts_span(text, stage->pass->scripts).length == text.length;
}

static inline TlOutcome
feed_stage(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	TlOutcome outcome;

	if (stage->leaf != NULL)
		outcome = feed_leaf(stream, stage, text, ending);
	else if (stage->kind == TL_PASS_FILTER)
		outcome = feed_filter(stream, stage, text, ending);
	else if (stage->kind == TL_PASS_SWITCH)
		outcome = feed_switch(stream, stage, text, ending);
	else
		return text->length == 0 || passes_guard(stage, *text) ? TL_DONE : TL_CANNOT_FUSE;

	if (TL_UNLIKELY(outcome == TL_NEEDS_HISTORY))
		return remember_more(stream, stage);
	if (TL_UNLIKELY(text->length > stream->widest))
	{
		if (text->length > MAX_WRITTEN_BYTES)
			return TL_CANNOT_FUSE;
		stream->widest = text->length;
	}
	return outcome;
}

static TlOutcome
feed_chain(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	for (; stage != NULL && (text->length > 0 || ending != NULL); stage = stage->next)
	{
		TlOutcome outcome = feed_stage(stream, stage, text, ending);

		/* The range ends for the next stage only once this one has let go of all of it. */
		if (outcome == TL_NEEDS_MORE)
			ending = NULL;
		else if (outcome != TL_DONE)
			return outcome;
	}
	return ending != NULL ? TL_DONE : TL_NEEDS_MORE;
}

TlOutcome
tl_stages_feed(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	stream->first_to_forget = NULL;

	TlOutcome outcome = feed_chain(stream, stage, text, ending);

	if (outcome == TL_NEEDS_HISTORY && stream->first_to_forget != NULL)
		return set_bit(stream, &stream->first_to_forget->always_bit, true);
	return outcome;
}
