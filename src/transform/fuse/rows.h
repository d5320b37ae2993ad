/*
 * The transitions of a table in the snapshot. Each state has a row, with a cell for each symbol.
 * Cells take four bytes, a quarter of what the hash table needs, so more of them stay in the
 * processor's cache. Symbols are ordered from common to rare, and the row of a rare state is short:
 *
 *                 a   n   space   é   ...
 *     start       .   .   .       .   .   .   .   .
 *     after "c"   .   .   .       .
 *     after "cq"  .
 */
#ifndef TL_TRANSFORM_FUSE_ROWS_H
#define TL_TRANSFORM_FUSE_ROWS_H

#include "transform/fuse/move.h"

/* A row starts at a multiple of this, so that 16 bits can say where. */
#define TL_CELLS_PER_BLOCK 4

typedef union TlCell
{
	struct
	{
		uint16_t block;  /* where the row of the next state starts */
		uint16_t output; /* its number, or 0 if the transition is not saved */
	};

	/* The first cell of each row. */
	struct
	{
		TlState state;
		uint16_t width;
	} head;
} TlCell;

#define TL_EMPTY_CELL ((TlCell){.output = 0})

typedef struct TlColumn
{
	TlSymbol symbol;
	uint32_t number; /* from 1; TL_NO_COLUMN in an empty slot */
} TlColumn;

#define TL_NO_COLUMN UINT32_MAX

/* All zeros if there are none. */
typedef struct TlRows
{
	uint32_t state_count;
	uint32_t column_mask;
	const uint16_t *blocks;  /* of each state's row, by the state's number */
	const TlColumn *columns; /* a hash table */
	const TlCell *cells;
	const TlOutput *outputs;
	uint32_t cell_count;
	uint32_t output_count;
} TlRows;

/* The slot that holds the symbol, or the empty one where it belongs. */
static inline const TlColumn *
tl_column_slot(const TlRows *rows, TlSymbol symbol)
{
	uint32_t at = tl_symbol_hash(symbol) & rows->column_mask;

	while (TL_UNLIKELY(rows->columns[at].symbol != symbol) &&
		   rows->columns[at].number != TL_NO_COLUMN)
		at = (at + (symbol * 0x9E3779B1 >> 15 | 1)) & rows->column_mask;
	return &rows->columns[at];
}

/* NULL if the state is not saved. */
static inline const TlCell *
tl_row_of(const TlRows *rows, TlState state)
{
	uint16_t number = tl_state_number(state);

	return number < rows->state_count
			   ? rows->cells + (size_t) rows->blocks[number] * TL_CELLS_PER_BLOCK
			   : NULL;
}

static inline TlCell
tl_row_cell(const TlRows *rows, const TlCell *row, TlSymbol symbol)
{
	uint32_t column = tl_column_slot(rows, symbol)->number;

	return TL_LIKELY(column <= row->head.width) ? row[column] : TL_EMPTY_CELL;
}

static inline const TlCell *
tl_row_after(const TlRows *rows, TlCell cell)
{
	return rows->cells + (size_t) cell.block * TL_CELLS_PER_BLOCK;
}

static inline TlState
tl_row_state(const TlCell *row)
{
	return row->head.state;
}

#endif
