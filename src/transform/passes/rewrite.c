/*
 * The one definition of what a rule does. At each place the first rule that matches replaces its
 * key and sets the cursor; if none does, the cursor moves on by a character.
 *
 * A leaf has only part of the text, so a match has a third result. It is undecided if it touched
 * an open end: with "ch > X; c > k;" and the text "c" so far, the first rule might still match.
 * Nothing is rewritten until every earlier rule is decided, so more text never changes the output.
 */
#include "transform/passes/rewrite.h"

#include <unicode/utf16.h>

#include "base/utf16.h"
#include "transform/limits.h"
#include "transform/passes/pattern.h"

/* Copying is cheaper than matching; a function call costs more. */
#define BYTES_PER_STEP 16
#define STEPS_PER_CALL 32

typedef struct Rewriter
{
	TlJob *job;
	TlTape *tape;
	bool is_fusing;
	bool is_costly; /* the rule that is being tried */
	TlOpenEnds open;
	size_t stand_in_bytes; /* at the start of the tape */

	size_t outer_bytes; /* of the outputs that wait for the call being built */

	/* The rule that matched, and where. */
	const TlRule *rule;
	TlPlace ante_start;
	size_t key_bytes;
	size_t post_bytes;
	TlSegment segments[TL_MAX_SEGMENTS + 1];
} Rewriter;

typedef enum Verdict
{
	MISMATCH,
	MATCH,
	UNDECIDED
} Verdict;

static Verdict
match_ahead(Rewriter *rewriter, const TlRule *rule)
{
	TlSpan span = tl_tape_span(rewriter->tape);
	TlMatchState match = {rewriter->job, rewriter->segments, rewriter->tape, rewriter->is_costly,
						  .edge = tl_text_end(span.range)};
	TlPlace place = {.at = span.range.bytes};
	bool matched = tl_pattern_match(&match, tl_rule_key(rule), &place);
	const char *key_end = place.at;

	if (match.saw_edge && rewriter->open.range)
		return UNDECIDED;
	if (!matched)
		return MISMATCH;

	match.edge = tl_text_end(span.ahead);
	match.saw_edge = false;
	matched = tl_pattern_match(&match, tl_rule_post(rule), &place) &&
			  (!rule->at_end || tl_match_at_edge(&match, place));
	if (match.saw_edge && rewriter->open.ahead)
		return UNDECIDED;
	rewriter->key_bytes = (size_t) (key_end - span.range.bytes);
	rewriter->post_bytes = (size_t) (place.at - key_end);
	return matched ? MATCH : MISMATCH;
}

static Verdict
match_behind(Rewriter *rewriter, const TlRule *rule)
{
	TlMatchState match = {rewriter->job,       rewriter->segments, rewriter->tape,
						  rewriter->is_costly, .backwards = true,  .edge = rewriter->tape->start};
	TlPlace place = {.at = rewriter->tape->gap};
	bool matched = tl_pattern_match(&match, tl_rule_ante(rule), &place) &&
				   (!rule->at_start || tl_match_at_edge(&match, place));

	if (match.saw_edge && rewriter->open.behind)
		return UNDECIDED;
	rewriter->ante_start = place;
	return matched ? MATCH : MISMATCH;
}

/* Sets rewriter->rule to the first rule that matches at the cursor, or NULL. */
static TlOutcome
find_rule(Rewriter *rewriter, const TlRuleSet *set)
{
	TlCandidates candidates;

	rewriter->rule = NULL;
	tl_candidates_find(&candidates, set,
					   tl_text_between(rewriter->tape->ahead, rewriter->tape->end));
	while (rewriter->job->budget >= 0)
	{
		uint32_t number = tl_candidates_next(&candidates);

		if (rewriter->open.ahead && candidates.first_rule_beyond < number)
			return TL_NEEDS_MORE;
		if (number == TL_NO_RULE)
			return TL_DONE;

		const TlRule *rule = &set->rules[number];

		rewriter->is_costly = rule->is_costly || set->is_costly;
		if (rewriter->is_costly && !tl_spend(rewriter->job, 1))
			return TL_FAILED;

		for (int i = 1; i <= rule->segment_count; i++)
			rewriter->segments[i] = (TlSegment){0};

		/* Ahead first, so that history is asked for only when it decides. */
		Verdict ahead = match_ahead(rewriter, rule);
		Verdict behind = ahead == MISMATCH ? MISMATCH : match_behind(rewriter, rule);

		if (behind == MISMATCH || rewriter->job->budget < 0)
			continue;
		if (ahead == UNDECIDED)
			return TL_NEEDS_MORE;
		rewriter->rule = rule;
		return behind == UNDECIDED ? TL_NEEDS_HISTORY : TL_DONE;
	}
	return TL_FAILED;
}

