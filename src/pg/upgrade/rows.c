/*
 * Finds rows by a scan of its own, not by a query. The planner trusts the very constraints and
 * partition bounds that are in doubt, and a column's type may have no equality, or a lax one.
 */
#include "postgres.h"

#include "access/tableam.h"
#include "access/xact.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"
#include "rewrite/rewriteHandler.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/partcache.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "pg/compat.h"
#include "pg/relation.h"
#include "pg/upgrade/rows.h"

#define ROWS_PER_UPDATE 100000

/* Yields the rows of a table for which a condition is false. */
typedef struct FailureScan
{
	EState *executor;
	ExprState *condition;
	Snapshot snapshot;
	TableScanDesc rows;
	TupleTableSlot *row;
} FailureScan;

static FailureScan
begin_scan(Relation table, Expr *condition)
{
	FailureScan scan = {.executor = CreateExecutorState(),
						.snapshot = RegisterSnapshot(GetLatestSnapshot()),
						.row = table_slot_create(table, NULL)};

	scan.condition = ExecPrepareExpr(condition, scan.executor);
	scan.rows = table_beginscan(table, scan.snapshot, 0, NULL);
	return scan;
}

static bool
next_failure(FailureScan *scan, ItemPointer place)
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

static void
end_scan(FailureScan *scan)
{
	table_endscan(scan->rows);
	ExecDropSingleTupleTableSlot(scan->row);
	UnregisterSnapshot(scan->snapshot);
	FreeExecutorState(scan->executor);
}

/* The ctid of the first row for which the condition is false, or NULL. */
static const char *
first_failure(Relation table, Expr *condition)
{
	FailureScan scan = begin_scan(table, condition);
	ItemPointerData place;
	bool is_found = next_failure(&scan, &place);

	end_scan(&scan);
	return is_found ? DatumGetCString(DirectFunctionCall1(tidout, PointerGetDatum(&place))) : NULL;
}

/* Runs the statement for the next failures, and returns how many there were. */
static int
update_batch(FailureScan *scan, const char *sql)
{
	ArrayBuildState *places = initArrayResult(TIDOID, CurrentMemoryContext, true);
	ItemPointerData place;

	while (places->nelems < ROWS_PER_UPDATE && next_failure(scan, &place))
		accumArrayResult(places, PointerGetDatum(&place), false, TIDOID, CurrentMemoryContext);

	int count = places->nelems;
	Oid types[] = {OIDOID, TIDARRAYOID};
	Datum values[] = {ObjectIdGetDatum(RelationGetRelid(scan->rows->rs_rd)),
					  makeArrayResult(places, CurrentMemoryContext)};

	if (count > 0)
		SPI_execute_with_args(sql, lengthof(types), types, values, NULL, false, 0);
	pfree(DatumGetPointer(values[1]));
	return count;
}

/* Applies "UPDATE ... SET ..." to the rows that fail the condition, which must mend them. */
static void
update_failures(Relation table, Expr *condition, const char *update)
{
	const char *sql = psprintf(
		"%s WHERE tableoid OPERATOR(pg_catalog.=) $1 AND ctid OPERATOR(pg_catalog.=) ANY ($2)",
		update);
	FailureScan scan = begin_scan(table, condition);
	int count = update_batch(&scan, sql);
	bool has_updated = count > 0;

	/* A scan that has reached its end would start again. */
	while (count == ROWS_PER_UPDATE)
		count = update_batch(&scan, sql);
	end_scan(&scan);
	CommandCounterIncrement();

	const char *place = has_updated ? first_failure(table, condition) : NULL;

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

/* Whether the two have the same bytes, or are both NULL. */
static Expr *
are_identical(Node *a, Node *b)
{
	return (Expr *) makeFuncExpr(F_RECORD_IMAGE_EQ, BOOLOID, list_make2(row_of(a), row_of(b)),
								 InvalidOid, InvalidOid, COERCE_EXPLICIT_CALL);
}

static bool
can_be_set_to_itself(Form_pg_attribute column)
{
	return !column->attisdropped && !column->attgenerated &&
		   column->attidentity != ATTRIBUTE_IDENTITY_ALWAYS;
}

/*
 * An update computes a generated column only if it sets a column that the expression reads. This
 * sets them for every generated column, since a constraint may compare two.
 */
static void
append_sources(StringInfo update, Relation table)
{
	TupleDesc description = RelationGetDescr(table);
	Bitmapset *sources = NULL;

	for (int i = 0; i < description->natts; i++)
		if (TupleDescAttr(description, i)->attgenerated == ATTRIBUTE_GENERATED_STORED)
			pull_varattnos(build_column_default(table, i + 1), 1, &sources);
	for (int i = 0; i < description->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(description, i);
		const char *name = quote_identifier(NameStr(column->attname));

		if (bms_is_member(column->attnum - FirstLowInvalidHeapAttributeNumber, sources) &&
			can_be_set_to_itself(column))
			appendStringInfo(update, ", %s = %s", name, name);
	}
}

void
tl_regenerate_column(Relation table, AttrNumber column)
{
	Form_pg_attribute generated = TupleDescAttr(RelationGetDescr(table), column - 1);
	StringInfo update = makeStringInfo();

	if (generated->attgenerated != ATTRIBUTE_GENERATED_STORED)
		return;
	appendStringInfo(update, "UPDATE ONLY %s SET %s = DEFAULT", tl_relation_sql_name(table),
					 quote_identifier(NameStr(generated->attname)));
	append_sources(update, table);

	Var *stored =
		makeVar(1, column, generated->atttypid, generated->atttypmod, generated->attcollation, 0);

	update_failures(table, are_identical((Node *) stored, build_column_default(table, column)),
					update->data);
}

/* A column that can be set to itself, quoted. */
static const char *
plain_column(Relation table)
{
	TupleDesc description = RelationGetDescr(table);

	for (int i = 0; i < description->natts; i++)
		if (can_be_set_to_itself(TupleDescAttr(description, i)))
			return quote_identifier(NameStr(TupleDescAttr(description, i)->attname));
	ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("cannot move rows of table \"%s\", whose columns are all generated",
				   RelationGetRelationName(table)));
}

void
tl_move_misplaced_rows(Relation partition, Relation root)
{
	const char *column = plain_column(root);

	update_failures(partition, make_ands_explicit(RelationGetPartitionQual(partition)),
					psprintf("UPDATE %s SET %s = %s", tl_relation_sql_name(root), column, column));
}

void
tl_recheck_constraint(Relation table, const char *name)
{
	const TupleConstr *constraints = RelationGetDescr(table)->constr;

	for (int i = 0; constraints != NULL && i < constraints->num_check; i++)
	{
		if (strcmp(constraints->check[i].ccname, name) != 0)
			continue;

		Node *condition = stringToNode(constraints->check[i].ccbin);
		const char *place =
			first_failure(table, (Expr *) TL_EXPAND_VIRTUAL_COLUMNS(condition, table));

		if (place != NULL)
			ereport(ERROR, errcode(ERRCODE_CHECK_VIOLATION),
					errmsg("check constraint \"%s\" of relation \"%s\" is violated by row %s", name,
						   RelationGetRelationName(table), place),
					errhint("Drop the constraint, refresh, mend the rows and add it again."),
					errtableconstraint(table, name));
		return;
	}
}
