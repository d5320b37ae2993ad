/* Reading some columns of a table or view once, with the caller's rights. */
#ifndef TL_PG_TABLE_SCAN_H
#define TL_PG_TABLE_SCAN_H

#include "catalog/pg_attribute.h"
#include "nodes/pg_list.h"

typedef struct TlTableScan
{
	/* Returns what to keep for the column, or NULL to leave it unread. */
	void *(*start_column)(const FormData_pg_attribute *attribute, void *argument);
	void *argument;

	/* Gets each value that is not NULL. Its memory context is reset after each row. */
	void (*visit)(void *column, Datum value);

	/* The results: what start_column() returned, and the number of rows. */
	List *columns;
	int64 rows;
} TlTableScan;

void tl_scan_table(Oid table, TlTableScan *scan);

#endif
