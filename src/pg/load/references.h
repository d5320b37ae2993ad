/* The foreign keys from a table to itself, and the keys of a row on both their sides. */
#ifndef TL_PG_LOAD_REFERENCES_H
#define TL_PG_LOAD_REFERENCES_H

#include "nodes/execnodes.h"

#include "pg/load/state.h"

#define TL_LOAD_NO_KEY 0

typedef enum TlLoadSide
{
	TL_LOAD_PARENT,
	TL_LOAD_CHILD
} TlLoadSide;

typedef struct TlLoadReference TlLoadReference;

/*
 * Those that can lead from one row to another, as ForeignKeyCacheInfo in the target's own columns.
 */
List *tl_load_self_references(Relation target);

/* The same, as TlLoadReference. */
List *tl_load_prepare_references(const TlLoad *load);

/*
 * A hash of the key that the row holds as a parent, or refers to as a child. It covers the columns
 * that the file gives or that are generated, and is TL_LOAD_NO_KEY if there are none or one is
 * NULL.
 */
uint64 tl_load_hash_key(const TlLoadReference *reference, TlLoadSide side, ExprContext *row);

#endif
