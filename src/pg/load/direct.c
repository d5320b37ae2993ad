#include "postgres.h"

#include "access/tableam.h"
#include "access/xact.h"
#include "catalog/catalog.h"
#include "catalog/pg_am.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "executor/nodeModifyTable.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "rewrite/rewriteHandler.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rls.h"

#include "pg/compat.h"
#include "pg/load/direct.h"
#include "pg/load/references.h"

/* After a duplicate, keys are looked up before writing until so many rows have had none. */
#define CAUTIOUS_ROWS (8 * TL_LOAD_BATCH_ROWS)

struct TlLoadDirect
{
	EState *executor;
	ResultRelInfo *result;
	ExprState **defaults; /* by column; NULL where the file has it or it has none */
	int cautious_rows;
};

static bool
is_plain(Relation table)
{
	const TriggerDesc *triggers = table->trigdesc;

	/* Deferrable constraints and enforced foreign keys are triggers too. */
	if (triggers != NULL &&
		(triggers->trig_insert_before_row || triggers->trig_insert_after_row ||
		 triggers->trig_insert_before_statement || triggers->trig_insert_after_statement))
		return false;
	return table->rd_rel->relkind == RELKIND_RELATION && table->rd_rules == NULL &&
		   !IsSystemRelation(table) && tl_load_self_references(table) == NIL &&
		   check_enable_rls(RelationGetRelid(table), InvalidOid, false) != RLS_ENABLED;
}

/*
 * A volatile function might look for the rows before this one, which are not yet written. Planning
 * here also keeps its errors from leaving the executor's lazily built state half made.
 */
static bool
ignores_table(Node *expression)
{
	return !contain_volatile_functions_not_nextval(
		(Node *) expression_planner((Expr *) expression));
}

static bool
checks_ignore_table(Relation table)
{
	const TupleConstr *constraints = RelationGetDescr(table)->constr;

	for (int i = 0; constraints != NULL && i < constraints->num_check; i++)
		if (!ignores_table(stringToNode(constraints->check[i].ccbin)))
			return false;
	return true;
}

/* NULL if one of them might look at the table. */
static ExprState **
prepare_defaults(const TlLoad *load)
{
	TupleDesc description = RelationGetDescr(load->target);
	ExprState **defaults = palloc0(description->natts * sizeof(ExprState *));

	for (int i = 0; i < description->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(description, i);

		if (column->attisdropped || tl_load_fills(load, column->attnum))
			continue;

		Node *expression = build_column_default(load->target, column->attnum);

		/* INSERT checks the NULL that a domain column gets for want of a default. */
		if (expression == NULL && get_typtype(column->atttypid) == TYPTYPE_DOMAIN)
			return NULL;
		if (!ignores_table(expression))
			return NULL;
		if (!column->attgenerated)
			defaults[i] = ExecInitExpr(expression_planner((Expr *) expression), NULL);
	}
	return defaults;
}

TlLoadDirect *
tl_load_direct_open(const TlLoad *load)
{
	Relation table = load->target;
	ExprState **defaults;

	if (!tl_load_has_plain_plan(load->insert) || !is_plain(table) || !checks_ignore_table(table) ||
		(defaults = prepare_defaults(load)) == NULL)
		return NULL;

	TlLoadDirect *direct = palloc(sizeof(*direct));

	*direct = (TlLoadDirect){CreateExecutorState(), makeNode(ResultRelInfo), defaults, 0};
	InitResultRelInfo(direct->result, table, 0, NULL, 0);
	return direct;
}

void
tl_load_direct_close(TlLoadDirect *direct)
{
	table_finish_bulk_insert(direct->result->ri_RelationDesc, 0);
	FreeExecutorState(direct->executor);
}

void
tl_load_direct_complete(TlLoadDirect *direct, TupleTableSlot *slot)
{
	Relation table = direct->result->ri_RelationDesc;
	TupleDesc description = RelationGetDescr(table);
	ExprContext *evaluation = GetPerTupleExprContext(direct->executor);

	ResetExprContext(evaluation);
	for (int i = 0; i < description->natts; i++)
		if (direct->defaults[i] != NULL)
			slot->tts_values[i] =
				ExecEvalExprSwitchContext(direct->defaults[i], evaluation, &slot->tts_isnull[i]);
	slot->tts_tableOid = RelationGetRelid(table);
	if (description->constr != NULL && description->constr->has_generated_stored)
		ExecComputeStoredGenerated(direct->result, direct->executor, slot, CMD_INSERT);
	if (description->constr != NULL)
		ExecConstraints(direct->result, slot, direct->executor);
	if (table->rd_rel->relispartition)
		ExecPartitionCheck(direct->result, slot, direct->executor, true);
}

