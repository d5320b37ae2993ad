#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/dependency.h"
#include "catalog/pg_depend.h"
#include "commands/trigger.h"
#include "utils/builtins.h"
#include "utils/rel.h"

#include "pg/upgrade/catalog.h"
#include "pg/upgrade/from_1_0.h"
#include "pg/upgrade/record.h"

/* How 1.0 named all its rule files, and today's checksum of what it had in src/rules/base. */
#define RELEASED_RULES "1-5780b906"
#define RELEASED_BASE_RULES "356df80d"

/* The version that 1.0 would have given the family. Only three still have the results of 1.0. */
static const char *
version_of_family(const char *version, TlFamily family)
{
	char icu[16];
	char unicode[16];
	char cldr[16];
	char rules[16];

	/* CREATE EXTENSION runs the script of 1.0 with this library. */
	if (strcmp(version, tl_overall_version()) == 0)
		return tl_running_version(family);
	if (sscanf(version, "ICU %15[0-9.], Unicode %15[0-9.], CLDR %15[0-9.], rules %15[^,]", icu,
			   unicode, cldr, rules) != 4 ||
		strcmp(rules, RELEASED_RULES) != 0)
		return "unknown";
	switch (family)
	{
		case TL_FAMILY_TRANSLIT:
			return psprintf("ICU %s, Unicode %s, CLDR %s, rules 1-" RELEASED_BASE_RULES, icu,
							unicode, cldr);
		case TL_FAMILY_BASE_CHARS:
			return psprintf("Unicode %s, rules 1-" RELEASED_BASE_RULES, unicode);
		case TL_FAMILY_MATCHING:
			return psprintf("Unicode %s, rules 1-00000000", unicode);
		default:
			return "translit 1.0";
	}
}

/* The columns are generation, holder and version. The rows of the newest generation count. */
List *
tl_read_1_0_record(void)
{
	Relation table = tl_open_versions(RELKIND_RELATION, AccessShareLock);

	if (table == NULL)
		return NIL;

	/* A catalog's scan, because only that can take a new snapshot in a parallel query. */
	SysScanDesc scan = systable_beginscan(table, InvalidOid, false, NULL, 0, NULL);
	List *record = NIL;
	int32 newest = 0;

	for (HeapTuple row; (row = systable_getnext(scan)) != NULL;)
	{
		Datum values[3];
		bool is_null;

		for (int i = 0; i < (int) lengthof(values); i++)
			values[i] = heap_getattr(row, i + 1, RelationGetDescr(table), &is_null);
		if (DatumGetInt32(values[0]) < newest)
			continue;
		if (DatumGetInt32(values[0]) > newest)
			record = NIL;
		newest = DatumGetInt32(values[0]);
		for (int family = 0; family < TL_FAMILY_COUNT; family++)
			record = tl_add_to_record(record, family, DatumGetObjectId(values[1]),
									  version_of_family(TextDatumGetCString(values[2]), family));
	}
	systable_endscan(scan);
	table_close(table, AccessShareLock);
	return record;
}

/*
 * Locks out a refresh of 1.0. A user's view cannot be carried over: it knows the table by its OID,
 * and defining it again here would evaluate its constants as a superuser.
 */
static void
refuse_users_of_table(void)
{
	Relation table = tl_open_versions(RELKIND_RELATION, AccessExclusiveLock);
	ListCell *cell;

	if (table == NULL)
		return;
	foreach (cell, tl_users_of(RelationRelationId, RelationGetRelid(table)))
	{
		Form_pg_depend user = lfirst(cell);
		ObjectAddress address = {user->classid, user->objid, user->objsubid};

		if (user->deptype == DEPENDENCY_NORMAL)
			ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
					errmsg("%s depends on table translit_versions, which the update replaces",
						   getObjectDescription(&address, false)),
					errhint("Drop it, update, and create it again. The columns stay the same."));
	}
	table_close(table, NoLock);
}

PG_FUNCTION_INFO_V1(tl_migrate_record);

/* Only the update script calls this. */
Datum
tl_migrate_record(PG_FUNCTION_ARGS)
{
	refuse_users_of_table();

	const List *record = tl_read_1_0_record();

	tl_renew_record(tl_record_function(), record, tl_stale_dependents(record, TL_ALL_FAMILIES));
	PG_RETURN_VOID();
}

/* The catalog of 1.0 names these until the update. They leave its record as it is. */

PG_FUNCTION_INFO_V1(tl_guard_versions);

Datum
tl_guard_versions(PG_FUNCTION_ARGS)
{
	if (SessionReplicationRole != SESSION_REPLICATION_ROLE_REPLICA || !CALLED_AS_TRIGGER(fcinfo))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("only a refresh may change the recorded versions of translit"),
				errhint(TL_UPDATE_HINT));
	PG_RETURN_POINTER(NULL);
}

PG_FUNCTION_INFO_V1(tl_adopt_version);

Datum
tl_adopt_version(PG_FUNCTION_ARGS)
{
	PG_RETURN_VOID();
}
