/*
 * Each rule is filed in a trie under the literal text that its key and post context start with. A
 * rule that starts with a small set is filed under each member, and any other at the root. The
 * candidates at a place are the lists along the text's path in the trie, merged in rule order.
 *
 * Most rules take a bounded time at each place, so their work is free of the job's budget. A rule
 * is costly if it repeats more than a single character, and all are if one list may take too long.
 * Costly rules pay for every step, and are never fused.
 */
#include "transform/model/rule_set.h"

/* Past these, a rule that starts with a set is filed at the root, and so is tried everywhere. */
#define MAX_FILED_MEMBERS 512
#define MAX_LINKS_FOR_SETS (1 << 17)

#define MAX_WIDE_RANGES 8192

#define MAX_FREE_STEPS (1 << 14)
#define STEPS_PER_CALL 256

#define ROOT 0

/* About the most steps that a pattern takes. Long repetitions are free: the tape remembers them. */
static size_t
count_steps(TlPattern pattern, bool *is_costly)
{
	size_t steps = 0;

	for (size_t i = 0; i < pattern.count; i++)
	{
		const TlElement *element = &pattern.elements[i];
		size_t inner = element->kind == TL_ELEMENT_CALL ? STEPS_PER_CALL : 0;

		if (element->kind == TL_ELEMENT_GROUP || element->kind == TL_ELEMENT_CALL)
			inner += 1 + count_steps(element->group->pattern, is_costly);
		else if (element->kind == TL_ELEMENT_SET)
			inner = 2 * (size_t) element->set->string_count;
		*is_costly |= element->repeats && inner > 0;
		steps += inner + (element->repeats ? TL_SHORT_REPETITION : 1);
	}
	return steps;
}

static uint32_t
descend(TlRuleSet *set, uint32_t node, TlChar c, uint32_t rule)
{
	uint32_t child = tl_edge_follow(&set->edges, node, c);

	set->nodes.items[node].first_rule_below = rule;
	if (child == 0)
	{
		child = (uint32_t) set->nodes.count;
		TL_PUSH(set->edges.arena, set->nodes, (TlTrieNode){.first_rule_below = TL_NO_RULE});
		tl_edge_add(&set->edges, (TlEdge){node, c, child});
	}
	return child;
}

static void
prepend(TlRuleSet *set, uint32_t node, uint32_t rule, size_t steps)
{
	TL_PUSH(set->edges.arena, set->links, (TlRuleLink){rule, set->nodes.items[node].first_link});
	set->nodes.items[node].first_link = (uint32_t) set->links.count - 1;
	set->nodes.items[node].link_count++;
	set->nodes.items[node].steps += (uint32_t) TL_MIN(steps, MAX_FREE_STEPS + 1);
	set->is_costly |= set->nodes.items[node].steps > MAX_FREE_STEPS;
	set->most_candidates = TL_MAX(set->most_candidates, set->nodes.items[node].link_count);
}

/* The character or set that every match starts with, if there is one. */
static const TlElement *
leading_element(TlPattern pattern)
{
	if (pattern.count == 0 || pattern.elements->optional)
		return NULL;
	if (pattern.elements->kind == TL_ELEMENT_GROUP)
		return leading_element(pattern.elements->group->pattern);
	return pattern.elements;
}

static bool
is_small(const TlSet *set)
{
	TlChar members = 0;

	for (size_t i = 0; i < set->range_count && members <= MAX_FILED_MEMBERS; i++)
		members += set->ranges[i].last - set->ranges[i].first + 1;
	return members <= MAX_FILED_MEMBERS && set->string_count == 0;
}

static void
file_rule(TlRuleSet *set, uint32_t rule, size_t steps)
{
	TlPattern pattern = tl_rule_ahead(&set->rules[rule]);
	const TlElement *leading = leading_element(pattern);
	uint32_t node = ROOT;

	set->has_ante_context |= set->rules[rule].ante_count > 0 || set->rules[rule].at_start;
	if (leading != NULL && leading->kind == TL_ELEMENT_SET &&
		set->links.count < MAX_LINKS_FOR_SETS && is_small(leading->set))
	{
		for (size_t i = 0; i < leading->set->range_count; i++)
			for (TlChar c = leading->set->ranges[i].first; c <= leading->set->ranges[i].last; c++)
				prepend(set, descend(set, ROOT, c, rule), rule, steps);
		return;
	}
	for (size_t i = 0; i < TL_MIN(pattern.count, TL_TRIE_DEPTH) &&
					   tl_element_is_plain(&pattern.elements[i], TL_ELEMENT_CHAR);
		 i++)
		node = descend(set, node, pattern.elements[i].c, rule);
	if (node == ROOT && leading != NULL && leading->kind == TL_ELEMENT_CHAR)
		node = descend(set, ROOT, leading->c, rule);
	prepend(set, node, rule, steps);
}

