/*
 * A transition of a leaf is computed by the code that the interpreter uses, on the little text that
 * the state holds.
 *
 * A normalizer holds back whatever a later mark may still change. It can be told to flush that,
 * which keeps the states of a machine few. It then answers TL_NEEDS_HISTORY if a later mark would
 * have combined with the flushed text or moved into it.
 */
#include "transform/fuse/leaf.h"

#include <unicode/utf16.h>

#include "transform/fuse/cache.h"
#include "transform/passes/convert.h"
#include "transform/passes/normalize.h"
#include "transform/passes/rewrite.h"

/* A normalizer's memory is this, or one more than the combining class that it flushed last. */
#define NOTHING_FLUSHED 0

/* A state with one more symbol. */
typedef struct Work
{
	TlJob *job;
	TlLeaf *leaf;
	uint16_t memory;
	TlText range; /* the input that is not settled */
	TlText ahead;
	TlText output;
	TlOpenEnds open;
} Work;

static TlState
state_with(TlLeaf *leaf, uint16_t memory, TlText held, TlText ahead)
{
	char bytes[sizeof(TlLeafHeader) + TL_MAX_HELD_BYTES];
	TlLeafHeader header = {memory, (uint16_t) held.length};

	memcpy(bytes, &header, sizeof(header));
	memcpy(bytes + sizeof(header), held.bytes, held.length);
	memcpy(bytes + sizeof(header) + held.length, ahead.bytes, ahead.length);
	return tl_state_of(&leaf->table, (TlText){bytes, sizeof(header) + held.length + ahead.length});
}

TlLeaf *
tl_leaf_of(TlJob *job, TlPass *pass)
{
	TlLearned *learned = tl_learned(job->machines, pass);
	TlArena *arena = job->machines->arena;

	if (learned->leaf != NULL)
		return learned->leaf;

	TlLeaf leaf = {tl_table_create(job->machines, pass, TL_LINK_LEAF), pass, .tape.arena = arena,
				   .tape.scratch.arena = arena};

	leaf.at_start = state_with(&leaf, TL_FORGOTTEN, tl_text(""), tl_text(""));
	if (pass->kind == TL_PASS_RULES)
	{
		leaf.histories = tl_histories_of(job, pass);
		leaf.at_start =
			state_with(&leaf, tl_history_at_start(leaf.histories), tl_text(""), tl_text(""));
	}
	return learned->leaf = tl_copy(arena, &leaf, sizeof(leaf));
}

static TlOutcome
apply_rules(Work *work)
{
	TlLeaf *leaf = work->leaf;
	TlOutcome outcome = TL_DONE;

	work->output = work->range;
	work->range.length = 0;
	if (tl_rule_set_may_apply(leaf->pass->rules, work->output))
	{
		TlHistory behind = tl_history_stand_in(leaf->histories, work->memory);

		work->open.behind = behind.is_open;
		tl_tape_load(&leaf->tape, (TlSpan){behind.text, work->output, work->ahead});
		outcome = tl_rewrite(work->job, leaf->pass->rules, &leaf->tape, &work->open);
		work->range = tl_tape_range(&leaf->tape);
		work->output = tl_text_between(leaf->tape.start + behind.text.length, leaf->tape.gap);
	}
	if (work->open.range && (outcome == TL_DONE || outcome == TL_NEEDS_MORE))
		work->memory = tl_history_after(work->job, leaf->histories, work->memory, work->output);
	return outcome;
}

/* Takes the first bytes of the range. */
static TlOutcome
convert(Work *work, size_t bytes)
{
	TlBuffer *out = &work->leaf->tape.scratch;

	out->length = 0;
	if (!tl_convert(work->job, work->leaf->pass, (TlText){work->range.bytes, bytes}, out))
		return TL_FAILED;
	work->output = tl_buffer_text(out);
	work->range = tl_text_between(work->range.bytes + bytes, tl_text_end(work->range));
	return TL_DONE;
}

