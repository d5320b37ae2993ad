#include "transform/passes/pattern.h"

/* The caller has checked for the edge. */
static inline TlChar
take(const TlMatcher *matcher, TlPlace *place)
{
	return matcher->backwards ? tl_utf8_previous(&place->at) : tl_utf8_next(&place->at);
}

static inline bool
match_char(TlMatcher *matcher, TlChar c, TlPlace *place)
{
	if (tl_matcher_at_edge(matcher, *place) ||
		(matcher->backwards && c > 0xFFFF && !place->after_literal))
		return false;
	place->after_literal = true;
	return take(matcher, place) == c;
}

static bool
match_string(TlMatcher *matcher, TlText string, TlPlace *place)
{
	TlPlace in_string = {matcher->backwards ? tl_text_end(string) : string.bytes, false};
	const char *string_edge = matcher->backwards ? string.bytes : tl_text_end(string);

	while (in_string.at != string_edge)
		if (!tl_spend(matcher->run, 1) || !match_char(matcher, take(matcher, &in_string), place))
			return false;
	return true;
}

/* The longest string wins, and any string wins over a character. */
static bool
match_set(TlMatcher *matcher, const TlSet *set, TlPlace *place)
{
	TlPlace start = *place;
	size_t longest = 0;

	if (tl_matcher_at_edge(matcher, start))
		return tl_set_contains(set, TL_EDGE);
	for (size_t i = 0; i < set->string_count; i++)
	{
		TlPlace end = start;

		if (match_string(matcher, set->strings[i], &end) && set->strings[i].length > longest)
		{
			longest = set->strings[i].length;
			*place = end;
		}
	}
	if (longest > 0)
		return true;

	TlChar c = take(matcher, place);

	place->after_literal &= c > 0xFFFF;
	return tl_set_contains(set, c);
}

/* A segment that repeats keeps its rightmost match, but ICU loses that at the start of the text. */
static bool
match_group(TlMatcher *matcher, const TlElement *group, TlPlace *place)
{
	TlPlace start = *place;

	if (!tl_pattern_match(matcher, group->group->pattern, place))
		return false;
	if (matcher->segments == NULL)
		return true;

	TlSegment *segment = &matcher->segments[group->segment];

	if (!matcher->backwards)
		*segment = (TlSegment){start, *place};
	else if (start.at == matcher->edge)
		*segment = (TlSegment){0};
	else if (segment->start.at == NULL)
		*segment = (TlSegment){*place, start};
	return true;
}

static inline bool
match_once(TlMatcher *matcher, const TlElement *element, TlPlace *place)
{
	if (!tl_spend(matcher->run, 1))
		return false;
	if (element->kind == TL_ELEMENT_CHAR)
		return match_char(matcher, element->c, place);
	if (element->kind == TL_ELEMENT_SET)
		return match_set(matcher, element->set, place);
	return match_group(matcher, element, place);
}

static bool
match_quantified(TlMatcher *matcher, const TlElement *element, TlPlace *place)
{
	bool matched = element->optional;

	for (TlPlace next = *place; match_once(matcher, element, &next);)
	{
		bool moved = next.at != place->at;

		*place = next;
		matched = true;
		if (!moved || !element->repeats)
			break;
	}
	return matched;
}

bool
tl_pattern_match(TlMatcher *matcher, TlPattern pattern, TlPlace *place)
{
	/* At the start of the text ICU goes left to right, which decides what segments lose. */
	bool from_right = matcher->backwards && place->at != matcher->edge;

	for (size_t i = 0; i < pattern.count; i++)
	{
		const TlElement *element = &pattern.elements[from_right ? pattern.count - 1 - i : i];

		if (element->optional || element->repeats ? !match_quantified(matcher, element, place)
												  : !match_once(matcher, element, place))
			return false;
	}
	return true;
}
