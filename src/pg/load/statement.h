/* INSERT ... SELECT from a store of rows, run with the rights of the caller. */
#ifndef TL_PG_LOAD_STATEMENT_H
#define TL_PG_LOAD_STATEMENT_H

#include "nodes/pg_list.h"
#include "utils/rel.h"
#include "utils/tuplestore.h"

#define TL_LOAD_BATCH_ROWS 1000

typedef struct TlLoadStatement TlLoadStatement;

/* Checks the right to insert the named columns. `source` is the query's name for the rows. */
TlLoadStatement *tl_load_prepare(Relation table, const char *source, TupleDesc description,
								 List *columns);

/*
 * False if an extension takes the INSERT over, as Citus does. The table may then be a mere shell.
 */
bool tl_load_has_plain_plan(const TlLoadStatement *statement);

/*
 * Whether a default, a check, a trigger or a policy may read the database as of the statement's
 * start, so that a second statement would see the rows of the first.
 */
bool tl_load_reads_snapshot(const TlLoadStatement *statement, Relation table);

/* An empty store of rows for a statement, which the caller has to end. */
Tuplestorestate *tl_load_new_rows(void);
void tl_load_run(TlLoadStatement *statement, Tuplestorestate *rows);

#endif
