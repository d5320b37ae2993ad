#include "postgres.h"

#include "access/genam.h"
#include "access/heapam.h"
#include "access/xact.h"
#include "catalog/dependency.h"
#include "catalog/indexing.h"
#include "catalog/pg_proc.h"
#include "miscadmin.h"
#include "storage/lock.h"
#include "utils/builtins.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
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

Relation
tl_open_versions(char kind, LOCKMODE lock)
{
	Oid id = get_relname_relid("translit_versions", tl_extension_schema());

	return get_rel_relkind(id) == kind ? try_table_open(id, lock) : NULL;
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

static List *
renewed(const List *record, const List *stale)
{
	List *entries = NIL;
	ListCell *cell;

	for (int family = 0; family < TL_FAMILY_COUNT; family++)
	{
		List *holders = NIL;

		entries = tl_add_to_record(entries, family, InvalidOid, tl_running_version(family));
		foreach (cell, stale)
			if (((TlDependent *) lfirst(cell))->families & TL_FAMILY_BIT(family))
				holders = list_append_unique_oid(holders, ((TlDependent *) lfirst(cell))->holder);
		foreach (cell, holders)
			entries = tl_add_to_record(entries, family, lfirst_oid(cell),
									   tl_stale_version(record, family, lfirst_oid(cell)));
	}
	return entries;
}

/* Gives the view the rows that REFRESH MATERIALIZED VIEW would, without locking out its readers. */
static void
copy_to_view(const List *record)
{
	Relation view = tl_open_versions(RELKIND_MATVIEW, RowExclusiveLock);
	ListCell *cell;

	if (view == NULL)
		return;

	SysScanDesc scan = systable_beginscan(view, InvalidOid, false, NULL, 0, NULL);

	for (HeapTuple row; (row = systable_getnext(scan)) != NULL;)
		simple_heap_delete(view, &row->t_self);
	systable_endscan(scan);
	foreach (cell, record)
	{
		const TlRecordEntry *entry = lfirst(cell);
		const char *version = psprintf("%s: %s", tl_family_name(entry->family), entry->version);
		Datum values[] = {Int32GetDatum(1), ObjectIdGetDatum(entry->holder),
						  CStringGetTextDatum(version)};
		bool nulls[lengthof(values)] = {false};

		simple_heap_insert(view, heap_form_tuple(RelationGetDescr(view), values, nulls));
	}
	table_close(view, NoLock);
}

void
tl_renew_record(Oid function, const List *record, const List *stale)
{
	const List *entries = renewed(record, stale);
	HeapTuple row = row_of_function(function);
	StringInfo body = makeStringInfo();
	ListCell *cell;

	foreach (cell, entries)
	{
		const TlRecordEntry *entry = lfirst(cell);

		appendStringInfo(body, "%s\n('%s', %u, '%s')", body->len == 0 ? "VALUES" : ",",
						 tl_family_name(entry->family), entry->holder, entry->version);
	}
	if (strcmp(body->data, body_of(row)) == 0)
		return;

	Relation catalog = table_open(ProcedureRelationId, RowExclusiveLock);
	int column = Anum_pg_proc_prosrc;
	Datum value = CStringGetTextDatum(body->data);
	bool is_null = false;

	row = heap_modify_tuple_by_cols(row, RelationGetDescr(catalog), 1, &column, &value, &is_null);
	CatalogTupleUpdate(catalog, &row->t_self, row);
	table_close(catalog, RowExclusiveLock);
	copy_to_view(entries);
	CommandCounterIncrement();
}

PG_FUNCTION_INFO_V1(tl_renew_record_sql);

/* Only the extension's scripts call this. In a fresh install, nothing has been stored yet. */
Datum
tl_renew_record_sql(PG_FUNCTION_ARGS)
{
	Oid function = tl_record_function();

	tl_lock_record(function, true);

	const List *record = tl_read_record(function);

	tl_renew_record(function, record,
					record != NIL ? tl_stale_dependents(record, TL_ALL_FAMILIES) : NIL);
	PG_RETURN_VOID();
}
