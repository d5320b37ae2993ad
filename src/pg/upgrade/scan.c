#include "postgres.h"

#include "access/sysattr.h"
#include "access/xact.h"
#include "catalog/pg_am.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"
#include "parser/parse_relation.h"
#include "rewrite/rewriteHandler.h"
#include "tcop/pquery.h"
#include "tcop/tcopprot.h"
#include "utils/builtins.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "pg/compat.h"
#include "pg/custom_scan.h"
#include "pg/relation.h"
#include "pg/row_receiver.h"
#include "pg/upgrade/owner.h"
#include "pg/upgrade/scan.h"

/* How many rows are read between two looks at whether enough have failed. */
#define ROWS_PER_FETCH 100

typedef struct Search
{
	Relation table;
	ExprState *condition;
	ExprContext *context;
	bool wants_places;
	List *failures; /* the ctid of each, or NULL if that is not wanted */
} Search;

bool
tl_needs_only(Relation table)
{
	return find_inheritance_children(RelationGetRelid(table), NoLock) != NIL;
}

static List *
append_target(List *targets, void *value)
{
	return lappend(targets,
				   makeTargetEntry(value, (AttrNumber) (list_length(targets) + 1), "value", false));
}

/* Each column in its place, so that the condition can read the result. Those it skips are NULL. */
static List *
columns_for(Relation table, Expr *condition)
{
	Bitmapset *used = NULL;
	List *targets = NIL;

	pull_varattnos((Node *) condition, 1, &used);
	for (int i = 0; i < RelationGetNumberOfAttributes(table); i++)
	{
		Form_pg_attribute column = TupleDescAttr(RelationGetDescr(table), i);
		bool is_used = bms_is_member(column->attnum - FirstLowInvalidHeapAttributeNumber, used) ||
					   bms_is_member(InvalidAttrNumber - FirstLowInvalidHeapAttributeNumber, used);

		if (is_used && !column->attisdropped)
			targets = append_target(targets, tl_column_var(table, column->attnum));
		else
			targets = append_target(targets, makeNullConst(INT4OID, -1, InvalidOid));
	}
	return targets;
}

/* What hooks and logs are told that the query is. */
static const char *
query_text(Relation table)
{
	return psprintf("TABLE %s", tl_relation_sql_name(table));
}

/* Built as a tree, since a name would need a right to the schema that an owner may lack. */
static PlannedStmt *
plan_query(Relation table, List *targets)
{
	ParseState *parser = make_parsestate(NULL);
	ParseNamespaceItem *item = addRangeTableEntryForRelation(parser, table, AccessShareLock, NULL,
															 !tl_needs_only(table), true);
	Query *query = makeNode(Query);

	addNSItemToQuery(parser, item, true, false, false);
	query->commandType = CMD_SELECT;
	query->canSetTag = true;
	query->rtable = parser->p_rtable;
	query->jointree = makeFromExpr(parser->p_joinlist, NULL);
	query->targetList = targets;
	TL_READ_AS(query, item, table->rd_rel->relowner);

	/* Planning runs the constant parts of the table's index expressions, which are its owner's. */
	TlCallerState caller = tl_act_as_owner(table->rd_rel->relowner);
	PlannedStmt *plan = pg_plan_query(query, query_text(table), 0, NULL);

	tl_act_as_caller(caller);
	return plan;
}

/* Another access method may have a scan of its own for its own storage. */
bool
tl_holds_its_rows(Relation table)
{
	return table->rd_rel->relam != HEAP_TABLE_AM_OID || !RelationIsScannable(table) ||
		   !tl_has_custom_scan(plan_query(table, NIL));
}

static void
check_row(void *state, const TupleTableSlot *row)
{
	Search *search = state;
	TupleTableSlot *copy = ExecClearTuple(search->context->ecxt_scantuple);
	int count = RelationGetNumberOfAttributes(search->table);

	memcpy(copy->tts_values, row->tts_values, count * sizeof(Datum));
	memcpy(copy->tts_isnull, row->tts_isnull, count * sizeof(bool));
	ExecStoreVirtualTuple(copy);
	ResetExprContext(search->context);
	if (ExecCheck(search->condition, search->context))
		return;

	MemoryContext row_memory = MemoryContextSwitchTo(search->context->ecxt_per_query_memory);
	Datum place = search->wants_places ? DirectFunctionCall1(tidout, row->tts_values[count]) : 0;

	search->failures = lappend(search->failures, DatumGetCString(place));
	MemoryContextSwitchTo(row_memory);
}

/* Not every kind of storage has a ctid to give, so it is asked for only where it is wanted. */
static List *
find_failures(Relation table, Expr *condition, Snapshot snapshot, int limit, bool wants_places)
{
	PushCopiedSnapshot(snapshot); /* planning may take other snapshots in its place */
	UpdateActiveSnapshotCommandId();

	Expr *planned =
		expression_planner((Expr *) TL_EXPAND_VIRTUAL_COLUMNS((Node *) condition, table));
	List *targets = columns_for(table, planned);

	/* A default partition's condition lists the values of all the others. */
	convert_saop_to_hashed_saop((Node *) planned);
	if (wants_places)
		targets = append_target(
			targets, makeVar(1, SelfItemPointerAttributeNumber, TIDOID, -1, InvalidOid, 0));

	Search search = {table, ExecInitCheck(list_make1(planned), NULL), CreateStandaloneExprContext(),
					 wants_places, NIL};
	TupleTableSlot *copy = MakeSingleTupleTableSlot(RelationGetDescr(table), &TTSOpsVirtual);
	DestReceiver *receiver = tl_row_receiver(check_row, &search);
	Portal portal = CreateNewPortal();

	copy->tts_tableOid = RelationGetRelid(table);
	search.context->ecxt_scantuple = copy;
	PortalDefineQuery(portal, NULL, query_text(table), CMDTAG_SELECT,
					  list_make1(plan_query(table, targets)), NULL);
	PortalStart(portal, NULL, 0, GetActiveSnapshot());
	while (list_length(search.failures) <= limit &&
		   PortalRunFetch(portal, FETCH_FORWARD, ROWS_PER_FETCH, receiver) > 0)
		continue;
	PortalDrop(portal, false);
	ExecDropSingleTupleTableSlot(copy);
	FreeExprContext(search.context, true);
	PopActiveSnapshot();
	return search.failures;
}

bool
tl_any_row_fails(Relation table, Expr *condition)
{
	if (find_failures(table, condition, GetLatestSnapshot(), 0, false) != NIL)
		return true;
	/* After the refresh, the transaction would go on seeing rows that others have since changed. */
	if (IsolationUsesXactSnapshot() &&
		find_failures(table, condition, GetTransactionSnapshot(), 0, false) != NIL)
		ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
				errmsg("table \"%s\" has changed since this transaction's snapshot",
					   RelationGetRelationName(table)),
				errhint("Run the transaction again."));
	return false;
}

List *
tl_failing_rows(Relation table, Expr *condition, int limit)
{
	return find_failures(table, condition, GetLatestSnapshot(), limit, true);
}

Var *
tl_column_var(Relation table, AttrNumber number)
{
	Form_pg_attribute column = TupleDescAttr(RelationGetDescr(table), number - 1);

	return makeVar(1, number, column->atttypid, column->atttypmod, column->attcollation, 0);
}
