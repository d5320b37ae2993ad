#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/xact.h"
#include "catalog/dependency.h"
#include "catalog/indexing.h"
#include "catalog/pg_extension.h"
#include "catalog/pg_proc.h"
#include "miscadmin.h"
#include "storage/lock.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/upgrade/dependents.h"
#include "pg/upgrade/record.h"

Oid
tl_extension_schema(void)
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
	return schema;
}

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

static HeapTuple
row_of_function(Oid function)
{
	HeapTuple row = SearchSysCacheCopy1(PROCOID, ObjectIdGetDatum(function));

	if (row == NULL)
		elog(ERROR, "cache lookup failed for function %u", function);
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
tl_read_record(Oid function)
{
	List *record = NIL;
	char *rest;

	for (const char *line = strtok_r(body_of(row_of_function(function)), "\n", &rest); line != NULL;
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

const char *
tl_stale_version(const List *record, TlFamily family, Oid holder)
{
	bool is_listed = false;
	ListCell *cell;

	foreach (cell, record)
	{
		const TlRecordEntry *entry = lfirst(cell);

		if (entry->family != family || entry->holder != holder)
			continue;
		if (strcmp(entry->version, tl_running_version(family)) != 0)
			return entry->version;
		is_listed = true;
	}
	if (is_listed)
		return NULL;
	return OidIsValid(holder) ? tl_stale_version(record, family, InvalidOid) : "unknown";
}

bool
tl_record_lists(const List *record, Oid holder)
{
	ListCell *cell;

	foreach (cell, record)
		if (((const TlRecordEntry *) lfirst(cell))->holder == holder)
			return true;
	return false;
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
			strcmp(entry->version, tl_running_version(entry->family)) != 0)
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

bool
tl_lock_record(Oid function, bool may_wait)
{
	LOCKTAG tag;

	SET_LOCKTAG_OBJECT(tag, MyDatabaseId, ProcedureRelationId, function, 0);
	if (LockAcquire(&tag, ExclusiveLock, false, !may_wait) == LOCKACQUIRE_NOT_AVAIL)
		return false;
	AcceptInvalidationMessages();
	return true;
}

static char *
renewed_body(const List *record, const List *stale)
{
	StringInfo body = makeStringInfo();
	ListCell *cell;

	for (int family = 0; family < TL_FAMILY_COUNT; family++)
	{
		List *holders = NIL;

		appendStringInfo(body, "%s\n('%s', 0, '%s')", family == 0 ? "VALUES" : ",",
						 tl_family_name(family), tl_running_version(family));
		foreach (cell, stale)
			if (((TlDependent *) lfirst(cell))->families & TL_FAMILY_BIT(family))
				holders = list_append_unique_oid(holders, ((TlDependent *) lfirst(cell))->holder);
		foreach (cell, holders)
			appendStringInfo(body, ",\n('%s', %u, '%s')", tl_family_name(family), lfirst_oid(cell),
							 tl_stale_version(record, family, lfirst_oid(cell)));
	}
	return body->data;
}

void
tl_renew_record(Oid function, const List *record, const List *stale)
{
	const char *body = renewed_body(record, stale);
	HeapTuple row = row_of_function(function);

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
