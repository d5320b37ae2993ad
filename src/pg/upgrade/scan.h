/*
 * Finds the rows of a table for which a condition is false, by a scan of its own. A query would not
 * do: the planner trusts the very constraints and partition bounds that are in doubt.
 */
#ifndef TL_PG_UPGRADE_SCAN_H
#define TL_PG_UPGRADE_SCAN_H

#include "nodes/execnodes.h"

typedef struct TlFailureScan
{
	EState *executor;
	ExprState *condition;
	Snapshot snapshot;
	struct TableScanDescData *rows;
	TupleTableSlot *row;
} TlFailureScan;

TlFailureScan tl_begin_failure_scan(Relation table, Expr *condition);
bool tl_next_failure(TlFailureScan *scan, ItemPointer place);
void tl_end_failure_scan(TlFailureScan *scan);

/* The ctid of the first such row, or NULL. */
const char *tl_first_failure(Relation table, Expr *condition);

/* A condition: the generated column has the bytes that its expression gives now. */
Expr *tl_column_is_current(Relation table, AttrNumber column);

#endif