static TlSet
find_wide_starts(const TlRuleSet *set)
{
	TlSetBuilder starts = {.arena = set->edges.arena};

	for (TlRuleLink link = set->links.items[set->nodes.items[ROOT].first_link];
		 link.rule != TL_NO_RULE; link = set->links.items[link.next])
	{
		const TlElement *leading = leading_element(tl_rule_ahead(&set->rules[link.rule]));

		if (leading == NULL || leading->set->string_count > 0 ||
			starts.ranges.count > MAX_WIDE_RANGES)
		{
			tl_set_add_range(&starts, 0, TL_CODE_POINTS - 1);
			break;
		}
		tl_set_add_all(&starts, leading->set);
	}
	return tl_set_view(&starts);
}

/*
 * "a { b+ > ;" must hold each b back until it sees the last. As the first rule of its block it does
 * the same as "a { b > ;", which holds nothing. Latin-ASCII removes accents with such a rule.
 */
static void
delete_one_at_a_time(TlArena *arena, TlRule *rule)
{
	TlPattern key = tl_rule_key(rule);

	if (key.count != 1 || !key.elements->repeats || key.elements->optional ||
		key.elements->kind == TL_ELEMENT_GROUP || rule->post_count + rule->output_count > 0 ||
		rule->cursor != 0 || rule->at_end)
		return;

	TlElement *elements =
		tl_copy(arena, rule->elements, (rule->ante_count + 1) * sizeof(TlElement));

	elements[rule->ante_count].repeats = false;
	rule->elements = elements;
}

const TlRuleSet *
tl_rule_set_create(TlArena *arena, const TlRule *rules, size_t count)
{
	TlRuleSet *set = tl_alloc(arena, sizeof(TlRuleSet));
	TlRule *copies = tl_copy(arena, rules, count * sizeof(TlRule));

	*set = (TlRuleSet){.rules = copies, .count = count, .edges.arena = arena};
	TL_PUSH(arena, set->nodes, (TlTrieNode){.first_rule_below = TL_NO_RULE});
	TL_PUSH(arena, set->links, (TlRuleLink){TL_NO_RULE, 0});

	if (count > 0)
		delete_one_at_a_time(arena, copies);

	/* Backwards, so that prepending leaves every list in order. */
	for (size_t i = count; i-- > 0; tl_poll())
		file_rule(set, (uint32_t) i, count_steps(tl_rule_whole(&copies[i]), &copies[i].is_costly));
	set->wide_starts = find_wide_starts(set);
	return set;
}

TlText
tl_rule_set_skip(const TlRuleSet *set, TlText text)
{
	const char *end = text.bytes;

	for (const char *next = end; end < tl_text_end(text); end = next, tl_poll_at(end))
	{
		TlChar c = tl_utf8_next(&next);

		if (tl_edge_follow(&set->edges, ROOT, c) != 0 || tl_set_contains(&set->wide_starts, c))
			break;
	}
	return tl_text_between(text.bytes, end);
}

void
tl_candidates_find(TlCandidates *candidates, const TlRuleSet *set, TlText ahead)
{
	const char *at = ahead.bytes;
	uint32_t number = ROOT;

	candidates->links = set->links.items;
	candidates->list_count = 0;
	candidates->first_rule_beyond = TL_NO_RULE;
	do
	{
		const TlTrieNode *node = &set->nodes.items[number];

		if (node->first_link != 0)
			candidates->lists[candidates->list_count++] = node->first_link;
		if (at == tl_text_end(ahead))
			candidates->first_rule_beyond = node->first_rule_below;
		if (at == tl_text_end(ahead) || node->first_rule_below == TL_NO_RULE)
			return;
		number = tl_edge_follow(&set->edges, number, tl_utf8_next(&at));
	} while (number != 0);
}

uint32_t
tl_candidates_next(TlCandidates *candidates)
{
	const TlRuleLink *links = candidates->links;
	uint32_t *earliest = candidates->lists;

	if (candidates->list_count == 0)
		return TL_NO_RULE;
	for (int i = 1; i < candidates->list_count; i++)
		if (links[candidates->lists[i]].rule < links[*earliest].rule)
			earliest = &candidates->lists[i];

	TlRuleLink link = links[*earliest];

	*earliest = link.next;
	return link.rule;
}
