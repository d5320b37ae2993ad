#include "postgres.h"

#include "access/sysattr.h"
#include "access/table.h"
#include "catalog/namespace.h"
#include "catalog/pg_constraint.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_type.h"
#include "rewrite/rewriteHandler.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/syscache.h"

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
	const text *source;
	StringInfoData first_reasons;
};

/* As in the type translit_reject, and then the one that only an option asks for. */
static const struct
{
	const char *name;
	Oid type;
} reject_columns[] = {{"line", INT8OID},    {"column_name", TEXTOID}, {"error_code", TEXTOID},
					  {"message", TEXTOID}, {"record", TEXTOID},      {"raw", BYTEAOID},
					  {"source", TEXTOID}};

TlLoadRejects *
tl_load_rejects_open(Oid table, int64 limit, const text *source)
{
	TlLoadRejects *rejects = palloc0(sizeof(*rejects));
	Relation relation = tl_relation_open_for_insert(table, RowExclusiveLock);
	List *names = NIL;

	rejects->description = CreateTemplateTupleDesc(lengthof(reject_columns) - (source == NULL));
	for (int i = 0; i < rejects->description->natts; i++)
	{
		const char *name = reject_columns[i].name;

		if (get_attnum(table, name) == InvalidAttrNumber)
			ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
					errmsg("table of rejects \"%s\" has no column \"%s\"",
						   RelationGetRelationName(relation), name),
					errhint("Make one with CREATE TABLE name (LIKE translit_reject%s).",
							source != NULL ? ", source text" : ""));
		TupleDescInitEntry(rejects->description, (AttrNumber) (i + 1), name, reject_columns[i].type,
						   -1, 0);
		names = lappend(names, pstrdup(name));
	}
	rejects->insert = tl_load_prepare(relation, "rejected_rows", rejects->description, names);
	rejects->limit = limit;
	rejects->source = source;
	initStringInfo(&rejects->first_reasons);
	table_close(relation, NoLock);
	return rejects;
}

/* Whether it is the domain of a column that gets NULL in every row. No trigger runs before that. */
static bool
is_domain_of_missing_column(const TlLoad *load, const char *schema, const char *name)
{
	TupleDesc description = RelationGetDescr(load->target);
	Oid domain = GetSysCacheOid2(TYPENAMENSP, Anum_pg_type_oid, CStringGetDatum(name),
								 ObjectIdGetDatum(get_namespace_oid(schema, true)));

	/* A view may leave the column to the default of its table. */
	if (load->target->rd_rel->relkind == RELKIND_VIEW || !OidIsValid(domain))
		return false;
	for (int i = 0; i < description->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(description, i);

		if (column->atttypid == domain && !tl_load_fills(load, column->attnum) &&
			build_column_default(load->target, column->attnum) == NULL)
			return true;
	}
	return false;
}

/* A trigger before the row may fill a column in some rows and not in others. */
static bool
may_fill_columns(Oid id)
{
	Relation table = table_open(id, AccessShareLock);
	bool has_trigger = table->trigdesc != NULL && table->trigdesc->trig_insert_before_row;

	table_close(table, NoLock);
	return has_trigger;
}

/*
 * The table that the error names. If that is gone, it was made for the row and rolled back with it,
 * as a hypertable's new chunk is. It was then a copy of the target.
 */
static Oid
table_at_fault(const TlLoad *load, const ErrorData *error)
{
	Oid id = get_relname_relid(error->table_name, get_namespace_oid(error->schema_name, true));

	return OidIsValid(id) ? id : RelationGetRelid(load->target);
}

/*
 * Whether the error is about a NOT NULL column that neither the file nor anything else fills. It
 * may name the target, or the partition or chunk that the row went to. An extension that routes
 * rows by itself may name nothing, except in its message.
 */
static bool
is_about_missing_column(const TlLoad *load, const ErrorData *error)
{
	TupleDesc description = RelationGetDescr(load->target);

	if (error->sqlerrcode != ERRCODE_NOT_NULL_VIOLATION)
		return false;
	if (error->schema_name != NULL && error->datatype_name != NULL)
		return is_domain_of_missing_column(load, error->schema_name, error->datatype_name);
	if (error->schema_name != NULL && error->table_name != NULL)
	{
		Oid id = table_at_fault(load, error);

		if (may_fill_columns(id) ||
			(id != RelationGetRelid(load->target) &&
			 !typeInheritsFrom(get_rel_type_id(id), load->target->rd_rel->reltype)))
			return false;
	}
	for (int i = 0; i < description->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(description, i);
		const char *name = NameStr(column->attname);

		if (column->attnotnull && !column->atthasdef && !tl_load_fills(load, column->attnum) &&
			(error->column_name != NULL ? strcmp(error->column_name, name) == 0
										: strstr(error->message, psprintf("\"%s\"", name)) != NULL))
			return true;
	}
	return false;
}

void
tl_load_blame(TlLoad *load, TlLoadRow *row, ErrorData *error)
{
	if (row == NULL || error->sqlerrcode == ERRCODE_INSUFFICIENT_PRIVILEGE)
		ReThrowError(error);
	if (is_about_missing_column(load, error))
	{
		error->hint = pstrdup(
			"The file has no field for that column. Map one to it with the option \"columns\", or give it a value with \"constants\".");
		ReThrowError(error);
	}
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
constraint_column(const TlLoad *load, const ErrorData *error)
{
	if (error->schema_name == NULL || error->table_name == NULL || error->constraint_name == NULL)
		return NULL;

	Oid table = table_at_fault(load, error);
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
		name = constraint_column(load, row->error);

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
	char *record = tl_file_readable_raw(&load->reading.input, tl_text_bytes(row->raw));
	const ErrorData *error = row->error;
	const char *message =
		error->hint == NULL
			? error->message
			: psprintf("%s. %s", error->message, tl_excerpt(tl_text(error->hint), MESSAGE_BYTES));
	Datum values[] = {Int64GetDatum(row->start.line),
					  column != NULL ? CStringGetTextDatum(column) : (Datum) 0,
					  CStringGetTextDatum(unpack_sql_state(error->sqlerrcode)),
					  CStringGetTextDatum(message),
					  CStringGetTextDatum(record),
					  PointerGetDatum(row->raw),
					  PointerGetDatum(load->rejects->source)};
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
	if (rejects->limit < 0 || load->counts.rejected <= rejects->limit)
		return;
	tl_reading_confirm(&load->reading);
	ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
			errmsg("more rows are bad than max_rejects (" INT64_FORMAT ") allows", rejects->limit),
			errdetail("%s", reasons->data),
			row->error->hint != NULL ? errhint("%s", row->error->hint) : 0);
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
		{
			tl_reading_confirm(&load->reading);
			ReThrowError(row->error);
		}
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