void
tl_load_direct_note_error(TlLoadDirect *direct, const ErrorData *error)
{
	/* Another kind of table may not see the rows that it has just been given. */
	if (direct->result->ri_RelationDesc->rd_rel->relam == HEAP_TABLE_AM_OID &&
		(error->sqlerrcode == ERRCODE_UNIQUE_VIOLATION ||
		 error->sqlerrcode == ERRCODE_EXCLUSION_VIOLATION))
		direct->cautious_rows = CAUTIOUS_ROWS;
}

/* What the index would raise, as far as a table of rejects keeps it. */
static ErrorData *
conflict_error(const TlLoad *load, Relation index)
{
	MemoryContext caller = MemoryContextSwitchTo(load->batch_context);
	ErrorData *error = palloc0(sizeof(*error));
	bool is_exclusion = index->rd_index->indisexclusion;

	error->sqlerrcode = is_exclusion ? ERRCODE_EXCLUSION_VIOLATION : ERRCODE_UNIQUE_VIOLATION;
	error->schema_name = get_namespace_name(RelationGetNamespace(load->target));
	error->table_name = pstrdup(RelationGetRelationName(load->target));
	error->constraint_name = pstrdup(RelationGetRelationName(index));
	error->message =
		psprintf(is_exclusion ? _("conflicting key value violates exclusion constraint \"%s\"")
							  : _("duplicate key value violates unique constraint \"%s\""),
				 error->constraint_name);
	MemoryContextSwitchTo(caller);
	return error;
}

/* Looks as ON CONFLICT does, which writes nothing. NULL if no index objects. */
static Relation
conflicting_index(ResultRelInfo *result, TupleTableSlot *slot, EState *executor)
{
	for (int i = 0; i < result->ri_NumIndices; i++)
	{
		const IndexInfo *info = result->ri_IndexRelationInfo[i];
		Relation index = result->ri_IndexRelationDescs[i];
		ItemPointerData conflict;

		if ((info->ii_Unique || info->ii_ExclusionOps != NULL) && info->ii_ReadyForInserts &&
			!TL_CHECK_INDEX_CONSTRAINTS(result, slot, executor, &conflict,
										list_make1_oid(RelationGetRelid(index))))
			return index;
	}
	return NULL;
}

/* Each row is written before the next is looked up, since they may be duplicates of each other. */
static void
write_cautiously(TlLoad *load, ResultRelInfo *result, EState *executor, TlLoadRow **rows, int count)
{
	for (int i = 0; i < count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		ResetPerTupleExprContext(executor);
		load->current = rows[i];

		Relation index = conflicting_index(result, rows[i]->slot, executor);

		load->direct->cautious_rows =
			index != NULL ? CAUTIOUS_ROWS : load->direct->cautious_rows - 1;
		if (index != NULL)
			rows[i]->error = conflict_error(load, index);
		else
		{
			table_tuple_insert(load->target, rows[i]->slot, GetCurrentCommandId(true), 0, NULL);
			TL_INSERT_INDEX_TUPLES(result, rows[i]->slot, executor);
		}
	}
}

static void
write_in_bulk(TlLoad *load, ResultRelInfo *result, EState *executor, TlLoadRow **rows, int count)
{
	TupleTableSlot **slots =
		MemoryContextAlloc(load->row_context, count * sizeof(TupleTableSlot *));

	for (int i = 0; i < count; i++)
		slots[i] = rows[i]->slot;
	table_multi_insert(load->target, slots, count, GetCurrentCommandId(true), 0, NULL);
	for (int i = 0; i < count && result->ri_NumIndices > 0; i++)
	{
		CHECK_FOR_INTERRUPTS();
		ResetPerTupleExprContext(executor);
		load->current = rows[i];
		TL_INSERT_INDEX_TUPLES(result, slots[i], executor);
	}
}

/* An open index may keep buffers pinned, as BRIN does, so it must not outlive a subtransaction. */
void
tl_load_direct_write(TlLoad *load, TlLoadRow **rows, int count)
{
	MemoryContextReset(load->row_context);

	MemoryContext caller = MemoryContextSwitchTo(load->row_context);
	EState *executor = CreateExecutorState();
	ResultRelInfo *result = makeNode(ResultRelInfo);
	bool is_cautious = load->direct->cautious_rows > 0;

	InitResultRelInfo(result, load->target, 0, NULL, 0);
	ExecOpenIndices(result, is_cautious);
	MemoryContextSwitchTo(GetPerTupleMemoryContext(executor));
	if (is_cautious)
		write_cautiously(load, result, executor, rows, count);
	else
		write_in_bulk(load, result, executor, rows, count);
	MemoryContextSwitchTo(caller);
	ExecCloseIndices(result);
	FreeExecutorState(executor);
}
