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

static TlSlots
create_slots(TlArena *arena, size_t count)
{
	return (TlSlots){tl_alloc_zero(arena, count * sizeof(TlTransition)), count - 1};
}

static uint32_t
number_of(TlStrings *strings, TlText string)
{
	uint32_t number = tl_intern_find(&strings->saved, string);

	return number != TL_NOT_INTERNED
			   ? number
			   : (uint32_t) strings->saved.strings.count + tl_intern(&strings->own, string);
}

TlState
tl_state_of(TlTable *table, TlText bytes)
{
	if (table->is_frozen && tl_intern_find(&table->states.own, bytes) == TL_NOT_INTERNED)
		return TL_STATE_REFUSED;
	return tl_numbered_state(number_of(&table->states, bytes));
}

static void
transfer_strings(TlRecord *record, TlStrings *strings)
{
	tl_transfer_interner(record, tl_is_reading(record) ? &strings->saved : &strings->own);
}

static void
transfer_table(TlRecord *record, void *object)
{
	TlTable *table = object;
	TlRows *rows = &table->rows;

	transfer_strings(record, &table->states);
	TL_TRANSFER(record, rows->state_count);
	if (rows->state_count == 0)
		return;
	TL_TRANSFER(record, rows->column_mask);
	TL_TRANSFER(record, rows->cell_count);
	TL_TRANSFER(record, rows->output_count);
	TL_TRANSFER_ITEMS(record, rows->blocks, rows->state_count);
	TL_TRANSFER_ITEMS(record, rows->columns, rows->column_mask + 1);
	TL_TRANSFER_ITEMS(record, rows->outputs, rows->output_count);
	TL_TRANSFER_ITEMS(record, rows->cells, rows->cell_count);
	transfer_strings(record, &table->long_outputs);
}

void
tl_table_save(TlSnapshot *snapshot, TlSaved pass, TlLink link, const TlTable *table)
{
	tl_snapshot_link(snapshot, pass, link, tl_snapshot_add(snapshot, table, transfer_table));
}

TlTable
tl_table_create(TlMachineCache *cache, const TlPass *pass, TlLink link)
{
	TlArena *arena = cache->arena;
	TlTable table = {.hash = create_slots(arena, FIRST_SLOTS),
					 .states.own.pool.arena = arena,
					 .long_outputs.own.pool.arena = arena};

	tl_snapshot_restore(cache->snapshot, NULL, pass->saved, link, transfer_table, &table);
	tl_state_of(&table, tl_text(""));
	return table;
}

bool
tl_table_is_full(const TlTable *table)
{
	return (table->hash.mask + 1 == MAX_SLOTS && table->count == capacity(table)) ||
		   table->states.saved.strings.count + table->states.own.strings.count >= UINT16_MAX;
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

	table->hash = create_slots(table->states.own.pool.arena, slot_count);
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

TlOutput
tl_table_pack_output(TlTable *table, TlMove move)
{
	TlOutput output = {.length = (uint8_t) (TL_INLINE_BYTES + 1 + move.outcome)};

	if (move.outcome == TL_DONE && move.output.length <= TL_INLINE_BYTES)
	{
		memcpy(output.bytes, move.output.bytes, move.output.length);
		output.length = (uint8_t) move.output.length;
	}
	else if (move.outcome == TL_DONE)
	{
		uint32_t number = number_of(&table->long_outputs, move.output);

		memcpy(output.bytes, &number, sizeof(number));
	}
	return output;
}

TlMove
tl_table_add(TlTable *table, TlState from, TlSymbol symbol, TlMove move)
{
	TlTransition transition = {symbol, from, move.to, tl_table_pack_output(table, move)};

	if (table->count >= capacity(table))
		grow(table, (table->hash.mask + 1) * (table->is_hot && table->hash.mask < 1024 ? 4 : 2));
	table->count++;
	return tl_table_move(table, move.to, &insert(table->hash, &transition)->output);
}
