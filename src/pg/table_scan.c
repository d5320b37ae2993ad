/* The scan is an ordinary query, so privileges, row security and partitions apply as usual. */
#include "postgres.h"

#include "access/relation.h"
#include "executor/spi.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "base/host.h"
#include "pg/relation.h"
#include "pg/table_scan.h"

/* Takes the rows straight from the executor, so that none is copied or stored. */
typedef struct Receiver
{
	DestReceiver destination;
	TlTableScan *scan;
	MemoryContext row_context;
} Receiver;

static bool
receive_row(TupleTableSlot *row, DestReceiver *destination)
{
	Receiver *receiver = (Receiver *) destination;
	TlTableScan *scan = receiver->scan;

	slot_getallattrs(row);

	MemoryContext outer = MemoryContextSwitchTo(receiver->row_context);

	for (int i = 0; i < list_length(scan->columns); i++)
		if (!row->tts_isnull[i])
			scan->visit(list_nth(scan->columns, i), row->tts_values[i]);
	MemoryContextSwitchTo(outer);
	MemoryContextReset(receiver->row_context);
	scan->rows++;
	return true;
}

static void
ignore_start(DestReceiver *destination pg_attribute_unused(), int operation pg_attribute_unused(),
			 TupleDesc row_type pg_attribute_unused())
{
}

static void
ignore_end(DestReceiver *destination pg_attribute_unused())
{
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
	Receiver receiver = {{receive_row, ignore_start, ignore_end, ignore_end, DestTuplestore},
						 scan,
						 tl_arena_create(CurrentMemoryContext, "translit table scan")};
	SPIExecuteOptions options = {.read_only = true, .dest = &receiver.destination};

	relation_close(source, NoLock);
	SPI_connect();
	SPI_execute_extended(query, &options);
	SPI_finish();
	tl_arena_destroy(receiver.row_context);
}
