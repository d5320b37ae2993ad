#include "postgres.h"

#include "access/sysattr.h"
#include "access/table.h"
#include "catalog/namespace.h"
#include "catalog/pg_constraint.h"
#include "catalog/pg_type.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "pg/excerpt.h"
#include "pg/load/rejects.h"
#include "pg/relation.h"
#include "pg/text.h"

#define SHOWN_REASONS 5
#define MESSAGE_BYTES 1000

struct TlLoadRejects
{
	TupleDesc description;
	TlLoadStatement *insert;
	int64 limit;
	StringInfoData first_reasons;
};

/* As in the type translit_reject. */
static const struct
{
	const char *name;
	Oid type;
} reject_columns[] = {{"line", INT8OID},    {"column_name", TEXTOID}, {"error_code", TEXTOID},
					  {"message", TEXTOID}, {"record", TEXTOID},      {"raw", BYTEAOID}};

TlLoadRejects *
tl_load_rejects_open(Oid table, int64 limit)
{
	TlLoadRejects *rejects = palloc0(sizeof(*rejects));
	Relation relation = tl_relation_open(table, RowExclusiveLock);
	List *names = NIL;

	rejects->description = CreateTemplateTupleDesc(lengthof(reject_columns));
	for (size_t i = 0; i < lengthof(reject_columns); i++)
	{
		const char *name = reject_columns[i].name;

		if (get_attnum(table, name) == InvalidAttrNumber)
			ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
					errmsg("table of rejects \"%s\" has no column \"%s\"",
						   RelationGetRelationName(relation), name),
					errhint("Make one with CREATE TABLE name (LIKE translit_reject)."));
		TupleDescInitEntry(rejects->description, (AttrNumber) (i + 1), name, reject_columns[i].type,
						   -1, 0);
		names = lappend(names, pstrdup(name));
	}
	rejects->insert = tl_load_prepare(relation, "rejected_rows", rejects->description, names);
	rejects->limit = limit;
	initStringInfo(&rejects->first_reasons);
	table_close(relation, NoLock);
	return rejects;
}

void
tl_load_blame(TlLoad *load, TlLoadRow *row, ErrorData *error)
{
	if (row == NULL || error->sqlerrcode == ERRCODE_INSUFFICIENT_PRIVILEGE)
		ReThrowError(error);
	if (load->rejects != NULL)
	{
		/* It may quote a value of megabytes, which the record holds anyway. */
		char *whole = error->message;

		error->message = tl_excerpt(tl_text(whole), MESSAGE_BYTES);
		pfree(whole);
	}
	row->error = error;
	load->current = NULL;
}

/* NULL unless the violated constraint has just one. It may be on a partition or under a view. */
static const char *
constraint_column(const ErrorData *error)
{
	if (error->schema_name == NULL || error->table_name == NULL || error->constraint_name == NULL)
		return NULL;

	Oid table = get_relname_relid(error->table_name, get_namespace_oid(error->schema_name, true));
	Oid constraint;
	const Bitmapset *columns =
		get_relation_constraint_attnos(table, error->constraint_name, true, &constraint);
	int member;

	if (!bms_get_singleton_member(columns, &member))
		return NULL;
	return get_attname(table, (AttrNumber) (member + FirstLowInvalidHeapAttributeNumber), true);
}

static const char *
column_at_fault(const TlLoad *load, const TlLoadRow *row)
{
	const char *name = row->column != NULL ? row->column : row->error->column_name;

	if (name == NULL)
		name = constraint_column(row->error);

	/* A trigger may have failed on another table. */
	if (name != NULL && get_attnum(RelationGetRelid(load->target), name) == InvalidAttrNumber)
		return NULL;
	return name;
}

/* A record may be megabytes, so each copy of it goes as soon as it can. */
static void
store_reject(const TlLoad *load, const TlLoadRow *row, Tuplestorestate *store)
{
	const char *column = column_at_fault(load, row);
	char *record = tl_load_readable_raw(&load->input, tl_text_bytes(row->raw));
	Datum values[] = {Int64GetDatum(row->start.line),
					  column != NULL ? CStringGetTextDatum(column) : (Datum) 0,
					  CStringGetTextDatum(unpack_sql_state(row->error->sqlerrcode)),
					  CStringGetTextDatum(row->error->message),
					  CStringGetTextDatum(record),
					  PointerGetDatum(row->raw)};
	bool nulls[lengthof(reject_columns)] = {false, column == NULL};

	pfree(record);
	tuplestore_putvalues(store, load->rejects->description, values, nulls);
	pfree(row->raw);
}

static void
count_reject(TlLoad *load, const TlLoadRow *row)
{
	TlLoadRejects *rejects = load->rejects;
	StringInfo reasons = &rejects->first_reasons;

	if (++load->counts.rejected == 1)
		resetStringInfo(reasons);
	if (load->counts.rejected <= SHOWN_REASONS)
		appendStringInfo(reasons, "%sLine " INT64_FORMAT ": %s.", reasons->len > 0 ? "\n" : "",
						 (int64) row->start.line, row->error->message);
	if (rejects->limit >= 0 && load->counts.rejected > rejects->limit)
		ereport(
			ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
			errmsg("more rows are bad than max_rejects (" INT64_FORMAT ") allows", rejects->limit),
			errdetail("%s", reasons->data));
}

void
tl_load_reject_rows(TlLoad *load)
{
	Tuplestorestate *store = load->bad_rows;

	for (size_t i = 0; i < load->batch_rows; i++)
	{
		const TlLoadRow *row = load->rows.items[i];

		if (row->error == NULL)
			continue;
		if (load->rejects == NULL)
			ReThrowError(row->error);
		count_reject(load, row);
		ExecClearTuple(row->slot);
		if (store == NULL)
			store = tl_load_new_rows();
		MemoryContextSwitchTo(load->row_context);
		store_reject(load, row, store);
		MemoryContextSwitchTo(load->batch_context);
		MemoryContextReset(load->row_context);
	}
	if (store != load->bad_rows)
		tl_load_write_rejects(load, store);
}

void
tl_load_write_rejects(const TlLoad *load, Tuplestorestate *store)
{
	if (tuplestore_tuple_count(store) > 0)
		tl_load_run(load->rejects->insert, store);
	tuplestore_end(store);
}
