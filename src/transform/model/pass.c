#include "transform/model/pass.h"

#include "transform/model/rule_set.h"

/* The weight of a transform that is not loaded yet. */
#define TYPICAL_WEIGHT 8

/* Many rules that are tried at the same place count as more than one pass. */
#define CANDIDATES_PER_WEIGHT 32

typedef TL_ARRAY(TlPass *) PassList;

TlPass *
tl_pass_create(TlArena *arena, TlPass pass)
{
	pass.fusible = pass.kind < TL_PASS_DISPATCH;
	pass.weight = 1;
	if (pass.kind == TL_PASS_SEQUENCE)
	{
		pass.weight = 0;
		for (size_t i = 0; i < pass.sequence.count; i++)
		{
			pass.fusible &= pass.sequence.children[i]->fusible;
			pass.weight += pass.sequence.children[i]->weight;
		}
	}
	else if (pass.kind == TL_PASS_FILTER && pass.filter.body != NULL)
	{
		pass.fusible = pass.filter.body->fusible;
		pass.weight = pass.filter.body->weight;
	}
	else if (pass.kind == TL_PASS_FILTER || pass.kind == TL_PASS_DISPATCH)
		pass.weight = TYPICAL_WEIGHT;
	else if (pass.kind == TL_PASS_RULES)
		pass.weight += (uint32_t) (pass.rules->most_candidates / CANDIDATES_PER_WEIGHT);
	return tl_copy(arena, &pass, sizeof(pass));
}

static void
flatten(TlArena *arena, PassList *list, TlPass *const *passes, size_t count)
{
	for (size_t i = 0; i < count; i++)
	{
		if (passes[i]->kind == TL_PASS_SEQUENCE)
			flatten(arena, list, passes[i]->sequence.children, passes[i]->sequence.count);
		else
			TL_PUSH(arena, *list, passes[i]);
	}
}

static TlPass *
sequence_of(TlArena *arena, TlPass *const *passes, size_t count)
{
	TlPass **children = tl_copy(arena, passes, count * sizeof(TlPass *));

	return tl_pass_create(arena, (TlPass){.kind = TL_PASS_SEQUENCE, .sequence = {children, count}});
}

/* A balanced tree: if the machine for the whole group refuses, those for its halves are tried. */
static TlPass *
fusible_group(TlArena *arena, TlPass *const *passes, size_t count)
{
	if (count == 1)
		return passes[0];

	TlPass *halves[] = {fusible_group(arena, passes, count / 2),
						fusible_group(arena, passes + count / 2, count - count / 2)};

	return sequence_of(arena, halves, TL_LENGTH(halves));
}

TlPass *
tl_pass_sequence(TlArena *arena, TlPass *const *passes, size_t count)
{
	PassList flat = {0};
	size_t group_count = 0;

	flatten(arena, &flat, passes, count);
	for (size_t start = 0, end = 1; start < flat.count; start = end++)
	{
		while (end < flat.count && flat.items[start]->fusible && flat.items[end]->fusible)
			end++;
		flat.items[group_count++] = fusible_group(arena, flat.items + start, end - start);
	}

	/* A lone filter stays wrapped, or a filter on the sequence would replace it. */
	TlPass *sequence = group_count == 1 && flat.items[0]->kind != TL_PASS_FILTER
						   ? flat.items[0]
						   : sequence_of(arena, flat.items, group_count);

	tl_free(flat.items);
	return sequence;
}