static TlOutcome
normalize(Work *work)
{
	const UNormalizer2 *normalizer = work->leaf->pass->normalizer;

	if (!work->open.range)
		return convert(work, work->range.length);
	if (work->memory != NOTHING_FLUSHED &&
		!tl_can_follow(normalizer, work->memory - 1, work->range))
		return TL_NEEDS_HISTORY;

	TlText settled = tl_settled_prefix(normalizer, work->range);

	if (settled.length > 0)
		work->memory = NOTHING_FLUSHED;
	return convert(work, settled.length);
}

static TlMove
flush(Work *work)
{
	if (convert(work, work->range.length) != TL_DONE)
		return (TlMove){.outcome = TL_CANNOT_FUSE};

	uint16_t memory = (uint16_t) (1 + tl_last_combining_class(work->output));

	return (TlMove){TL_DONE, state_with(work->leaf, memory, tl_text(""), tl_text("")),
					work->output};
}

static TlMove
compute(TlJob *job, TlLeaf *leaf, TlState state, TlSymbol symbol)
{
	char *bytes = leaf->input;
	char character[TL_UTF8_MAX_BYTES];
	TlText saved = tl_state_bytes(&leaf->table, state);
	TlText text = tl_symbol_text(symbol, character);
	TlSymbol kind = tl_symbol_kind(symbol);
	TlLeafHeader header;

	memcpy(&header, saved.bytes, sizeof(header));
	if (kind == TL_SYMBOL_BEHIND)
		return (TlMove){TL_DONE,
						state_with(leaf,
								   tl_history_after(job, leaf->histories, header.memory, text),
								   tl_text(""), tl_text("")),
						tl_text("")};

	/* ICU makes one character of two surrogates that meet, and a leaf would hand it each alone. */
	if (kind == 0 && U_IS_SURROGATE(tl_utf8_peek(text.bytes)))
		return (TlMove){.outcome = TL_CANNOT_FUSE};

	size_t length = saved.length - sizeof(header) + text.length;

	memcpy(bytes, saved.bytes + sizeof(header), saved.length - sizeof(header));
	memcpy(bytes + length - text.length, text.bytes, text.length);

	TlText range = {bytes, kind == 0 ? length : header.held_bytes};
	TlText ahead = tl_text_between(tl_text_end(range), bytes + length);
	Work work = {job,   leaf,  header.memory,
				 range, ahead, .open = {.range = kind == 0, .ahead = kind != TL_SYMBOL_END}};

	if (kind == TL_SYMBOL_FLUSH)
		return flush(&work);

	TlOutcome outcome = leaf->pass->kind == TL_PASS_RULES       ? apply_rules(&work)
						: leaf->pass->kind == TL_PASS_NORMALIZE ? normalize(&work)
																: convert(&work, length);

	if (outcome == TL_NEEDS_HISTORY)
		return (TlMove){.outcome = outcome};
	if ((outcome != TL_DONE && outcome != TL_NEEDS_MORE) ||
		TL_MAX(length, work.range.length) > TL_MAX_HELD_BYTES)
		return (TlMove){.outcome = TL_CANNOT_FUSE};
	if (kind == 0)
		return (TlMove){TL_DONE, state_with(leaf, work.memory, work.range, ahead), work.output};
	if (outcome == TL_DONE)
		return (TlMove){TL_DONE, TL_STATE_FINISHED, work.output};
	return (TlMove){TL_DONE, state_with(leaf, header.memory, range, ahead), tl_text("")};
}

TlMove
tl_leaf_learn(TlJob *job, TlLeaf *leaf, TlState state, TlSymbol symbol)
{
	if (tl_table_is_full(&leaf->table))
		return (TlMove){.outcome = TL_FULL};

	/*
	 * This job has no budget. So work that would count against a value's budget fails here, and is
	 * left to the interpreter, whatever has been learned.
	 */
	TlError ignored;
	TlJob free_work = {.run_nested = job->run_nested,
					   .registry = job->registry,
					   .arena = job->arena,
					   .error = &ignored,
					   .max_bytes = TL_MAX_LEAF_BYTES,
					   .steps_until_poll = TL_STEPS_PER_POLL};
	TlMove move = compute(&free_work, leaf, state, symbol);

	if (move.to == TL_STATE_REFUSED)
		return (TlMove){.outcome = TL_FULL};
	tl_cache_note_addition(job->machines);
	return tl_table_add(&leaf->table, state, symbol, move);
}
