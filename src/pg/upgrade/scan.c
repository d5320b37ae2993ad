#include "postgres.h"

#include "access/tableam.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "rewrite/rewriteHandler.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/snapmgr.h"

#include "pg/upgrade/scan.h"

TlFailureScan
tl_begin_failure_scan(Relation table, Expr *condition)
{
	TlFailureScan scan = {.executor = CreateExecutorState(),
						  .snapshot = RegisterSnapshot(GetLatestSnapshot()),
						  .row = table_slot_create(table, NULL)};

	scan.condition = ExecPrepareExpr(condition, scan.executor);
	scan.rows = table_beginscan(table, scan.snapshot, 0, NULL);
	return scan;
}

bool
tl_next_failure(TlFailureScan *scan, ItemPointer place)
{
	ExprContext *context = GetPerTupleExprContext(scan->executor);

	context->ecxt_scantuple = scan->row;
	while (table_scan_getnextslot(scan->rows, ForwardScanDirection, scan->row))
	{
		CHECK_FOR_INTERRUPTS();
		ResetExprContext(context);
		if (!ExecCheck(scan->condition, context))
		{
			*place = scan->row->tts_tid;
			return true;
		}
	}
	return false;
}

void
tl_end_failure_scan(TlFailureScan *scan)
{
	table_endscan(scan->rows);
	ExecDropSingleTupleTableSlot(scan->row);
	UnregisterSnapshot(scan->snapshot);
	FreeExecutorState(scan->executor);
}

const char *
tl_first_failure(Relation table, Expr *condition)
{
	TlFailureScan scan = tl_begin_failure_scan(table, condition);
	ItemPointerData place;
	bool is_found = tl_next_failure(&scan, &place);

	tl_end_failure_scan(&scan);
	return is_found ? DatumGetCString(DirectFunctionCall1(tidout, PointerGetDatum(&place))) : NULL;
}

static Expr *
row_of(Node *value)
{
	RowExpr *row = makeNode(RowExpr);

	row->args = list_make1(value);
	row->row_typeid = RECORDOID;
	row->colnames = list_make1(makeString("value"));
	row->location = -1;
	return (Expr *) row;
}

/* The column's type may have no equality, or a lax one. */
Expr *
tl_column_is_current(Relation table, AttrNumber column)
{
	Form_pg_attribute generated = TupleDescAttr(RelationGetDescr(table), column - 1);
	Var *stored =
		makeVar(1, column, generated->atttypid, generated->atttypmod, generated->attcollation, 0);
	List *both = list_make2(row_of((Node *) stored), row_of(build_column_default(table, column)));

	return (Expr *) makeFuncExpr(F_RECORD_IMAGE_EQ, BOOLOID, both, InvalidOid, InvalidOid,
								 COERCE_EXPLICIT_CALL);
}
