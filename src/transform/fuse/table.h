/*
 * What a lazy DFA has learned: its states, and a hash table from a state and a symbol to the output
 * and the next state. A state is a string of bytes, which only its owner can read.
 *
 * A table may continue one from the snapshot. The saved states and long outputs keep their numbers,
 * and new ones follow them. A machine's saved transitions are in read-only rows. A leaf's are not
 * saved, since it works one out about as fast as that could be fetched from cold memory.
 */
#ifndef TL_TRANSFORM_FUSE_TABLE_H
#define TL_TRANSFORM_FUSE_TABLE_H

#include "base/intern.h"
#include "transform/fuse/cache.h"
#include "transform/fuse/rows.h"

typedef struct TlTransition
{
	TlSymbol symbol;
	TlState from; /* TL_STATE_FINISHED in an empty slot */
	TlState to;
	TlOutput output;
} TlTransition;

typedef struct TlSlots
{
	TlTransition *slots;
	size_t mask;
} TlSlots;

/* Numbered strings, of which the saved ones come first. */
typedef struct TlStrings
{
	TlInterner saved;
	TlInterner own;
} TlStrings;

typedef struct TlTable
{
	TlRows rows;
	TlSlots hash;
	uint32_t count;
	bool is_hot;    /* it is read for each character of a text, and not only while learning */
	bool is_frozen; /* it takes no new states, as it is being saved */
	TlStrings states;
	TlStrings long_outputs;
} TlTable;

/* What a frozen table gives for a new state. No other table has so many. */
#define TL_STATE_REFUSED tl_numbered_state(UINT16_MAX)

/*
 * A state's transitions for the letters of one alphabet lie side by side, so that they share cache
 * lines. The state comes in last, since each lookup must wait for the one before to give it.
 */
static inline size_t
tl_first_slot(TlSlots hash, size_t state, TlSymbol symbol)
{
	return (state ^ tl_symbol_hash(symbol)) & hash.mask;
}

static inline size_t
tl_next_slot(TlSlots hash, size_t slot, size_t state, TlSymbol symbol)
{
	return (slot + ((symbol + (uint32_t) state * 77) * 0x9E3779B1 >> 15 | 1)) & hash.mask;
}

/* NULL if it is not known. The state must not be TL_STATE_FINISHED. */
static inline const TlTransition *
tl_transition_find(TlSlots hash, size_t state, TlSymbol symbol)
{
	size_t at = tl_first_slot(hash, state, symbol);

	while (TL_UNLIKELY(hash.slots[at].symbol != symbol || hash.slots[at].from != (TlState) state))
	{
		if (hash.slots[at].from == TL_STATE_FINISHED)
			return NULL;
		at = tl_next_slot(hash, at, state, symbol);
	}
	return hash.slots + at;
}

static inline TlText
tl_string(const TlStrings *strings, uint32_t number)
{
	uint32_t saved = (uint32_t) strings->saved.strings.count;

	return number < saved ? tl_interned(&strings->saved, number)
						  : tl_interned(&strings->own, number - saved);
}

static inline TlMove
tl_table_move(const TlTable *table, TlState to, const TlOutput *output)
{
	TlMove move = {TL_DONE, to, {output->bytes, output->length}};
	uint32_t number;

	if (TL_UNLIKELY(output->length > TL_INLINE_BYTES))
	{
		memcpy(&number, output->bytes, sizeof(number));
		move.outcome = (TlOutcome) (output->length - TL_INLINE_BYTES - 1);
		move.output.length = 0;
		if (move.outcome == TL_DONE)
			move.output = tl_string(&table->long_outputs, number);
	}
	return move;
}

/* The outcome is TL_FULL if the transition is not known. */
static TL_ALWAYS_INLINE TlMove
tl_table_find(const TlTable *table, TlState state, TlSymbol symbol)
{
	const TlRows *rows = &table->rows;
	const TlCell *row = tl_row_of(rows, state);
	TlCell cell = row != NULL ? tl_row_cell(rows, row, symbol) : TL_EMPTY_CELL;

	if (cell.output != 0)
		return tl_table_move(table, tl_row_state(tl_row_after(rows, cell)),
							 &rows->outputs[cell.output]);

	const TlTransition *transition = tl_transition_find(table->hash, state, symbol);

	return transition != NULL ? tl_table_move(table, transition->to, &transition->output)
							  : (TlMove){.outcome = TL_FULL};
}

static inline TlText
tl_state_bytes(const TlTable *table, TlState state)
{
	return tl_string(&table->states, tl_state_number(state));
}

/* The first state with any bytes is TL_STATE_FIRST. */
TlState tl_state_of(TlTable *table, TlText bytes);

/* It continues the table that the pass has under this link in the snapshot, if there is one. */
TlTable tl_table_create(TlMachineCache *cache, const TlPass *pass, TlLink link);

/* Whether it has no room for another transition and its state. */
bool tl_table_is_full(const TlTable *table);

/* Returns the move as the table now has it. */
TlMove tl_table_add(TlTable *table, TlState from, TlSymbol symbol, TlMove move);

TlOutput tl_table_pack_output(TlTable *table, TlMove move);

/* Saves its states, and its rows if it has any. */
void tl_table_save(TlSnapshot *snapshot, TlSaved pass, TlLink link, const TlTable *table);

#endif
