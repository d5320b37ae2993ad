/*
 * No sample holds every pair of a state and a symbol that real text has. But it does show which
 * states and which symbols are common: a common state was left by many symbols, and a common symbol
 * was read in many states. So the rows hold more than was learned. Each is several times as wide as
 * the number of symbols that its state has read, and its gaps are worked out here.
 *
 * No states are added. A transition to a new one is left for the reader to learn.
 */
#include "transform/fuse/complete.h"

#include <stdlib.h>

/* How many times as wide. More would save a little learning, and take room in the library. */
#define CELLS_PER_TRANSITION 6

#define MAX_BLOCKS (UINT16_MAX + 1)

/* A collision costs a mispredicted branch, so an alphabet gets a sparse table of columns. */
#define MAX_SPARSE_SLOTS 2048

typedef struct Symbol
{
	TlSymbol symbol;
	uint32_t state_count;
} Symbol;

typedef struct State
{
	uint32_t symbol_count;
	unsigned kinds; /* of those symbols, a bit for each */
} State;

typedef struct Work
{
	TlJob *job;
	TlTable *table;
	TL_ARRAY(Symbol) symbols; /* in the order of the columns */
	State *states;
	TlInterner outputs;
} Work;

/* The kinds of context differ in the low bits of a symbol's top byte. */
static unsigned
kind_bit(TlSymbol symbol)
{
	return tl_symbol_kind(symbol) == 0 ? 1 : 2U << (symbol >> 24 & 0x0F);
}

/* Whether such a symbol can come in the state: context behind cannot follow the range, say. */
static bool
can_read(State state, TlSymbol symbol)
{
	unsigned endings =
		kind_bit(TL_SYMBOL_AHEAD) | kind_bit(TL_SYMBOL_UNKNOWN_AHEAD) | kind_bit(TL_SYMBOL_END);

	return (kind_bit(symbol) & (state.kinds | (state.kinds & kind_bit('a') ? endings : 0))) != 0;
}

static int
compare_symbols(const void *first, const void *second)
{
	const Symbol *a = first;
	const Symbol *b = second;

	if (a->state_count != b->state_count)
		return a->state_count > b->state_count ? -1 : 1;
	return (a->symbol > b->symbol) - (a->symbol < b->symbol);
}

static void
count_transitions(Work *work)
{
	TlArena *arena = work->job->arena;
	TlSlots hash = work->table->hash;
	TlInterner numbers = {.pool.arena = arena};

	work->states = tl_alloc_zero(arena, work->table->rows.state_count * sizeof(State));
	TL_RESERVE(arena, work->symbols, 1);
	for (const TlTransition *known = hash.slots; known <= hash.slots + hash.mask; known++)
	{
		if (known->from == TL_STATE_FINISHED)
			continue;

		State *state = &work->states[tl_state_number(known->from)];
		uint32_t number =
			tl_intern(&numbers, (TlText){(const char *) &known->symbol, sizeof(TlSymbol)});

		if (number == work->symbols.count)
			TL_PUSH(arena, work->symbols, (Symbol){known->symbol, 0});
		work->symbols.items[number].state_count++;
		state->symbol_count++;
		state->kinds |= kind_bit(known->symbol);
	}
	qsort(work->symbols.items, work->symbols.count, sizeof(Symbol), compare_symbols);
}

/* Common symbols come first, so they are found at the first try. */
static void
make_columns(Work *work)
{
	TlRows *rows = &work->table->rows;
	size_t count = work->symbols.count;
	size_t slot_count = 1;

	while (slot_count <= count + count / 2 ||
		   (slot_count <= 4 * count && slot_count < MAX_SPARSE_SLOTS))
		slot_count *= 2;

	TlColumn *columns = tl_alloc(work->job->arena, slot_count * sizeof(TlColumn));

	for (size_t i = 0; i < slot_count; i++)
		columns[i] = (TlColumn){.number = TL_NO_COLUMN};
	rows->columns = columns;
	rows->column_mask = (uint32_t) slot_count - 1;
	for (uint32_t i = 0; i < count; i++)
	{
		TlSymbol symbol = work->symbols.items[i].symbol;

		columns[tl_column_slot(rows, symbol) - columns] = (TlColumn){symbol, i + 1};
	}
}

/* Each state gets at least one block. The states that were met last are the first to go short. */
static TlCell *
make_empty_rows(Work *work)
{
	TlRows *rows = &work->table->rows;
	uint16_t *blocks = tl_alloc(work->job->arena, rows->state_count * sizeof(uint16_t));
	TlCell *cells =
		tl_alloc_zero(work->job->arena, MAX_BLOCKS * TL_CELLS_PER_BLOCK * sizeof(TlCell));
	size_t used = 0;

	for (size_t i = 0; i < rows->state_count; i++)
	{
		size_t widest = TL_MIN(work->symbols.count, UINT16_MAX);
		size_t wanted =
			TL_MIN(widest, (size_t) work->states[i].symbol_count * CELLS_PER_TRANSITION);
		size_t spare_blocks = MAX_BLOCKS - used - (rows->state_count - i);
		size_t block_count = 1 + TL_MIN(wanted / TL_CELLS_PER_BLOCK, spare_blocks);
		TlCell *row = cells + used * TL_CELLS_PER_BLOCK;

		row->head.state = tl_numbered_state(i);
		row->head.width = (uint16_t) TL_MIN(widest, block_count * TL_CELLS_PER_BLOCK - 1);
		blocks[i] = (uint16_t) used;
		used += block_count;
	}
	rows->blocks = blocks;
	rows->cell_count = (uint32_t) used * TL_CELLS_PER_BLOCK;
	return cells;
}

static uint32_t
output_number(Work *work, TlMove move)
{
	TlOutput output = tl_table_pack_output(work->table, move);

	return tl_intern(&work->outputs, (TlText){(const char *) &output, sizeof(output)});
}

static TlCell
cell_for(Work *work, TlMove move)
{
	if (move.outcome == TL_FULL || move.to == TL_STATE_REFUSED ||
		work->outputs.strings.count > UINT16_MAX)
		return TL_EMPTY_CELL;
	return (TlCell){.block = work->table->rows.blocks[tl_state_number(move.to)],
					.output = (uint16_t) output_number(work, move)};
}

void
tl_complete_table(TlJob *job, TlFuser *fuser)
{
	TlTable *table = fuser->table;
	Work work = {job, table, .outputs.pool.arena = job->arena};
	TlRows *rows = &table->rows;

	table->is_frozen = true;
	rows->state_count = (uint32_t) table->states.own.strings.count;
	count_transitions(&work);
	make_columns(&work);

	TlCell *cells = make_empty_rows(&work);

	rows->cells = cells;

	/* No cell uses output 0, which marks an empty one. */
	output_number(&work, (TlMove){.outcome = TL_FULL});
	for (size_t i = 0; i < rows->state_count; i++)
	{
		TlCell *row = cells + (size_t) rows->blocks[i] * TL_CELLS_PER_BLOCK;

		for (size_t column = 1; column <= row->head.width; column++)
		{
			TlSymbol symbol = work.symbols.items[column - 1].symbol;

			if (can_read(work.states[i], symbol))
				row[column] = cell_for(&work, tl_fuser_step(fuser, job, row->head.state, symbol));
		}
	}
	rows->outputs = (const TlOutput *) work.outputs.pool.bytes;
	rows->output_count = (uint32_t) work.outputs.strings.count;
}
