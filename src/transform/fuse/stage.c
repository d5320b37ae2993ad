/*
 * Feeding a chain passes the text from stage to stage. A filter owns a second chain, its body,
 * which it opens at the start of each run of members and ends at the first character that is no
 * member.
 *
 * Ending a chain may take several feeds, since a rule at the end of a run may look at what follows
 * the run. Meanwhile the filter holds that text back and shows it to the body as a TlEnding.
 */
#include "transform/fuse/stage.h"

#include "transform/compile/tree.h"
#include "transform/model/script.h"
#include "transform/passes/convert.h"
#include "transform/passes/normalize.h"
#include "transform/passes/rewrite.h"

/* The last_class of a normalizer at the start of its range. */
#define NOTHING_WRITTEN (-1)

static TlOutcome feed_chain(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending);

static TlStage *
create_chain(TlStream *stream, TlPass *pass, TlStage *rest)
{
	if (pass->kind == TL_PASS_SEQUENCE)
	{
		for (size_t i = pass->sequence.count; i-- > 0;)
			rest = create_chain(stream, pass->sequence.children[i], rest);
		return rest;
	}

	TlStage stage = {.pass = pass,
					 .next = rest,
					 .out.arena = stream->arena,
					 .context.arena = stream->arena,
					 .held.arena = stream->arena};

	return tl_copy(stream->arena, &stage, sizeof(stage));
}

TlStage *
tl_stage_create(TlStream *stream, TlPass *pass)
{
	return create_chain(stream, pass, NULL);
}

