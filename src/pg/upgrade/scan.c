#include "postgres.h"

#include "access/tableam.h"
#include "access/xact.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "rewrite/rewriteHandler.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/snapmgr.h"

#include "pg/upgrade/scan.h"

#define ROWS_PER_UPDATE 100000

/* As a foreign key's action does, this leaves AFTER triggers for the caller to fire. */
static void
update_batch(SPIPlanPtr update, Relation table, ArrayBuildState *places)
{
	Datum values[] = {ObjectIdGetDatum(RelationGetRelid(table)),
					  makeArrayResult(places, CurrentMemoryContext)};

	SPI_execute_snapshot(update, values, NULL, GetLatestSnapshot(), InvalidSnapshot, false, false,
						 0);
	pfree(DatumGetPointer(values[1]));
}

/* Updates the failures in batches. With no update, it stops at the first and returns its ctid. */
static const char *
scan(Relation table, Expr *condition, SPIPlanPtr update)
{
	EState *executor = CreateExecutorState();
	ExprContext *context = GetPerTupleExprContext(executor);
	ExprState *check = ExecPrepareExpr(condition, executor);
	Snapshot snapshot = RegisterSnapshot(GetLatestSnapshot());
	TableScanDesc rows = table_beginscan(table, snapshot, 0, NULL);
	TupleTableSlot *row = context->ecxt_scantuple = table_slot_create(table, NULL);
	Datum place = PointerGetDatum(&row->tts_tid);
	ArrayBuildState *batch = NULL;
	const char *first = NULL;

	while (first == NULL && table_scan_getnextslot(rows, ForwardScanDirection, row))
	{
		CHECK_FOR_INTERRUPTS();
		ResetExprContext(context);
		if (ExecCheck(check, context))
			continue;
		if (update == NULL)
			first = DatumGetCString(DirectFunctionCall1(tidout, place));
		else
			batch = accumArrayResult(batch, place, false, TIDOID, CurrentMemoryContext);
		if (batch != NULL && batch->nelems == ROWS_PER_UPDATE)
		{
			update_batch(update, table, batch);
			batch = NULL;
		}
	}
	if (batch != NULL)
		update_batch(update, table, batch);
	table_endscan(rows);
	ExecDropSingleTupleTableSlot(row);
	UnregisterSnapshot(snapshot);
	FreeExecutorState(executor);
	return first;
}

const char *
tl_first_failure(Relation table, Expr *condition)
{
	return scan(table, condition, NULL);
}

void
tl_update_failures(Relation table, Expr *condition, const char *update)
{
	const char *rows =
		"tableoid OPERATOR(pg_catalog.=) $1 AND ctid OPERATOR(pg_catalog.=) ANY ($2)";
	Oid types[] = {OIDOID, TIDARRAYOID};

	scan(table, condition, SPI_prepare(psprintf("%s WHERE %s", update, rows), 2, types));
	CommandCounterIncrement();

	const char *place = tl_first_failure(table, condition);

	if (place != NULL)
		ereport(ERROR, errcode(ERRCODE_TRIGGERED_ACTION_EXCEPTION),
				errmsg("row %s of table \"%s\" is still out of date after an update", place,
					   RelationGetRelationName(table)),
				errhint("Disable any trigger or rule that suppresses updates. Otherwise drop the "
						"expression, refresh, and add it again."),
				errtable(table));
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
