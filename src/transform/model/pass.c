#include "transform/model/pass.h"

#include "transform/model/rule_set.h"

/* The weight of a transform that is loaded on demand. A budget must not depend on whether it is. */
#define TYPICAL_WEIGHT 8

/* Many rules that are tried at the same place count as more than one pass. */
#define CANDIDATES_PER_WEIGHT 32

/* A mask of a switch's filters has 64 bits. */
#define MIN_SWITCH_FILTERS 4
#define MAX_SWITCH_FILTERS 64

TlPass *
tl_pass_create(TlArena *arena, TlPass pass)
{
	pass.fusible = pass.kind < TL_PASS_DISPATCH;
	pass.weight = 1;
	pass.has_switch = pass.kind == TL_PASS_SWITCH;
	if (pass.kind == TL_PASS_SEQUENCE || pass.kind == TL_PASS_SWITCH)
	{
		pass.weight = 0;
		for (size_t i = 0; i < pass.sequence.count; i++)
		{
			pass.fusible &= pass.sequence.children[i]->fusible;
			pass.has_switch |= pass.sequence.children[i]->has_switch;
			pass.weight += pass.sequence.children[i]->weight;
		}
	}
	else if (pass.kind == TL_PASS_FILTER && pass.filter.entry == NULL)
	{
		pass.fusible = pass.filter.body->fusible;
		pass.has_switch = pass.filter.body->has_switch;
		pass.weight = pass.filter.body->weight;
	}
	else if (pass.kind == TL_PASS_FILTER || pass.kind == TL_PASS_DISPATCH)
		pass.weight = TYPICAL_WEIGHT;
	else if (pass.kind == TL_PASS_RULES)
	{
		pass.fusible = !pass.rules->is_costly;
		pass.weight += (uint32_t) (pass.rules->most_candidates / CANDIDATES_PER_WEIGHT);
	}
	return tl_copy(arena, &pass, sizeof(pass));
}

static void
flatten(TlArena *arena, TlPassList *list, TlPass *const *passes, size_t count)
{
	for (size_t i = 0; i < count; i++)
	{
		if (passes[i]->kind == TL_PASS_SEQUENCE || passes[i]->kind == TL_PASS_SWITCH)
			flatten(arena, list, passes[i]->sequence.children, passes[i]->sequence.count);
		else
			TL_PUSH(arena, *list, passes[i]);
	}
}

static TlPass *
sequence_of(TlArena *arena, TlPassKind kind, TlPass *const *passes, size_t count)
{
	TlPass **children = tl_copy(arena, passes, count * sizeof(TlPass *));

	return tl_pass_create(arena, (TlPass){.kind = kind, .sequence = {children, count}});
}

/* A balanced tree: if the machine for the whole group refuses, those for its halves are tried. */
static TlPass *
fusible_group(TlArena *arena, TlPass *const *passes, size_t count)
{
	if (count == 1)
		return passes[0];

	TlPass *halves[] = {fusible_group(arena, passes, count / 2),
						fusible_group(arena, passes + count / 2, count - count / 2)};

	return sequence_of(arena, TL_PASS_SEQUENCE, halves, TL_LENGTH(halves));
}

static void
make_switches(TlArena *arena, TlPassList *list)
{
	size_t kept = 0;

	for (size_t start = 0, count; start < list->count; start += count)
	{
		TlPass **rest = list->items + start;

		for (count = 0; start + count < list->count && count < MAX_SWITCH_FILTERS &&
						rest[count]->kind == TL_PASS_FILTER;)
			count++;
		if (count < MIN_SWITCH_FILTERS)
			count = 1;
		list->items[kept++] = count == 1 ? *rest : sequence_of(arena, TL_PASS_SWITCH, rest, count);
	}
	list->count = kept;
}

TlPass *
tl_pass_sequence(TlArena *arena, TlPass *const *passes, size_t count)
{
	TlPassList flat = {0};
	size_t group_count = 0;

	flatten(arena, &flat, passes, count);
	make_switches(arena, &flat);
	for (size_t start = 0, end = 1; start < flat.count; start = end++)
	{
		while (end < flat.count && tl_pass_suits_machine(flat.items[start]) &&
			   tl_pass_suits_machine(flat.items[end]))
			end++;
		flat.items[group_count++] = fusible_group(arena, flat.items + start, end - start);
	}

	/* A lone filter stays wrapped, or a filter on the sequence would replace it. */
	TlPass *sequence = group_count == 1 && flat.items[0]->kind != TL_PASS_FILTER
						   ? flat.items[0]
						   : sequence_of(arena, TL_PASS_SEQUENCE, flat.items, group_count);

	tl_free(flat.items);
	return sequence;
}
