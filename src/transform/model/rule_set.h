/* One block of conversion rules, with a trie that finds the few that can match at a place. */
#ifndef TL_TRANSFORM_MODEL_RULE_SET_H
#define TL_TRANSFORM_MODEL_RULE_SET_H

#include "base/edge_map.h"
#include "transform/model/rule.h"

#define TL_TRIE_DEPTH 8
#define TL_NO_RULE UINT32_MAX

/* A list of rules in the order of their priority. links[0] ends every list. */
typedef struct TlRuleLink
{
	uint32_t rule;
	uint32_t next;
} TlRuleLink;

typedef struct TlTrieNode
{
	uint32_t first_link;
	uint32_t link_count;
	uint32_t steps; /* that trying all those rules may take */
	uint32_t first_rule_below;
} TlTrieNode;

typedef struct TlRuleSet
{
	const TlRule *rules;
	size_t count;
	size_t most_candidates; /* in one list */
	bool has_ante_context;
	bool is_costly; /* all its rules count as costly */
	TlEdgeMap edges;
	TL_ARRAY(TlTrieNode) nodes;
	TL_ARRAY(TlRuleLink) links;
	TlSet wide_starts; /* the characters at which the rules of the root can match */
} TlRuleSet;

typedef struct TlCandidates
{
	const TlRuleLink *links;
	uint32_t lists[TL_TRIE_DEPTH + 1];
	int list_count;
	uint32_t first_rule_beyond; /* that the end of the text kept from being found */
} TlCandidates;

const TlRuleSet *tl_rule_set_create(TlArena *arena, const TlRule *rules, size_t count);

/* The leading characters at which no rule can match, whatever their context. */
TlText tl_rule_set_skip(const TlRuleSet *set, TlText text);

static inline bool
tl_rule_set_may_apply(const TlRuleSet *set, TlText text)
{
	return tl_rule_set_skip(set, text).length < text.length;
}

void tl_candidates_find(TlCandidates *candidates, const TlRuleSet *set, TlText ahead);

/* In the order of the rules; TL_NO_RULE at the end. */
uint32_t tl_candidates_next(TlCandidates *candidates);

#endif