/* Copying a little is free. A leaf never has more text than that. */
static bool
pay_for_copy(const Rewriter *rewriter, size_t bytes, size_t steps)
{
	if (rewriter->is_costly || bytes > TL_MAX_LEAF_BYTES)
		return tl_spend(rewriter->job, steps);
	tl_tick(rewriter->job, steps);
	return true;
}

static TlOutcome append_element(Rewriter *rewriter, const TlElement *element, TlBuffer *output);

static TlOutcome
append_call(Rewriter *rewriter, const TlGroup *call, TlBuffer *output)
{
	TlJob *job = rewriter->job;
	TlBuffer argument = {.arena = job->arena};
	TlOutcome outcome = TL_DONE;

	rewriter->outer_bytes += output->length;
	for (size_t i = 0; i < call->pattern.count && outcome == TL_DONE; i++)
		outcome = append_element(rewriter, &call->pattern.elements[i], &argument);
	rewriter->outer_bytes -= output->length;
	if (outcome == TL_DONE &&
		!(pay_for_copy(rewriter, argument.length, STEPS_PER_CALL + argument.length) &&
		  tl_run_text(job, call->function, tl_buffer_text(&argument), output)))
		outcome = TL_FAILED;
	tl_free(argument.bytes);
	return outcome;
}

/* Looking back, ICU may stand between the halves of the surrogate pair before a place. */
static TlChar
split_pair(const Rewriter *rewriter, TlPlace place)
{
	TlChar c =
		place.after_literal || place.at == rewriter->tape->start ? 0 : tl_utf8_previous(&place.at);

	return c > 0xFFFF ? c : 0;
}

static TlOutcome
append_segment(Rewriter *rewriter, int number, TlBuffer *output)
{
	TlSegment segment = rewriter->segments[number];
	bool is_behind = number <= rewriter->rule->ante_segment_count;

	/* A stand-in matches as the real text does, but cannot be quoted. */
	if (is_behind && rewriter->is_fusing &&
		rewriter->ante_start.at <= rewriter->tape->start + rewriter->stand_in_bytes)
		return TL_CANNOT_FUSE;
	if (segment.start.at == segment.end.at)
		return TL_DONE;

	TlText text = tl_text_between(segment.start.at, segment.end.at);
	TlChar first_pair = is_behind ? split_pair(rewriter, segment.start) : 0;
	TlChar last_pair = is_behind ? split_pair(rewriter, segment.end) : 0;

	/* A machine serves jobs of both kinds, so it leaves this case to the interpreter. */
	if (rewriter->is_fusing && (first_pair != 0 || last_pair != 0))
		return TL_CANNOT_FUSE;
	if (!rewriter->job->splits_pairs)
		first_pair = last_pair = 0;
	if (first_pair != 0)
		tl_buffer_append_utf16(output, &(UChar){U16_TRAIL(first_pair)}, 1);
	tl_buffer_append(output,
					 (TlText){text.bytes, text.length - (last_pair != 0 ? TL_UTF8_MAX_BYTES : 0)});
	if (last_pair != 0)
		tl_buffer_append_char(output, U16_LEAD(last_pair));
	return pay_for_copy(rewriter, text.length, 1 + text.length / BYTES_PER_STEP) ? TL_DONE
																				 : TL_FAILED;
}

static TlOutcome
append_element(Rewriter *rewriter, const TlElement *element, TlBuffer *output)
{
	if (element->kind == TL_ELEMENT_CHAR)
	{
		tl_buffer_append_char(output, element->c);
		return TL_DONE;
	}
	if (!tl_check_length(rewriter->job, rewriter->outer_bytes + output->length))
		return TL_FAILED;
	if (element->kind == TL_ELEMENT_CALL)
		return append_call(rewriter, element->group, output);
	return append_segment(rewriter, element->segment, output);
}

