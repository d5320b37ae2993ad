/*
 * What a lazy DFA has learned: its states, and a hash table from a state and a symbol to the output
 * and the next state. A state is a string of bytes, which only its owner can read.
 */
#ifndef TL_TRANSFORM_FUSE_TABLE_H
#define TL_TRANSFORM_FUSE_TABLE_H

#include "base/intern.h"
#include "transform/model/job.h"

/*
 * The symbol for a character of the range is its UTF-8 as a big-endian number, which takes no
 * decoding. One of the context is its code point, under a byte that UTF-8 never starts with.
 */
typedef uint32_t TlSymbol;

#define TL_SYMBOL_BEHIND UINT32_C(0x80000000)
#define TL_SYMBOL_UNKNOWN_BEHIND UINT32_C(0x81000000) /* there is text before the first symbol */
#define TL_SYMBOL_AHEAD UINT32_C(0x82000000)
#define TL_SYMBOL_END UINT32_C(0x83000000)
#define TL_SYMBOL_FLUSH UINT32_C(0x84000000) /* tells a normalizer to write what it holds */

/* States are numbered by multiples of this, which spreads them over the slots at no cost. */
typedef uint16_t TlState;

#define TL_STATE_STRIDE 0x9E37
#define TL_STATE_FINISHED 0
#define TL_STATE_FIRST TL_STATE_STRIDE

#define TL_INLINE_BYTES 7

typedef struct TlTransition
{
	TlSymbol symbol;
	TlState from; /* TL_STATE_FINISHED in an empty slot */
	TlState to;
	char output[TL_INLINE_BYTES]; /* or the number of a long one */
	uint8_t length;               /* for a long output or none, TL_INLINE_BYTES + 1 + the outcome */
} TlTransition;

typedef struct TlSlots
{
	TlTransition *slots;
	size_t mask;
} TlSlots;

typedef struct TlTable
{
	TlSlots hash;
	uint32_t count;
	bool is_hot; /* it is read for each character of a text, and not only while learning */
	TlInterner states;
	TlInterner long_outputs;
} TlTable;

/* A transition, unpacked. The output is valid until the table changes. */
typedef struct TlMove
{
	TlOutcome outcome;
	TlState to;
	TlText output;
} TlMove;

/* Returns the symbol at *cursor and steps over it. */
static inline TlSymbol
tl_symbol_next(const char **cursor)
{
	const uint8_t *at = (const uint8_t *) *cursor;

	if (at[0] < 0xC0)
	{
		*cursor += 1;
		return at[0];
	}

	TlSymbol symbol = (TlSymbol) at[0] << 8 | at[1];

	if (at[0] < 0xE0)
	{
		*cursor += 2;
		return symbol;
	}
	symbol = symbol << 8 | at[2];
	if (TL_LIKELY(at[0] < 0xF0))
	{
		*cursor += 3;
		return symbol;
	}
	*cursor += 4;
	return symbol << 8 | at[3];
}

/* The same for the context. The kind is TL_SYMBOL_BEHIND or TL_SYMBOL_AHEAD. */
static inline TlSymbol
tl_context_symbol_next(TlSymbol kind, const char **cursor)
{
	return kind | (TlSymbol) tl_utf8_next(cursor);
}

/* One of the kinds above, or 0 for a character of the range. */
static inline TlSymbol
tl_symbol_kind(TlSymbol symbol)
{
	return tl_utf8_is_continuation((char) (symbol >> 24)) ? symbol & UINT32_C(0xFF000000) : 0;
}

/* The symbol's character, if it has one, written to the bytes. */
TlText tl_symbol_text(TlSymbol symbol, char bytes[TL_UTF8_MAX_BYTES]);

/*
 * A state's transitions for the letters of one alphabet lie side by side, so that they share cache
 * lines. The state comes in last, since each lookup must wait for the one before to give it.
 */
static inline size_t
tl_first_slot(TlSlots hash, size_t state, TlSymbol symbol)
{
	return (state ^ (symbol + ((symbol >> 8) * 0x9E3779B1 >> 15))) & hash.mask;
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

static inline TlMove
tl_transition_move(const TlTable *table, const TlTransition *transition)
{
	TlMove move = {TL_DONE, transition->to, {transition->output, transition->length}};
	uint32_t number;

	if (TL_UNLIKELY(transition->length > TL_INLINE_BYTES))
	{
		memcpy(&number, transition->output, sizeof(number));
		move.outcome = (TlOutcome) (transition->length - TL_INLINE_BYTES - 1);
		move.output.length = 0;
		if (move.outcome == TL_DONE)
			move.output = tl_interned(&table->long_outputs, number);
	}
	return move;
}

/* For a move that comes from a table. Copying a whole word is faster than copying a few bytes. */
static inline void
tl_move_append(TlBuffer *out, TlMove move)
{
	if (TL_UNLIKELY(move.output.length > TL_INLINE_BYTES))
		tl_buffer_append(out, move.output);
	else
	{
		memcpy(tl_buffer_reserve(out, TL_INLINE_BYTES + 1), move.output.bytes, TL_INLINE_BYTES + 1);
		out->length += move.output.length;
	}
}

/* The factor is the inverse of the stride, modulo 2^16. */
static inline TlText
tl_state_bytes(const TlTable *table, TlState state)
{
	return tl_interned(&table->states, (uint16_t) (state * UINT32_C(0x7787)));
}

/* The first state with any bytes is TL_STATE_FIRST. */
static inline TlState
tl_state_of(TlTable *table, TlText bytes)
{
	return (TlState) (tl_intern(&table->states, bytes) * TL_STATE_STRIDE);
}

TlTable tl_table_create(TlArena *arena);

/* Whether it has no room for another transition and its state. */
bool tl_table_is_full(const TlTable *table);

const TlTransition *tl_table_add(TlTable *table, TlState from, TlSymbol symbol, TlMove move);

#endif
