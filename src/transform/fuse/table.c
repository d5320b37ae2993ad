#include "transform/fuse/table.h"

#define FIRST_SLOTS 64
#define SPREAD_SLOTS 4096
#define MAX_SLOTS 65536

/* Small tables are kept half empty, for speed, and large ones a quarter, for memory. */
static uint32_t
capacity(uint32_t slot_count)
{
	return slot_count <= 4 * SPREAD_SLOTS ? slot_count / 2 : slot_count / 4 * 3;
}

TlText
tl_symbol_text(TlSymbol symbol, char bytes[TL_UTF8_MAX_BYTES])
{
	TlSymbol kind = tl_symbol_kind(symbol);
	char *start = bytes + TL_UTF8_MAX_BYTES;

	if (kind == TL_SYMBOL_BEHIND || kind == TL_SYMBOL_AHEAD)
		return tl_text_between(bytes, tl_utf8_put(bytes, (TlChar) (symbol - kind)));
	if (kind != 0)
		return tl_text("");
	do
		*--start = (char) symbol;
	while ((symbol >>= 8) != 0);
	return tl_text_between(start, bytes + TL_UTF8_MAX_BYTES);
}

static TlSlots
create_slots(TlArena *arena, uint32_t count)
{
	return (TlSlots){tl_alloc_zero(arena, count * sizeof(TlTransition)), count - 1};
}

TlTable
tl_table_create(TlArena *arena)
{
	TlTable table = {create_slots(arena, FIRST_SLOTS), .states.pool.arena = arena,
					 .long_outputs.pool.arena = arena};

	tl_state_of(&table, tl_text(""));
	return table;
}

bool
tl_table_is_full(const TlTable *table)
{
	return table->count >= capacity(MAX_SLOTS);
}

/* Entries in their first slots move first. They were learned first, so are likely frequent. */
static void
grow(TlTable *table, uint32_t slot_count)
{
	TlSlots old = table->hash;

	table->hash = create_slots(table->states.pool.arena, slot_count);
	for (int displaced = 0; displaced <= 1; displaced++)
		for (uint32_t i = 0; i <= old.mask; i++)
		{
			const TlTransition *slot = &old.slots[i];

			if (slot->from != TL_STATE_FINISHED &&
				(i != tl_first_slot(old, slot->from, slot->symbol)) == displaced)
				*tl_transition_find(table->hash, slot->from, slot->symbol) = *slot;
		}
	tl_free(old.slots);
}

const TlTransition *
tl_table_add(TlTable *table, TlState from, TlSymbol symbol, TlMove move)
{
	TlTransition transition = {symbol, from, move.to,
							   .length = (uint8_t) (TL_INLINE_BYTES + 1 + move.outcome)};

	if (move.outcome == TL_DONE && move.output.length <= TL_INLINE_BYTES)
	{
		memcpy(transition.output, move.output.bytes, move.output.length);
		transition.length = (uint8_t) move.output.length;
	}
	else if (move.outcome == TL_DONE)
	{
		uint32_t number = tl_intern(&table->long_outputs, move.output);

		memcpy(transition.output, &number, sizeof(number));
	}
	if (table->count >= capacity(table->hash.mask + 1))
		grow(table, (table->hash.mask + 1) * (table->hash.mask < SPREAD_SLOTS / 2 ? 4 : 2));

	TlTransition *slot = tl_transition_find(table->hash, from, symbol);

	*slot = transition;
	table->count++;
	return slot;
}

void
tl_table_spread(TlTable *table)
{
	if (table->hash.mask + 1 < SPREAD_SLOTS)
		grow(table, SPREAD_SLOTS);
}
