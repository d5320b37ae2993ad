#include "postgres.h"

#include "access/genam.h"
#include "access/heapam.h"
#include "access/xact.h"
#include "catalog/pg_extension.h"
#include "commands/trigger.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "pg/relation.h"
#include "pg/upgrade/record.h"
#include "pg/upgrade/version.h"

enum
{
	GENERATION_COLUMN,
	HOLDER_COLUMN,
	VERSION_COLUMN,
	COLUMNS
};

typedef struct Entry
{
	int32 generation;
	Oid holder;
	const char *version;
} Entry;

Oid
tl_record_table(void)
{
	Relation catalog = table_open(ExtensionRelationId, AccessShareLock);
	ScanKeyData key;

	ScanKeyInit(&key, Anum_pg_extension_extname, BTEqualStrategyNumber, F_NAMEEQ,
				CStringGetDatum("translit"));

	SysScanDesc scan = systable_beginscan(catalog, ExtensionNameIndexId, true, NULL, 1, &key);
	HeapTuple row = systable_getnext(scan);
	Oid schema = row != NULL ? ((Form_pg_extension) GETSTRUCT(row))->extnamespace : InvalidOid;

	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return get_relname_relid("translit_versions", schema);
}

static Entry *
entry_of(HeapTuple row, TupleDesc description)
{
	Entry *entry = palloc(sizeof(*entry));
	Datum values[COLUMNS];
	bool is_null;

	for (int i = 0; i < COLUMNS; i++)
		values[i] = heap_getattr(row, i + 1, description, &is_null);
	*entry =
		(Entry){DatumGetInt32(values[GENERATION_COLUMN]), DatumGetObjectId(values[HOLDER_COLUMN]),
				TextDatumGetCString(values[VERSION_COLUMN])};
	return entry;
}

static int32
generation_of(const List *record)
{
	return record != NIL ? ((const Entry *) linitial(record))->generation : 0;
}

List *
tl_read_record(void)
{
	Relation table = tl_relation_open(tl_record_table(), AccessShareLock);
	/* A catalog's scan, because only that can take a new snapshot in a parallel query. */
	SysScanDesc scan = systable_beginscan(table, InvalidOid, false, NULL, 0, NULL);
	List *record = NIL;

	for (HeapTuple row; (row = systable_getnext(scan)) != NULL;)
	{
		Entry *entry = entry_of(row, RelationGetDescr(table));

		if (entry->generation > generation_of(record))
			record = list_make1(entry);
		else if (entry->generation == generation_of(record))
			record = lappend(record, entry);
	}
	systable_endscan(scan);
	table_close(table, AccessShareLock);
	return record;
}

static bool
is_running(const Entry *entry)
{
	return strcmp(entry->version, tl_running_version()) == 0;
}

bool
tl_record_is_current(const List *record)
{
	ListCell *cell;

	foreach (cell, record)
		if (!is_running(lfirst(cell)))
			return false;
	return record != NIL;
}

/* Concurrent writers can leave several rows for one holder. Any that differs makes it stale. */
const char *
tl_stale_version(const List *record, Oid holder)
{
	bool is_listed = false;
	ListCell *cell;

	foreach (cell, record)
	{
		const Entry *entry = lfirst(cell);

		if (entry->holder == holder && !is_running(entry))
			return entry->version;
		is_listed |= entry->holder == holder;
	}
	if (is_listed)
		return NULL;
	return OidIsValid(holder) ? tl_stale_version(record, InvalidOid) : "unknown";
}

void
tl_supersede_record(const List *record, Oid holder, const char *version)
{
	Relation table = tl_relation_open(tl_record_table(), RowExclusiveLock);
	Datum values[COLUMNS] = {Int32GetDatum(generation_of(record) + 1), ObjectIdGetDatum(holder),
							 CStringGetTextDatum(version)};
	bool nulls[COLUMNS] = {false};

	simple_heap_insert(table, heap_form_tuple(RelationGetDescr(table), values, nulls));
	CacheInvalidateRelcache(table);
	table_close(table, NoLock);
	CommandCounterIncrement();
}

PG_FUNCTION_INFO_V1(tl_guard_versions);

/*
 * Runs before SQL changes a row. A grant on all tables must not let a role vouch for the objects of
 * others, and a publication of all tables must not bring in the record of another server.
 */
Datum
tl_guard_versions(PG_FUNCTION_ARGS)
{
	const TriggerData *trigger = (TriggerData *) fcinfo->context;

	if (!CALLED_AS_TRIGGER(fcinfo))
		ereport(ERROR, errcode(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED),
				errmsg("translit_guard_versions() must be called as a trigger"));
	if (SessionReplicationRole == SESSION_REPLICATION_ROLE_REPLICA)
		PG_RETURN_POINTER(NULL);
	if (!superuser())
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("only a superuser may change the recorded versions of translit"),
				errhint("CALL translit_refresh() records the running version."));
	CacheInvalidateRelcache(trigger->tg_relation);
	PG_RETURN_POINTER(TRIGGER_FIRED_BY_UPDATE(trigger->tg_event) ? trigger->tg_newtuple
																 : trigger->tg_trigtuple);
}
