/* What the transitions of a lazy DFA are made of: symbols, states and outputs. */
#ifndef TL_TRANSFORM_FUSE_MOVE_H
#define TL_TRANSFORM_FUSE_MOVE_H

#include "transform/model/job.h"

/*
 * The symbol for a character of the range is its UTF-8 as a big-endian number, which takes no
 * decoding. One of the context is its code point, under a byte that UTF-8 never starts with.
 */
typedef uint32_t TlSymbol;

#define TL_SYMBOL_BEHIND UINT32_C(0x80000000)
#define TL_SYMBOL_UNKNOWN_BEHIND UINT32_C(0x81000000) /* there is text before the first symbol */
#define TL_SYMBOL_AHEAD UINT32_C(0x82000000)
#define TL_SYMBOL_UNKNOWN_AHEAD UINT32_C(0x85000000) /* the range ends, but not the text */
#define TL_SYMBOL_END UINT32_C(0x83000000)
#define TL_SYMBOL_FLUSH UINT32_C(0x84000000) /* tells a normalizer to write what it holds */

/* States are numbered by multiples of this, which spreads them over the slots at no cost. */
typedef uint16_t TlState;

#define TL_STATE_STRIDE 0x9E37
#define TL_STATE_FINISHED 0
#define TL_STATE_FIRST TL_STATE_STRIDE

/* Counts from 0 in the order in which states were met. The factor is the inverse of the stride. */
static inline uint16_t
tl_state_number(TlState state)
{
	return (uint16_t) (state * UINT32_C(0x7787));
}

static inline TlState
tl_numbered_state(size_t number)
{
	return (TlState) (number * TL_STATE_STRIDE);
}

#define TL_INLINE_BYTES 7

/* What a transition writes, or why it writes nothing, in one word. */
typedef struct TlOutput
{
	char bytes[TL_INLINE_BYTES]; /* or the number of a long one */
	uint8_t length;              /* for a long output or none, TL_INLINE_BYTES + 1 + the outcome */
} TlOutput;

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

/* The letters of one alphabet get neighbouring numbers. */
static inline uint32_t
tl_symbol_hash(TlSymbol symbol)
{
	return symbol + ((symbol >> 8) * 0x9E3779B1 >> 15);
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

#endif
