/* The scan is an ordinary query, so privileges, row security and partitions apply as usual. */
#include "postgres.h"

#include "access/relation.h"
#include "executor/spi.h"
#include "utils/builtins.h"
#include "utils/rel.h"

#include "pg/relation.h"
#include "pg/row_receiver.h"
#include "pg/table_scan.h"

static void
visit_row(void *state, const TupleTableSlot *row)
{
	TlTableScan *scan = state;

	for (int i = 0; i < list_length(scan->columns); i++)
		if (!row->tts_isnull[i])
			scan->visit(list_nth(scan->columns, i), row->tts_values[i]);
	scan->rows++;
}

/* Chooses the columns, and returns the query that reads them. */
static char *
plan_scan(Relation source, TlTableScan *scan)
{
	TupleDesc row_type = RelationGetDescr(source);
	StringInfo query = makeStringInfo();

	appendStringInfoString(query, "SELECT ");
	for (int i = 0; i < row_type->natts; i++)
	{
		Form_pg_attribute attribute = TupleDescAttr(row_type, i);
		void *column =
			attribute->attisdropped ? NULL : scan->start_column(attribute, scan->argument);

		if (column == NULL)
			continue;
		appendStringInfo(query, "%s%s", scan->columns != NIL ? ", " : "",
						 quote_identifier(NameStr(attribute->attname)));
		scan->columns = lappend(scan->columns, column);
	}
	appendStringInfo(query, " FROM %s", tl_relation_sql_name(source));
	return query->data;
}

void
tl_scan_table(Oid table, TlTableScan *scan)
{
	Relation source = tl_relation_open(table, AccessShareLock);
	const char *query = plan_scan(source, scan);

	relation_close(source, NoLock);
	SPI_connect();

	SPIExecuteOptions options = {.read_only = true, .dest = tl_row_receiver(visit_row, scan)};

	SPI_execute_extended(query, &options);
	SPI_finish();
}
