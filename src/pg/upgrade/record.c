#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/xact.h"
#include "catalog/dependency.h"
#include "catalog/indexing.h"
#include "catalog/pg_proc.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/upgrade/catalog.h"
#include "pg/upgrade/dependents.h"
#include "pg/upgrade/record.h"

Oid
tl_record_function(void)
{
	Oid function = GetSysCacheOid3(
		PROCNAMEARGSNSP, Anum_pg_proc_oid, CStringGetDatum("translit_record"),
		PointerGetDatum(buildoidvector(NULL, 0)), ObjectIdGetDatum(tl_extension_schema()));

	/* Under 1.0 the name is free for any role to take. */
	return OidIsValid(getExtensionOfObject(ProcedureRelationId, function)) ? function : InvalidOid;
}

List *
tl_add_to_record(List *record, TlFamily family, Oid holder, const char *version)
{
	TlRecordEntry *entry = palloc(sizeof(*entry));

	*entry = (TlRecordEntry){family, holder, pstrdup(version)};
	return lappend(record, entry);
}

/* The function's row in pg_proc, or NULL if the snapshot is older than the function. */
static HeapTuple
row_of(Oid function, Snapshot snapshot)
{
	Relation catalog = table_open(ProcedureRelationId, AccessShareLock);
	ScanKeyData key;

	ScanKeyInit(&key, Anum_pg_proc_oid, BTEqualStrategyNumber, F_OIDEQ, ObjectIdGetDatum(function));

	SysScanDesc scan = systable_beginscan(catalog, ProcedureOidIndexId, true, snapshot, 1, &key);
	HeapTuple row = heap_copytuple(systable_getnext(scan));

	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	if (row == NULL && snapshot == NULL)
		elog(ERROR, "could not find tuple for function %u", function);
	return row;
}

static char *
body_of(HeapTuple function)
{
	bool is_null;

	return TextDatumGetCString(SysCacheGetAttr(PROCOID, function, Anum_pg_proc_prosrc, &is_null));
}

/* The body is VALUES and then a line for each entry. One that cannot be read counts as absent. */
List *
tl_read_record(Oid function, Snapshot snapshot)
{
	HeapTuple row = row_of(function, snapshot);
	List *record = NIL;
	char *rest;

	if (row == NULL)
		return NIL;
	for (const char *line = strtok_r(body_of(row), "\n", &rest); line != NULL;
		 line = strtok_r(NULL, "\n", &rest))
	{
		char name[32];
		char holder[11];
		char version[200];

		if (sscanf(line, "('%31[^']', %10[0-9], '%199[^']'", name, holder, version) != 3)
			continue;
		for (int family = 0; family < TL_FAMILY_COUNT; family++)
			if (strcmp(name, tl_family_name(family)) == 0)
				record = tl_add_to_record(record, family, atooid(holder), version);
	}
	return record;
}

TransactionId
tl_record_writer(Oid function)
{
	HeapTuple row = row_of(function, NULL);

	return HeapTupleHeaderGetXmin(row->t_data);
}

const char *
tl_stale_version(const List *record, TlFamily family, Oid holder)
{
	ListCell *cell;

	foreach (cell, record)
	{
		const TlRecordEntry *entry = lfirst(cell);

		if (entry->family == family && entry->holder == holder)
			return tl_version_is_current(family, entry->version) ? NULL : entry->version;
	}
	return OidIsValid(holder) ? tl_stale_version(record, family, InvalidOid) : "unknown";
}

static TlFamilySet
stale_families(const List *record, TlFamilySet families, Oid holder)
{
	for (int family = 0; family < TL_FAMILY_COUNT; family++)
		if ((families & TL_FAMILY_BIT(family)) && tl_stale_version(record, family, holder) == NULL)
			families &= ~TL_FAMILY_BIT(family);
	return families;
}

TlFamilySet
tl_outdated_families(const List *record, TlFamilySet families)
{
	TlFamilySet outdated = stale_families(record, families, InvalidOid);
	ListCell *cell;

	foreach (cell, record)
	{
		const TlRecordEntry *entry = lfirst(cell);

		if ((families & TL_FAMILY_BIT(entry->family)) &&
			!tl_version_is_current(entry->family, entry->version))
			outdated |= TL_FAMILY_BIT(entry->family);
	}
	return outdated;
}

List *
tl_stale_dependents(const List *record, TlFamilySet families)
{
	TlFamilySet outdated = tl_outdated_families(record, families);
	List *dependents = outdated != 0 ? tl_find_dependents(outdated) : NIL;
	List *stale = NIL;
	ListCell *cell;

	foreach (cell, dependents)
	{
		TlDependent *dependent = lfirst(cell);

		dependent->families = stale_families(record, dependent->families, dependent->holder);
		if (dependent->families != 0)
			stale = lappend(stale, dependent);
	}
	return stale;
}

List *
tl_lock_record(Oid function)
{
	LockDatabaseObject(ProcedureRelationId, function, 0, ExclusiveLock);
	return tl_read_record(function, NULL);
}

static void
append_entry(StringInfo body, TlFamily family, Oid holder, const char *version)
{
	appendStringInfo(body, "%s\n('%s', %u, '%s')", body->len == 0 ? "VALUES" : ",",
					 tl_family_name(family), holder, version);
}

static char *
renewed_body(const List *record, const List *stale)
{
	StringInfo body = makeStringInfo();
	ListCell *cell;

	for (int family = 0; family < TL_FAMILY_COUNT; family++)
	{
		List *holders = NIL;

		foreach (cell, stale)
			if (((TlDependent *) lfirst(cell))->families & TL_FAMILY_BIT(family))
				holders = list_append_unique_oid(holders, ((TlDependent *) lfirst(cell))->holder);
		append_entry(body, family, InvalidOid, tl_running_version(family));
		foreach (cell, holders)
			append_entry(body, family, lfirst_oid(cell),
						 tl_stale_version(record, family, lfirst_oid(cell)));
	}
	return body->data;
}

void
tl_renew_record(Oid function, const List *record, const List *stale)
{
	const char *body = renewed_body(record, stale);
	HeapTuple row = row_of(function, NULL);

	if (strcmp(body, body_of(row)) == 0)
		return;

	Relation catalog = table_open(ProcedureRelationId, RowExclusiveLock);
	int column = Anum_pg_proc_prosrc;
	Datum value = CStringGetTextDatum(body);
	bool is_null = false;

	row = heap_modify_tuple_by_cols(row, RelationGetDescr(catalog), 1, &column, &value, &is_null);
	CatalogTupleUpdate(catalog, &row->t_self, row);
	table_close(catalog, RowExclusiveLock);
	CommandCounterIncrement();
}

PG_FUNCTION_INFO_V1(tl_renew_record_sql);

/* Only the extension's scripts call this. A fresh install has no record, and nothing stale. */
Datum
tl_renew_record_sql(PG_FUNCTION_ARGS)
{
	Oid function = tl_record_function();
	const List *record = tl_lock_record(function);

	tl_renew_record(function, record,
					record != NIL ? tl_stale_dependents(record, TL_ALL_FAMILIES) : NIL);
	PG_RETURN_VOID();
}
