#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/dependency.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_type.h"
#include "commands/trigger.h"
#include "executor/spi.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "pg/upgrade/catalog.h"
#include "pg/upgrade/from_1_0.h"
#include "pg/upgrade/record.h"

/* The rules in the version that 1.0 recorded, and the checksum that its src/rules/base has now. */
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

	/* This library has run the script of 1.0, for CREATE EXTENSION with an old VERSION. */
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

/* InvalidOid if there is none. */
static Oid
table_of_versions(void)
{
	return get_relname_relid("translit_versions", tl_extension_schema());
}

/* The columns are generation, holder and version. The rows of the newest generation count. */
List *
tl_read_1_0_record(void)
{
	Oid id = table_of_versions();
	Relation table =
		get_rel_relkind(id) == RELKIND_RELATION ? try_table_open(id, AccessShareLock) : NULL;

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

static bool
has_users(Oid catalog, Oid object)
{
	ListCell *cell;

	foreach (cell, tl_users_of(catalog, object))
		if (((Form_pg_depend) lfirst(cell))->deptype == DEPENDENCY_NORMAL)
			return true;
	return false;
}

/* The script of 1.1 drops the table. It gets an empty one to drop, and the user keeps the old. */
static void
leave_table_to_user(void)
{
	const char *schema = quote_identifier(get_namespace_name(tl_extension_schema()));
	const char *owner =
		tl_query_catalogs("SELECT extowner::regrole FROM pg_extension WHERE extname = 'translit'");

	SPI_connect();
	SPI_execute(psprintf("DROP TRIGGER guard ON %1$s.translit_versions;"
						 "ALTER EXTENSION translit DROP TABLE %1$s.translit_versions;"
						 "ALTER TABLE %1$s.translit_versions OWNER TO %2$s;"
						 "ALTER TABLE %1$s.translit_versions RENAME TO translit_versions_1_0;"
						 "CREATE TABLE %1$s.translit_versions ()",
						 schema, owner),
				false, 0);
	SPI_finish();
	ereport(WARNING, errmsg("table translit_versions is no longer part of extension \"translit\""),
			errdetail("It stays as translit_versions_1_0 because other objects depend on it, but "
					  "nothing keeps it up to date."),
			errhint("Make them read translit_record(), and drop it."));
}

PG_FUNCTION_INFO_V1(tl_migrate_record);

/* Only the script of 1.1 calls this. */
Datum
tl_migrate_record(PG_FUNCTION_ARGS)
{
	const List *record = tl_read_1_0_record();
	Oid table = table_of_versions();

	tl_renew_record(tl_record_function(), record, tl_stale_dependents(record, TL_ALL_FAMILIES));
	if (has_users(RelationRelationId, table) || has_users(TypeRelationId, get_rel_type_id(table)))
		leave_table_to_user();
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
