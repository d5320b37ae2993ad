/*
 * The query reads the store of rows in place, as a trigger reads a transition table. An extension
 * that takes an INSERT over may run it where that store is out of sight, so there the rows are
 * passed as a parameter: an array of records. Citus sends those on by COPY, and then reports any
 * error with no SQLSTATE. So a row that is tried alone goes as VALUES, which tells why it failed.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "executor/spi.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "tcop/utility.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "pg/load/statement.h"
#include "pg/relation.h"

struct TlLoadStatement
{
	EphemeralNamedRelationData rows;
	SPIPlanPtr plan;

	/* If the rows are a parameter: the type of its records, and each field's column. */
	TupleDesc record;
	AttrNumber *columns;
	SPIPlanPtr one_row;
};

static void
expect_success(int result)
{
	if (result < 0)
		elog(ERROR, "could not insert rows: %s", SPI_result_code_string(result));
}

Tuplestorestate *
tl_load_new_rows(void)
{
	return tuplestore_begin_heap(false, false, work_mem);
}

static bool
is_taken_over(SPIPlanPtr plan)
{
	CachedPlan *cached = SPI_plan_get_cached_plan(plan);
	bool is_custom = false;
	ListCell *cell;

	foreach (cell, cached->stmt_list)
	{
		const PlannedStmt *planned = lfirst(cell);

		is_custom |= planned->commandType == CMD_INSERT && !IsA(planned->planTree, ModifyTable);
	}
	ReleaseCachedPlan(cached, NULL);
	return is_custom;
}

/* Describes the records of the parameter, and returns the FROM item that reads them. */
static const char *
use_parameter(TlLoadStatement *statement, const List *columns)
{
	TupleDesc description = statement->rows.md.tupdesc;
	StringInfo item = makeStringInfo();

	statement->record = CreateTemplateTupleDesc(list_length(columns));
	statement->columns = palloc(list_length(columns) * sizeof(AttrNumber));
	appendStringInfo(item, "pg_catalog.unnest($1) AS %s (", statement->rows.md.name);
	for (int i = 0; i < list_length(columns); i++)
	{
		AttrNumber number = (AttrNumber) SPI_fnumber(description, list_nth(columns, i));
		Form_pg_attribute column = TupleDescAttr(description, number - 1);

		statement->columns[i] = number;
		TupleDescCopyEntry(statement->record, (AttrNumber) (i + 1), description, number);
		appendStringInfo(
			item, "%s%s %s", i > 0 ? ", " : "", quote_identifier(NameStr(column->attname)),
			format_type_extended(column->atttypid, column->atttypmod,
								 FORMAT_TYPE_TYPEMOD_GIVEN | FORMAT_TYPE_FORCE_QUALIFY));
	}
	appendStringInfoChar(item, ')');
	BlessTupleDesc(statement->record);
	return item->data;
}

static SPIPlanPtr
prepare_one_row(const char *insert, TupleDesc record)
{
	StringInfo values = makeStringInfo();
	Oid *types = palloc(record->natts * sizeof(Oid));

	for (int i = 0; i < record->natts; i++)
	{
		types[i] = TupleDescAttr(record, i)->atttypid;
		appendStringInfo(values, "%s$%d", i > 0 ? ", " : "", i + 1);
	}

	SPIPlanPtr plan =
		SPI_prepare(psprintf("%s VALUES (%s)", insert, values->data), record->natts, types);

	expect_success(SPI_result);
	return plan;
}

TlLoadStatement *
tl_load_prepare(Relation table, const char *source, TupleDesc description, List *columns)
{
	MemoryContext caller = CurrentMemoryContext;
	TlLoadStatement *statement = palloc0(sizeof(*statement));
	StringInfo names = makeStringInfo();
	Oid parameter_type = RECORDARRAYOID;
	ListCell *cell;

	statement->rows.md = (EphemeralNamedRelationMetadataData){.name = pstrdup(source),
															  .tupdesc = description,
															  .enrtype = ENR_NAMED_TUPLESTORE,
															  .enrtuples = TL_LOAD_BATCH_ROWS};
	foreach (cell, columns)
		appendStringInfo(names, "%s%s", names->len > 0 ? ", " : "", quote_identifier(lfirst(cell)));

	const char *insert = psprintf("INSERT INTO %s (%s)", tl_relation_sql_name(table), names->data);
	const char *query = psprintf("%s SELECT %s FROM %s", insert, names->data, source);

	statement->rows.reldata = tl_load_new_rows();
	if (!table->rd_islocaltemp)
		PreventCommandIfReadOnly("INSERT");
	expect_success(SPI_register_relation(&statement->rows));
	statement->plan = SPI_prepare(query, 0, NULL);
	expect_success(SPI_result);
	if (is_taken_over(statement->plan))
	{
		query = psprintf("%s SELECT %s FROM %s", insert, names->data,
						 use_parameter(statement, columns));
		statement->plan = SPI_prepare(query, 1, &parameter_type);
		expect_success(SPI_result);
		statement->one_row = prepare_one_row(insert, statement->record);
	}

	/* EXPLAIN makes the other checks of INSERT, and fires no trigger. */
	expect_success(SPI_execute_with_args(psprintf("EXPLAIN %s", query), 1, &parameter_type,
										 &(Datum){0}, "n", false, 0));
	tuplestore_end(statement->rows.reldata);
	MemoryContextSwitchTo(caller);
	return statement;
}

