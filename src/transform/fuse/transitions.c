#include "transform/fuse/transitions.h"

#define FIRST_SLOTS 128
#define SPREAD_SLOTS 8192

static TlTransitions
create(TlArena *arena, uint32_t slot_count)
{
	return (TlTransitions){tl_alloc_zero(arena, slot_count * sizeof(TlTransition)), slot_count - 1,
						   0};
}

TlTransitions
tl_transitions_create(TlArena *arena)
{
	return create(arena, FIRST_SLOTS);
}

/* Entries in their home slots move first. They were learned first, so are likely frequent. */
static void
grow(TlArena *arena, TlTransitions *table, uint32_t slot_count)
{
	TlTransitions old = *table;

	*table = create(arena, slot_count);
	table->count = old.count;
	for (int displaced = 0; displaced <= 1; displaced++)
		for (uint32_t i = 0; i <= old.mask; i++)
		{
			const TlTransition *slot = &old.slots[i];

			if (slot->from != 0 && (i != tl_home_slot(old, slot->from, slot->symbol)) == displaced)
				*tl_transition_find(*table, slot->from, slot->symbol) = *slot;
		}
	tl_free(old.slots);
}

void
tl_transition_add(TlArena *arena, TlTransitions *table, TlTransition transition)
{
	if (table->count > table->mask / 2)
		grow(arena, table, (table->mask + 1) * 2);
	*tl_transition_find(*table, transition.from, transition.symbol) = transition;
	table->count++;
}

void
tl_transitions_spread(TlArena *arena, TlTransitions *table)
{
	if (table->mask + 1 < SPREAD_SLOTS)
		grow(arena, table, SPREAD_SLOTS);
}
