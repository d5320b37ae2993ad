/* The state of one load, which the modules of this folder share. write.c explains the whole. */
#ifndef TL_PG_LOAD_STATE_H
#define TL_PG_LOAD_STATE_H

#include "executor/tuptable.h"
#include "fmgr.h"
#include "utils/rel.h"
#include "utils/tuplestore.h"

#include "csv/values/cells.h"
#include "pg/load/input.h"
#include "pg/load/options.h"
#include "pg/load/statement.h"

/* Where one field of each record goes. */
typedef struct TlLoadField
{
	Form_pg_attribute column; /* NULL if it is left out */
	bool must_be_empty;       /* since it has no name */
	bool is_string;
	bool has_convention;
	bool needs_text; /* for its input function, whatever the value */
	Oid base_type;
	FmgrInfo input;
	Oid input_parameter;
} TlLoadField;

typedef struct TlLoadRow
{
	TlCsvPosition start;
	bytea *raw; /* only if there is a table of rejects */
	TupleTableSlot *slot;
	bool joins_previous; /* they refer to each other, so they need one statement */
	ErrorData *error;    /* why it is rejected */
	const char *column;  /* whose value is being read, or was bad */
	const char *value;   /* that value, unless it is a string, until the next record is read */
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

	TlLoadOptions options;
	TlLoadInput input;
	TlCsvColumns known_names; /* that a header may use */
	TlCsvLayout layout;
	TlCsvRows *records;
	TlCsvConventions *conventions; /* NULL if no column has any */
	TlCsvCells *cells;
	bool converts;   /* from UTF-8 to the server's encoding */
	bool is_refused; /* the error under way is about the file, not about a row */

	Relation target;
	TupleDesc description; /* the target's, without constraints */
	TlLoadField *fields;
	size_t field_count;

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

static inline bool
tl_load_has_field(const TlLoad *load, AttrNumber column)
{
	for (size_t i = 0; i < load->field_count; i++)
		if (load->fields[i].column != NULL && load->fields[i].column->attnum == column)
			return true;
	return false;
}

#endif
