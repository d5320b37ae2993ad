#include "transform/run/triggers.h"

#include "transform/compile/tree.h"
#include "transform/model/rule_set.h"

/* Past this, the named characters are taken to be all. That bounds the time of the survey. */
#define MAX_NAMED_RANGES_ADDED (1 << 17)

typedef struct Survey
{
	TlJob *job;
	TlSetBuilder needed;
	TlSetBuilder named;
	size_t named_ranges_added;
	bool ends_in_nfd;
} Survey;

/* SIZE_MAX if the set can match without any of its characters. */
static size_t
count_members(const TlSet *set)
{
	size_t members = 0;

	for (size_t i = 0; i < set->range_count; i++)
		members += (size_t) (set->ranges[i].last - set->ranges[i].first + 1);
	return set->string_count > 0 || tl_set_contains(set, TL_EDGE) ? SIZE_MAX : members;
}

static void
add_element(TlSetBuilder *builder, const TlElement *element)
{
	if (element->kind == TL_ELEMENT_SET)
		tl_set_add_all(builder, element->set);
	else
		tl_set_add_range(builder, element->c, element->c);
}

/* Of the characters and sets that every match holds, the one with the fewest members. */
static void
find_rarest(TlPattern pattern, const TlElement **rarest, size_t *fewest)
{
	for (const TlElement *element = pattern.elements; element < pattern.elements + pattern.count;
		 element++)
	{
		if (element->optional)
			continue;
		if (element->kind == TL_ELEMENT_GROUP)
		{
			find_rarest(element->group->pattern, rarest, fewest);
			continue;
		}

		size_t members = element->kind == TL_ELEMENT_SET ? count_members(element->set) : 1;

		if (members < *fewest)
		{
			*rarest = element;
			*fewest = members;
		}
	}
}

/* A costly rule can use up the budget without ever matching. */
static bool
add_needed_by_rule(Survey *survey, const TlRule *rule)
{
	const TlElement *rarest = NULL;
	size_t fewest = SIZE_MAX;

	find_rarest(tl_rule_ahead(rule), &rarest, &fewest);
	find_rarest(tl_rule_ante(rule), &rarest, &fewest);
	if (rarest == NULL || rule->is_costly)
		return false;
	add_element(&survey->needed, rarest);
	return true;
}

static bool
add_needed(Survey *survey, const TlPass *pass)
{
	UErrorCode status = U_ZERO_ERROR;

	switch (pass->kind)
	{
		case TL_PASS_SEQUENCE:
			for (size_t i = 0; i < pass->sequence.count; i++)
				if (!add_needed(survey, pass->sequence.children[i]))
					return false;
			return true;
		case TL_PASS_FILTER:
			tl_set_add_all(&survey->needed, pass->filter.set);
			return true;
		case TL_PASS_RULES:
			for (size_t i = 0; i < pass->rules->count; i++, tl_poll())
				if (!add_needed_by_rule(survey, &pass->rules->rules[i]))
					return false;
			return !pass->rules->is_costly;
		case TL_PASS_NORMALIZE:
			survey->ends_in_nfd = pass->normalizer == unorm2_getNFDInstance(&status);
			return survey->ends_in_nfd || pass->normalizer == unorm2_getNFCInstance(&status);
		default:
			return false;
	}
}

/* This and the next two return false if more than the named characters can matter. */
static bool
add_named_by_pattern(Survey *survey, TlPattern pattern)
{
	for (size_t i = 0; i < pattern.count; i++)
	{
		const TlElement *element = &pattern.elements[i];

		if (element->kind == TL_ELEMENT_SET &&
			(count_members(element->set) == SIZE_MAX ||
			 (survey->named_ranges_added += element->set->range_count) > MAX_NAMED_RANGES_ADDED))
			return false;
		if (element->kind != TL_ELEMENT_GROUP)
			add_element(&survey->named, element);
		else if (!add_named_by_pattern(survey, element->group->pattern))
			return false;
	}
	return true;
}

/* An anchor tells the edge of the text from a character, and an empty key matches before any. */
static bool
add_named_by_rule(Survey *survey, const TlRule *rule)
{
	return !rule->at_start && !rule->at_end && rule->key_count > 0 &&
		   add_named_by_pattern(survey, tl_rule_ante(rule)) &&
		   add_named_by_pattern(survey, tl_rule_ahead(rule));
}

static bool
add_named(Survey *survey, TlPass *pass)
{
	switch (pass->kind)
	{
		case TL_PASS_SEQUENCE:
			for (size_t i = 0; i < pass->sequence.count; i++)
				if (!add_named(survey, pass->sequence.children[i]))
					return false;
			return true;
		case TL_PASS_FILTER:
			tl_set_add_all(&survey->named, pass->filter.set);
			return tl_filter_body(survey->job, pass) != NULL &&
				   add_named(survey, pass->filter.body);
		case TL_PASS_RULES:
			for (size_t i = 0; i < pass->rules->count; i++, tl_poll())
				if (!add_named_by_rule(survey, &pass->rules->rules[i]))
					return false;
			return true;
		default:
			return pass->kind == TL_PASS_NORMALIZE || pass->kind == TL_PASS_REMOVE;
	}
}

bool
tl_find_triggers(TlJob *job, TlArena *arena, TlPass *root, TlTriggers *triggers)
{
	Survey survey = {job, .needed.arena = arena, .named.arena = arena};

	if (!add_needed(&survey, root) || survey.ends_in_nfd)
		return false;
	if (!add_named(&survey, root))
		tl_set_add_range(&survey.named, 0, TL_CODE_POINTS - 1);
	*triggers = (TlTriggers){tl_set_view(&survey.needed), tl_set_view(&survey.named)};
	return true;
}