bool
tl_load_has_plain_plan(const TlLoadStatement *statement)
{
	return statement->record == NULL;
}

/* PostgreSQL's own stable functions, such as now(), read no table of the user's. */
static bool
is_users_stable_function(Oid function, void *unused pg_attribute_unused())
{
	return function >= FirstNormalObjectId && func_volatile(function) == PROVOLATILE_STABLE;
}

static bool
reads_snapshot(Node *node, void *unused)
{
	if (node == NULL)
		return false;
	if (IsA(node, SubLink) || check_functions_in_node(node, is_users_stable_function, NULL))
		return true;
	return IsA(node, Query) ? query_tree_walker((Query *) node, reads_snapshot, unused, 0)
							: expression_tree_walker(node, reads_snapshot, unused);
}

bool
tl_load_reads_snapshot(const TlLoadStatement *statement, Relation table)
{
	const CachedPlanSource *source = linitial(SPI_plan_get_plan_sources(statement->plan));
	const TupleConstr *constraints = RelationGetDescr(table)->constr;

	for (int i = 0; constraints != NULL && i < constraints->num_check; i++)
		if (reads_snapshot(stringToNode(constraints->check[i].ccbin), NULL))
			return true;
	for (int i = 0; table->trigdesc != NULL && i < table->trigdesc->numtriggers; i++)
		if (is_users_stable_function(table->trigdesc->triggers[i].tgfoid, NULL))
			return true;

	/* The rewritten query has the defaults and the policies. */
	return reads_snapshot((Node *) source->query_list, NULL);
}

static void
run_one_row(const TlLoadStatement *statement, HeapTupleHeader record)
{
	int count = statement->record->natts;
	Datum *values = palloc(count * sizeof(Datum));
	char *nulls = palloc(count);

	for (int i = 0; i < count; i++)
	{
		bool is_null;

		values[i] = GetAttributeByNum(record, (AttrNumber) (i + 1), &is_null);
		nulls[i] = is_null ? 'n' : ' ';
	}
	expect_success(SPI_execute_plan(statement->one_row, values, nulls, false, 0));
}

static void
run_with_parameters(const TlLoadStatement *statement, Tuplestorestate *rows)
{
	TupleTableSlot *slot =
		MakeSingleTupleTableSlot(statement->rows.md.tupdesc, &TTSOpsMinimalTuple);
	ArrayBuildState *array = initArrayResult(RECORDOID, CurrentMemoryContext, false);
	int count = statement->record->natts;
	Datum *values = palloc(count * sizeof(Datum));
	bool *nulls = palloc(count * sizeof(bool));

	while (tuplestore_gettupleslot(rows, true, false, slot))
	{
		CHECK_FOR_INTERRUPTS();
		for (int i = 0; i < count; i++)
			values[i] = slot_getattr(slot, statement->columns[i], &nulls[i]);

		HeapTuple record = heap_form_tuple(statement->record, values, nulls);

		accumArrayResult(array, HeapTupleGetDatum(record), false, RECORDOID, CurrentMemoryContext);
		heap_freetuple(record);
	}
	ExecDropSingleTupleTableSlot(slot);
	if (array->nelems == 1)
		run_one_row(statement, DatumGetHeapTupleHeader(array->dvalues[0]));
	else
	{
		Datum records = makeArrayResult(array, CurrentMemoryContext);

		expect_success(SPI_execute_plan(statement->plan, &records, NULL, false, 0));
	}
}

void
tl_load_run(TlLoadStatement *statement, Tuplestorestate *rows)
{
	MemoryContext caller = CurrentMemoryContext;

	if (statement->record == NULL)
	{
		statement->rows.reldata = rows;
		expect_success(SPI_execute_plan(statement->plan, NULL, NULL, false, 0));
		MemoryContextSwitchTo(caller);
		return;
	}

	/* It goes with the subtransaction if the statement fails. */
	MemoryContext context = AllocSetContextCreate(CurTransactionContext, "translit load records",
												  ALLOCSET_DEFAULT_SIZES);

	MemoryContextSwitchTo(context);
	run_with_parameters(statement, rows);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
}
