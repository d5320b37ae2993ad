#include "postgres.h"

#include "executor/spi.h"
#include "miscadmin.h"
#include "tcop/utility.h"
#include "utils/builtins.h"

#include "pg/load/statement.h"
#include "pg/relation.h"

struct TlLoadStatement
{
	EphemeralNamedRelationData rows;
	SPIPlanPtr plan;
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

TlLoadStatement *
tl_load_prepare(Relation table, const char *source, TupleDesc description, List *columns)
{
	MemoryContext caller = CurrentMemoryContext;
	TlLoadStatement *statement = palloc0(sizeof(*statement));
	StringInfo names = makeStringInfo();
	ListCell *cell;

	statement->rows.md = (EphemeralNamedRelationMetadataData){.name = pstrdup(source),
															  .tupdesc = description,
															  .enrtype = ENR_NAMED_TUPLESTORE,
															  .enrtuples = TL_LOAD_BATCH_ROWS};
	foreach (cell, columns)
		appendStringInfo(names, "%s%s", names->len > 0 ? ", " : "", quote_identifier(lfirst(cell)));

	const char *query =
		psprintf("INSERT INTO %s (%s) SELECT %s FROM %s", tl_relation_sql_name(table), names->data,
				 names->data, statement->rows.md.name);

	statement->rows.reldata = tl_load_new_rows();

	/* EXPLAIN makes the checks of INSERT, all but this one, and fires no trigger. */
	if (!table->rd_islocaltemp)
		PreventCommandIfReadOnly("INSERT");
	expect_success(SPI_register_relation(&statement->rows));
	expect_success(SPI_execute(psprintf("EXPLAIN %s", query), false, 0));
	tuplestore_end(statement->rows.reldata);
	statement->plan = SPI_prepare(query, 0, NULL);
	expect_success(SPI_result);
	MemoryContextSwitchTo(caller);
	return statement;
}

void
tl_load_run(TlLoadStatement *statement, Tuplestorestate *rows)
{
	MemoryContext caller = CurrentMemoryContext;

	statement->rows.reldata = rows;
	expect_success(SPI_execute_plan(statement->plan, NULL, NULL, false, 0));
	MemoryContextSwitchTo(caller);
}
