#include "transform/compile/ascii.h"

#include "transform/compile/tree.h"
#include "transform/model/rule_set.h"

static bool
set_needs_non_ascii(const TlSet *set)
{
	for (size_t i = 0; i < set->string_count; i++)
		if (tl_ascii_prefix(set->strings[i]) == set->strings[i].length)
			return false;
	return !tl_set_has_ascii(set) && !tl_set_contains(set, TL_EDGE);
}

static bool
needs_non_ascii(TlPattern pattern)
{
	for (size_t i = 0; i < pattern.count; i++)
	{
		const TlElement *element = &pattern.elements[i];

		if (element->optional)
			continue;
		if (element->kind == TL_ELEMENT_CHAR  ? element->c >= 0x80
			: element->kind == TL_ELEMENT_SET ? set_needs_non_ascii(element->set)
											  : needs_non_ascii(element->group->pattern))
			return true;
	}
	return false;
}

static bool
rules_keep_ascii(const TlRuleSet *set)
{
	for (const TlRule *rule = set->rules; rule < set->rules + set->count; rule++)
		if (!needs_non_ascii(tl_rule_ahead(rule)) && !needs_non_ascii(tl_rule_ante(rule)))
			return false;
	return true;
}

bool
tl_pass_keeps_ascii(TlJob *job, TlPass *pass)
{
	if (pass == NULL)
		return false;
	switch (pass->kind)
	{
		case TL_PASS_SEQUENCE:
		case TL_PASS_SWITCH:
			for (size_t i = 0; i < pass->sequence.count; i++)
				if (!tl_pass_keeps_ascii(job, pass->sequence.children[i]))
					return false;
			return true;
		case TL_PASS_FILTER:
			return !tl_set_has_ascii(pass->filter.set) ||
				   tl_pass_keeps_ascii(job, tl_filter_body(job, pass));
		case TL_PASS_DISPATCH:
			return tl_pass_keeps_ascii(job, tl_dispatch_child(job, pass, USCRIPT_LATIN));
		case TL_PASS_RULES:
			return rules_keep_ascii(pass->rules);
		default:
			return pass->kind == TL_PASS_NORMALIZE;
	}
}
