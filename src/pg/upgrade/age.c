#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/xact.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_type.h"
#include "storage/lmgr.h"
#include "utils/fmgroids.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

#include "pg/upgrade/age.h"
#include "pg/upgrade/catalog.h"

/* Whether a row with those keys is committed. What this transaction did to it is left out. */
static bool
has_committed_row(Oid id, Oid index, int key_count, ScanKey keys)
{
	Relation table = table_open(id, AccessShareLock);
	Snapshot snapshot = RegisterSnapshot(GetCatalogSnapshot(id));

	snapshot->curcid = FirstCommandId;

	SysScanDesc scan =
		systable_beginscan(table, index, OidIsValid(index), snapshot, key_count, keys);
	bool is_found = systable_getnext(scan) != NULL;

	systable_endscan(scan);
	UnregisterSnapshot(snapshot);
	table_close(table, AccessShareLock);
	return is_found;
}

bool
tl_dependent_is_new(const TlDependent *dependent)
{
	ObjectAddress object = dependent->address;
	bool is_column = object.objectSubId != 0;
	ScanKeyData keys[2];

	ScanKeyInit(&keys[0],
				is_column ? Anum_pg_attribute_attrelid : get_object_attnum_oid(object.classId),
				BTEqualStrategyNumber, F_OIDEQ, ObjectIdGetDatum(object.objectId));
	ScanKeyInit(&keys[1], Anum_pg_attribute_attnum, BTEqualStrategyNumber, F_INT2EQ,
				Int16GetDatum((int16) object.objectSubId));
	if (is_column)
		return !has_committed_row(AttributeRelationId, AttributeRelidNumIndexId, 2, keys);
	return !has_committed_row(object.classId, get_object_oid_index(object.classId), 1, keys);
}

/* If this transaction has altered the table, a rewrite may have made old rows look new. */
static bool
relation_may_have_rows(Oid id)
{
	HeapTuple row = SearchSysCacheCopy1(RELOID, ObjectIdGetDatum(id));

	if (row == NULL || !RELKIND_HAS_TABLE_AM(((Form_pg_class) GETSTRUCT(row))->relkind))
		return false;
	return TransactionIdIsCurrentTransactionId(HeapTupleHeaderGetXmin(row->t_data)) ||
		   !ConditionalLockRelationOid(id, AccessShareLock) ||
		   has_committed_row(id, InvalidOid, 0, NULL);
}

/* What depends on a table includes its partitions, and on a domain the tables that use it. */
static bool
may_have_rows(Oid catalog, Oid object)
{
	ListCell *cell;

	if (catalog == RelationRelationId && relation_may_have_rows(object))
		return true;
	foreach (cell, tl_users_of(catalog, object))
	{
		Form_pg_depend user = lfirst(cell);

		if ((user->classid == RelationRelationId || user->classid == TypeRelationId) &&
			user->objid != object && may_have_rows(user->classid, user->objid))
			return true;
	}
	return false;
}

bool
tl_dependent_is_empty(const TlDependent *dependent)
{
	return !may_have_rows(dependent->kind == TL_DOMAIN_CONSTRAINT ? TypeRelationId
																  : RelationRelationId,
						  dependent->holder);
}
