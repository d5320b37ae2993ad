#include "postgres.h"

#include "access/genam.h"
#include "access/table.h"
#include "catalog/objectaddress.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_extension.h"
#include "commands/extension.h"
#include "executor/spi.h"
#include "utils/fmgroids.h"
#include "utils/guc.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "pg/upgrade/catalog.h"

List *
tl_users_of(Oid object_catalog, Oid object)
{
	Relation catalog = table_open(DependRelationId, AccessShareLock);
	ScanKeyData keys[2];
	List *users = NIL;

	ScanKeyInit(&keys[0], Anum_pg_depend_refclassid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(object_catalog));
	ScanKeyInit(&keys[1], Anum_pg_depend_refobjid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(object));

	SysScanDesc scan = systable_beginscan(catalog, DependReferenceIndexId, true, NULL, 2, keys);

	for (HeapTuple row; (row = systable_getnext(scan)) != NULL;)
		users = lappend(users, GETSTRUCT(heap_copytuple(row)));
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return users;
}

Datum
tl_column_of(Oid object_catalog, Oid object, AttrNumber column)
{
	Relation catalog = table_open(object_catalog, AccessShareLock);
	HeapTuple row =
		get_catalog_object_by_oid(catalog, get_object_attnum_oid(object_catalog), object);
	bool is_null;
	Datum value = row != NULL ? heap_getattr(row, column, RelationGetDescr(catalog), &is_null) : 0;

	table_close(catalog, AccessShareLock);
	return value;
}

Oid
tl_extension_schema(void)
{
	return DatumGetObjectId(tl_column_of(ExtensionRelationId, get_extension_oid("translit", true),
										 Anum_pg_extension_extnamespace));
}

void
tl_set_search_path(const char *path)
{
	set_config_option("search_path", path, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0,
					  false);
}

char *
tl_query_catalogs(const char *query)
{
	MemoryContext context = CurrentMemoryContext;
	int settings = NewGUCNestLevel();

	tl_set_search_path("pg_catalog, pg_temp");
	SPI_connect();
	SPI_execute_snapshot(SPI_prepare(query, 0, NULL), NULL, NULL, GetLatestSnapshot(),
						 InvalidSnapshot, true, false, 1);
	MemoryContextSwitchTo(context);

	char *value =
		SPI_processed > 0 ? SPI_getvalue(SPI_tuptable->vals[0], SPI_tuptable->tupdesc, 1) : NULL;

	SPI_finish();
	AtEOXact_GUC(false, settings);
	return value;
}
