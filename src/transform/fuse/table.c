#include "transform/fuse/table.h"

#define FIRST_SLOTS 64
#define MAX_SPARSE_SLOTS 2048
#define MAX_SLOTS (1 << 17)

/* A collision costs a mispredicted branch, so a machine's table is sparse while that is cheap. */
static size_t
capacity(const TlTable *table)
{
	size_t slot_count = table->hash.mask + 1;

	return table->is_hot && slot_count <= MAX_SPARSE_SLOTS ? slot_count / 4 : slot_count / 4 * 3;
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
create_slots(TlArena *arena, size_t count)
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
	return (table->hash.mask + 1 == MAX_SLOTS && table->count == capacity(table)) ||
		   table->states.strings.count > UINT16_MAX;
}

static const TlTransition *
insert(TlSlots hash, const TlTransition *transition)
{
	size_t at = tl_first_slot(hash, transition->from, transition->symbol);

	while (hash.slots[at].from != TL_STATE_FINISHED)
		at = tl_next_slot(hash, at, transition->from, transition->symbol);
	hash.slots[at] = *transition;
	return hash.slots + at;
}

/* Entries in their first slots move first. They were learned first, so are likely frequent. */
static void
grow(TlTable *table, size_t slot_count)
{
	TlSlots old = table->hash;

	table->hash = create_slots(table->states.pool.arena, slot_count);
	for (int displaced = 0; displaced <= 1; displaced++)
		for (size_t i = 0; i <= old.mask; i++)
		{
			const TlTransition *slot = &old.slots[i];

			if (slot->from != TL_STATE_FINISHED &&
				(i != tl_first_slot(old, slot->from, slot->symbol)) == displaced)
				insert(table->hash, slot);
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
	if (table->count >= capacity(table))
		grow(table, (table->hash.mask + 1) * (table->is_hot && table->hash.mask < 1024 ? 4 : 2));
	table->count++;
	return insert(table->hash, &transition);
}
