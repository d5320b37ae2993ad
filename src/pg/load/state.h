/*
 * The state of one load, which the modules of this folder share. It is all about the target: the
 * rows come from pg/file, ready to be written. write.c explains the whole.
 */
#ifndef TL_PG_LOAD_STATE_H
#define TL_PG_LOAD_STATE_H

#include "executor/tuptable.h"
#include "utils/rel.h"
#include "utils/tuplestore.h"

#include "pg/file/reading.h"
#include "pg/load/statement.h"

typedef struct TlLoadRow
{
	TlCsvPosition start;
	bytea *raw; /* only if there is a table of rejects */
	TupleTableSlot *slot;
	bool joins_previous; /* they refer to each other, so they need one statement */
	ErrorData *error;    /* why it is rejected */
	const char *column;  /* whose value could not be read */
} TlLoadRow;

/* One entry in the order of loading, where that is not the order of the file. */
typedef struct TlLoadOrderEntry
{
	TlCsvPosition start;
	bool joins_previous;
} TlLoadOrderEntry;

typedef TL_ARRAY(TlLoadOrderEntry) TlLoadOrder;

typedef struct TlLoadCounts
{
	int64 loaded;
	int64 rejected;
} TlLoadCounts;

typedef struct TlLoadDirect TlLoadDirect;
typedef struct TlLoadRejects TlLoadRejects;

typedef struct TlLoad
{
	MemoryContext context;
	MemoryContext batch_context;
	MemoryContext row_context;

	TlReading reading;

	Relation target;
	TupleDesc description; /* the target's, without constraints */
	bool refers_to_itself;
	TlLoadStatement *insert;
	TlLoadDirect *direct;   /* NULL unless the table is plain */
	TlLoadRejects *rejects; /* NULL if the first bad row is an error */

	TlLoadOrder order; /* empty for the order of the file */
	size_t next_in_order;
	TlLoadOrder *waiting;       /* for rows that miss a parent, if they get another try */
	TL_ARRAY(TlLoadRow *) rows; /* reused by each batch */
	size_t batch_rows;
	int part_size;      /* how many rows to try writing at once */
	TlLoadRow *current; /* the row that an error would be about, if known */
	TlLoadCounts counts;

	/* During a dry run, the rows that would load and the rejects. Otherwise NULL. */
	Tuplestorestate *good_rows;
	Tuplestorestate *bad_rows;
} TlLoad;

/* Whether the file or a constant gives it a value. */
static inline bool
tl_load_fills(const TlLoad *load, AttrNumber column)
{
	return bms_is_member(column, load->reading.columns.filled);
}

#endif
