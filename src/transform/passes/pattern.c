/*
 * Rules need no backtracking: a quantifier takes all that it can and keeps it. A match records
 * whether it touched the edge of the text, which is how a leaf learns that it is undecided.
 *
 * ICU matches an ante context backwards, in UTF-16. Where that shows in what a segment quotes,
 * this file follows it, and a comment says so.
 */
#include "transform/passes/pattern.h"

static inline bool
count_step(const TlMatchState *match)
{
	if (TL_UNLIKELY(match->is_costly))
		return tl_spend(match->job, 1);
	tl_tick(match->job, 1);
	return true;
}

/* The caller has checked for the edge. */
static inline TlChar
take(const TlMatchState *match, TlPlace *place)
{
	return match->backwards ? tl_utf8_previous(&place->at) : tl_utf8_next(&place->at);
}

static inline bool
match_char(TlMatchState *match, TlChar c, TlPlace *place)
{
	if (tl_match_at_edge(match, *place))
		return false;
	place->after_literal = true;
	return take(match, place) == c;
}

static bool
match_string(TlMatchState *match, TlText string, TlPlace *place)
{
	TlPlace in_string = {match->backwards ? tl_text_end(string) : string.bytes, false};
	const char *string_edge = match->backwards ? string.bytes : tl_text_end(string);

	while (in_string.at != string_edge)
		if (!count_step(match) || !match_char(match, take(match, &in_string), place))
			return false;
	return true;
}

/* The longest string wins, and any string wins over a character. */
static bool
match_set(TlMatchState *match, const TlSet *set, TlPlace *place)
{
	TlPlace start = *place;
	size_t longest = 0;

	if (tl_match_at_edge(match, start))
		return tl_set_contains(set, TL_EDGE);
	for (size_t i = 0; i < set->string_count; i++)
	{
		TlPlace end = start;

		if (match_string(match, set->strings[i], &end) && set->strings[i].length > longest)
		{
			longest = set->strings[i].length;
			*place = end;
		}
	}
	if (longest > 0)
		return true;

	TlChar c = take(match, place);

	place->after_literal &= c > 0xFFFF;
	return tl_set_contains(set, c);
}

/* A segment that repeats keeps its rightmost match, but ICU loses that at the start of the text. */
static bool
match_group(TlMatchState *match, const TlElement *group, TlPlace *place)
{
	TlPlace start = *place;

	if (!tl_pattern_match(match, group->group->pattern, place))
		return false;
	if (match->segments == NULL)
		return true;

	TlSegment *segment = &match->segments[group->segment];

	if (!match->backwards)
		*segment = (TlSegment){start, *place};
	else if (start.at == match->edge)
		*segment = (TlSegment){0};
	else if (segment->start.at == NULL)
		*segment = (TlSegment){*place, start};
	return true;
}

static inline bool
match_once(TlMatchState *match, const TlElement *element, TlPlace *place)
{
	if (!count_step(match))
		return false;
	if (element->kind == TL_ELEMENT_CHAR)
		return match_char(match, element->c, place);
	if (element->kind == TL_ELEMENT_SET)
		return match_set(match, element->set, place);
	return match_group(match, element, place);
}

static bool
match_quantified(TlMatchState *match, const TlElement *element, TlPlace *place)
{
	size_t count = 0;

	for (TlPlace next = *place; match_once(match, element, &next);)
	{
		bool moved = next.at != place->at;

		if (++count == TL_SHORT_REPETITION && moved && match->tape != NULL && !match->is_costly)
		{
			next.at =
				tl_tape_skip_matching(match->tape, element, next.at, match->edge, match->backwards);
			next.after_literal &= element->kind == TL_ELEMENT_CHAR || !match->backwards ||
								  tl_utf8_peek(next.at) > 0xFFFF;
		}
		*place = next;
		if (!moved || !element->repeats)
			break;
	}
	return count > 0 || element->optional;
}

bool
tl_pattern_match(TlMatchState *match, TlPattern pattern, TlPlace *place)
{
	/* At the start of the text ICU goes left to right, which decides what segments lose. */
	bool from_right = match->backwards && place->at != match->edge;

	for (size_t i = 0; i < pattern.count; i++)
	{
		const TlElement *element = &pattern.elements[from_right ? pattern.count - 1 - i : i];

		if (element->optional || element->repeats ? !match_quantified(match, element, place)
												  : !match_once(match, element, place))
			return false;
	}
	return true;
}