void
tl_stage_open(TlStage *stage, TlHistory behind)
{
	for (; stage != NULL; stage = stage->next)
		tl_stage_reset(stage, behind, NOTHING_WRITTEN);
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
 * A stage lacks history. Either it forgot the text, or a filter around it did before opening it.
 * This is called for each of them, from the inside out, and raises the first that is at level 1.
 */
static TlOutcome
remember_more(TlStream *stream, TlStage *stage)
{
	if (!tl_stage_remembers(stage, stream->mode))
		return set_bit(stream, &stage->remember_bit, false);
	if (stream->first_to_forget == NULL && (stream->mode & stage->always_bit) == 0)
		stream->first_to_forget = stage;
	return TL_NEEDS_HISTORY;
}

/* A filter's body finds behind it all that the filter has written. The copy lasts for this symbol.
 */
static TlOutcome
start_run(TlStream *stream, TlStage *stage)
{
	TlHistory behind = stage->behind;

	if (stage->body == NULL)
	{
		TlPass *body = tl_filter_body(stream->job, stage->pass);

		if (body == NULL)
			return TL_FAILED;
		stage->body = tl_stage_create(stream, body);
	}
	if (stage->out.length > 0)
	{
		tl_buffer_assign(&stage->context, behind.text);
		tl_buffer_append(&stage->context, tl_buffer_text(&stage->out));
		behind.text = tl_buffer_text(&stage->context);
	}
	tl_stage_open(stage->body, behind);
	stage->phase = TL_INSIDE_RUN;
	return TL_DONE;
}

/* Takes the leading members of the input. The run ends if anything is known to follow them. */
static TlOutcome
continue_run(TlStream *stream, TlStage *stage, TlText *input, const TlEnding *ending)
{
	TlText members = stage->phase == TL_INSIDE_RUN
						 ? tl_set_span(stage->pass->filter.set, *input, true)
						 : tl_text("");
	TlEnding inner = {.outer = ending};

	input->bytes += members.length;
	input->length -= members.length;
	inner.following = *input;

	bool ends = input->length > 0 || ending != NULL;
	TlOutcome outcome = feed_chain(stream, stage->body, &members, ends ? &inner : NULL);

	if (outcome != TL_DONE && outcome != TL_NEEDS_MORE)
		return outcome;
	tl_buffer_append(&stage->out, members);
	if (!ends)
		return TL_NEEDS_MORE;
	stage->phase = outcome == TL_DONE ? TL_OUTSIDE_RUN : TL_ENDING_RUN;
	return outcome;
}

static TlOutcome
feed_filter(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	const TlSet *set = stage->pass->filter.set;
	TlText input = *text;
	TlOutcome outcome = TL_DONE;

	if (stage->phase == TL_OUTSIDE_RUN && tl_set_span(set, input, false).length == input.length)
		return TL_DONE;
	if (stage->held.length > 0)
	{
		tl_buffer_append(&stage->held, input);
		input = tl_buffer_text(&stage->held);
	}
	stage->out.length = 0;
	while (outcome == TL_DONE && (stage->phase != TL_OUTSIDE_RUN || input.length > 0))
	{
		if (stage->phase != TL_OUTSIDE_RUN)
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
	if (stage->held.length > 0)
		tl_buffer_consume(&stage->held, stage->held.length - input.length);
	else if (input.length > 0)
		tl_buffer_append(&stage->held, input);
	*text = tl_buffer_text(&stage->out);
	return outcome;
}

static TlOutcome
feed_rules(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	if (stage->held.length == 0 && !tl_rule_set_may_apply(stage->pass->rules, *text))
		return TL_DONE;

	TlOpenEnds open = {.behind = stage->behind.is_open, .range = ending == NULL, .ahead = true};

	stage->context.length = 0;
	for (; ending != NULL; ending = ending->outer)
	{
		tl_buffer_append(&stage->context, ending->following);
		open.ahead = !ending->is_complete;
	}
	tl_buffer_append(&stage->held, *text);
	tl_tape_load(&stream->tape, (TlSpan){stage->behind.text, tl_buffer_text(&stage->held),
										 tl_buffer_text(&stage->context)});

	TlOutcome outcome = tl_rewrite(stream->job, stage->pass->rules, &stream->tape, &open);
	TlSpan span = tl_tape_span(&stream->tape);

	tl_buffer_assign(&stage->out, tl_text_between(span.behind.bytes + stage->behind.text.length,
												  tl_text_end(span.behind)));
	tl_buffer_assign(&stage->held, span.range);
	*text = tl_buffer_text(&stage->out);
	return outcome;
}

/*
 * At level 1 a normalizer writes each character at once, and restarts the range if a later mark
 * would have combined with it or moved before it. From level 2 it holds back what may change.
 */
static TlOutcome
feed_normalizer(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	const UNormalizer2 *normalizer = stage->pass->normalizer;
	TlText settled = *text;

	if (tl_stage_remembers(stage, stream->mode))
	{
		tl_buffer_append(&stage->held, *text);
		settled = tl_buffer_text(&stage->held);
		if (ending == NULL)
			settled = tl_settled_prefix(normalizer, settled);
	}
	else if (text->length == 0)
		return TL_DONE;
	else if (tl_ascii_prefix(*text) == text->length)
	{
		stage->last_class = 0;
		return TL_DONE;
	}
	else if (stage->last_class != NOTHING_WRITTEN &&
			 !tl_can_follow(normalizer, stage->last_class, *text))
		return set_bit(stream, &stage->remember_bit, true);

	stage->out.length = 0;
	if (!tl_normalize(stream->job, normalizer, settled, &stage->out))
		return TL_FAILED;
	*text = tl_buffer_text(&stage->out);
	if (tl_stage_remembers(stage, stream->mode))
		tl_buffer_consume(&stage->held, settled.length);
	else
		stage->last_class = tl_last_combining_class(*text);
	return TL_DONE;
}

static TlOutcome
feed_stateless(TlStream *stream, TlStage *stage, TlText *text)
{
	const TlPass *pass = stage->pass;

	if (text->length == 0)
		return TL_DONE;
	if (pass->kind == TL_PASS_GUARD)
		return tl_script_span(*text, pass->guarded_script).length == text->length ? TL_DONE
																				  : TL_CANNOT_FUSE;
	if (!pass->fusible)
		return TL_CANNOT_FUSE;
	stage->out.length = 0;
	if (!tl_convert(stream->job, pass, *text, &stage->out))
		return TL_FAILED;
	*text = tl_buffer_text(&stage->out);
	return TL_DONE;
}

static inline TlOutcome
feed_one(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	switch (stage->pass->kind)
	{
		case TL_PASS_FILTER:
			return feed_filter(stream, stage, text, ending);
		case TL_PASS_RULES:
			return feed_rules(stream, stage, text, ending);
		case TL_PASS_NORMALIZE:
			return feed_normalizer(stream, stage, text, ending);
		default:
			return feed_stateless(stream, stage, text);
	}
}

static TlOutcome
feed_chain(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	for (; stage != NULL && (text->length > 0 || ending != NULL); stage = stage->next)
	{
		TlOutcome outcome = feed_one(stream, stage, text, ending);

		if (outcome == TL_NEEDS_HISTORY)
			return remember_more(stream, stage);
		if (outcome != TL_DONE && outcome != TL_NEEDS_MORE)
			return outcome;
		if (!tl_check_length(stream->job, text->length))
			return TL_FAILED;
		stage->written = *text;

		/* The range ends for the next stage only once this one has let go of all of it. */
		if (outcome == TL_NEEDS_MORE)
			ending = NULL;
	}
	return ending != NULL ? TL_DONE : TL_NEEDS_MORE;
}

TlOutcome
tl_stage_feed(TlStream *stream, TlStage *stage, TlText *text, const TlEnding *ending)
{
	stream->first_to_forget = NULL;

	TlOutcome outcome = feed_chain(stream, stage, text, ending);

	if (outcome == TL_NEEDS_HISTORY && stream->first_to_forget != NULL)
		return set_bit(stream, &stream->first_to_forget->always_bit, true);
	return outcome;
}