/* Also finds the cursor's offset in the output, if it is in there. */
static TlOutcome
build_output(Rewriter *rewriter, TlBuffer *output, size_t *cursor)
{
	TlPattern pattern = tl_rule_output(rewriter->rule);

	output->length = 0;
	for (size_t i = 0; i < pattern.count; i++)
	{
		if ((int32_t) i == rewriter->rule->cursor)
			*cursor = output->length;

		TlOutcome outcome = append_element(rewriter, &pattern.elements[i], output);

		if (outcome != TL_DONE)
			return outcome;
	}
	if (rewriter->rule->cursor >= (int32_t) pattern.count)
		*cursor = output->length;
	return pay_for_copy(rewriter, 0, pattern.count / BYTES_PER_STEP) ? TL_DONE : TL_FAILED;
}

/* The bytes that a cursor written as "|@@" goes back, never past the matched context. */
static size_t
bytes_before_output(const Rewriter *rewriter)
{
	const char *floor = rewriter->ante_start.at;
	const char *at = rewriter->tape->gap;

	for (int32_t i = rewriter->rule->cursor; i < 0 && at > floor; i++)
		tl_utf8_previous(&at);
	return (size_t) (rewriter->tape->gap - at);
}

/* The bytes that a cursor written as "@@|" skips, never past the matched context or the range. */
static size_t
bytes_after_output(const Rewriter *rewriter)
{
	TlText room = tl_utf8_clip(tl_tape_range(rewriter->tape), rewriter->post_bytes);
	const char *at = room.bytes;

	for (int32_t i = (int32_t) rewriter->rule->output_count;
		 i < rewriter->rule->cursor && at < tl_text_end(room); i++)
		tl_utf8_next(&at);
	return (size_t) (at - room.bytes);
}

static TlOutcome
apply_rule(Rewriter *rewriter)
{
	TlTape *tape = rewriter->tape;
	size_t cursor = 0;
	TlOutcome outcome = build_output(rewriter, &tape->scratch, &cursor);

	if (outcome != TL_DONE)
		return outcome;
	if (rewriter->is_fusing && rewriter->rule->cursor < 0)
		return TL_CANNOT_FUSE;

	size_t back = tape->scratch.length - cursor;

	if (rewriter->rule->cursor < 0)
	{
		back += bytes_before_output(rewriter);
		tape->has_backed_up = true;
	}
	if (!tl_tape_replace(rewriter->job, tape, rewriter->key_bytes, tl_buffer_text(&tape->scratch)))
		return TL_FAILED;
	if (back > 0)
		tl_tape_retreat(tape, back);
	else if (rewriter->rule->cursor > (int32_t) rewriter->rule->output_count)
		tl_tape_advance(tape, bytes_after_output(rewriter));
	return TL_DONE;
}

static TlOutcome
never_stops(TlJob *job)
{
	tl_fail(job->error, TL_LIMIT_EXCEEDED, "rules never stop rewriting the text");
	tl_fail_detail(job->error, "The limit is %d rewrites for each byte.", TL_REWRITES_PER_BYTE);
	tl_fail_hint(job->error, "Look for a rule that matches its own output, or no text at all.");
	return TL_FAILED;
}

TlOutcome
tl_rewrite(TlJob *job, const TlRuleSet *set, TlTape *tape, const TlOpenEnds *open)
{
	Rewriter rewriter;
	uint64_t rewrites_left = TL_REWRITES_PER_BYTE;

	rewriter.job = job;
	rewriter.tape = tape;
	rewriter.outer_bytes = 0;
	rewriter.is_fusing = open != NULL;
	rewriter.open = open != NULL ? *open : (TlOpenEnds){0};
	rewriter.stand_in_bytes = tl_tape_span(tape).behind.length;

	/* A leaf gets only one byte's allowance, so it accepts nothing that the interpreter refuses. */
	if (open == NULL)
		rewrites_left *= tl_tape_range(tape).length + TL_TRIE_DEPTH;

	while (tl_tape_range(tape).length > 0)
	{
		tl_tape_advance(tape, tl_rule_set_skip(set, tl_tape_range(tape)).length);
		if (tl_tape_range(tape).length == 0)
			break;

		TlOutcome outcome = find_rule(&rewriter, set);

		if (outcome == TL_DONE && rewriter.rule != NULL)
			outcome = rewrites_left-- > 0 ? apply_rule(&rewriter) : never_stops(job);
		else if (outcome == TL_DONE)
			tl_tape_advance(tape, tl_utf8_width(*tape->ahead));
		tl_tick(job, 1);
		if (outcome != TL_DONE)
			return outcome;
	}
	return TL_DONE;
}
