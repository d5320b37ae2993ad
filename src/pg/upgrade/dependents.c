/* Follows pg_depend from the functions whose results can change to the objects that use them. */
#include "postgres.h"

#include "access/genam.h"
#include "access/table.h"
#include "catalog/dependency.h"
#include "catalog/index.h"
#include "catalog/pg_amproc.h"
#include "catalog/pg_attrdef.h"
#include "catalog/pg_constraint.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_language.h"
#include "catalog/pg_opclass.h"
#include "catalog/pg_operator.h"
#include "catalog/pg_opfamily.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_rewrite.h"
#include "commands/extension.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/hsearch.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/upgrade/dependents.h"

static const char *const kind_names[] = {[TL_INDEX] = "index",
										 [TL_PARTITION_KEY] = "partition key",
										 [TL_GENERATED_COLUMN] = "generated column",
										 [TL_TABLE_CONSTRAINT] = "constraint",
										 [TL_DOMAIN_CONSTRAINT] = "constraint"};

typedef struct Search
{
	HTAB *seen;    /* of ObjectAddress */
	List *reached; /* the same, in the order met */
	List *dependents;
} Search;

/* Notes an object that can lead to one of our results. */
static void
reach(Search *search, Oid catalog, Oid object)
{
	ObjectAddress address = {catalog, object, 0};
	bool is_seen;
	ObjectAddress *kept = hash_search(search->seen, &address, HASH_ENTER, &is_seen);

	if (!is_seen)
		search->reached = lappend(search->reached, kept);
}

/* Ours, and any whose body is not tracked. Other C functions are taken not to call ours. */
static bool
may_change_with_version(HeapTuple row, Oid extension)
{
	Form_pg_proc function = (Form_pg_proc) GETSTRUCT(row);

	if (function->prolang != ClanguageId)
		return function->prolang != INTERNALlanguageId &&
			   heap_attisnull(row, Anum_pg_proc_prosqlbody, NULL);
	if (function->pronargs == 2 && strcmp(NameStr(function->proname), "null_default") == 0)
		return false;
	return getExtensionOfObject(ProcedureRelationId, function->oid) == extension;
}

static void
reach_functions(Search *search)
{
	Oid extension = get_extension_oid("translit", false);
	Relation catalog = table_open(ProcedureRelationId, AccessShareLock);
	ScanKeyData key;

	ScanKeyInit(&key, Anum_pg_proc_oid, BTGreaterEqualStrategyNumber, F_OIDGE,
				ObjectIdGetDatum(FirstNormalObjectId));

	SysScanDesc scan = systable_beginscan(catalog, ProcedureOidIndexId, true, NULL, 1, &key);

	for (HeapTuple row; (row = systable_getnext(scan)) != NULL;)
		if (may_change_with_version(row, extension))
			reach(search, ProcedureRelationId, ((Form_pg_proc) GETSTRUCT(row))->oid);
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
}

static void
reach_users(Search *search, ObjectAddress used)
{
	Relation catalog = table_open(DependRelationId, AccessShareLock);
	ScanKeyData keys[2];

	ScanKeyInit(&keys[0], Anum_pg_depend_refclassid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(used.classId));
	ScanKeyInit(&keys[1], Anum_pg_depend_refobjid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(used.objectId));

	SysScanDesc scan = systable_beginscan(catalog, DependReferenceIndexId, true, NULL, 2, keys);

	for (HeapTuple row; (row = systable_getnext(scan)) != NULL;)
	{
		Form_pg_depend dependency = (Form_pg_depend) GETSTRUCT(row);

		reach(search, dependency->classid, dependency->objid);
	}
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
}

/* A column of the object's catalog row, or InvalidOid if that is gone. */
static Oid
oid_column(ObjectAddress object, AttrNumber column)
{
	Relation catalog = table_open(object.classId, AccessShareLock);
	HeapTuple row =
		get_catalog_object_by_oid(catalog, get_object_attnum_oid(object.classId), object.objectId);
	bool is_null;
	Datum value = row != NULL ? heap_getattr(row, column, RelationGetDescr(catalog), &is_null) : 0;

	table_close(catalog, AccessShareLock);
	return DatumGetObjectId(value);
}

/* A temporary table lives no longer than the library that filled it stays loaded. */
static bool
keeps_values(Oid table, TlDependentKind kind)
{
	HeapTuple row = SearchSysCacheCopy1(RELOID, ObjectIdGetDatum(table));

	if (row == NULL)
		return false;

	Form_pg_class relation = (Form_pg_class) GETSTRUCT(row);

	return relation->relpersistence != RELPERSISTENCE_TEMP &&
		   (kind == TL_PARTITION_KEY || RELKIND_HAS_STORAGE(relation->relkind));
}

static void
add_dependent(Search *search, TlDependentKind kind, ObjectAddress address, Oid holder)
{
	if (kind != TL_DOMAIN_CONSTRAINT && !keeps_values(holder, kind))
		return;

	TlDependent *dependent = palloc(sizeof(*dependent));

	*dependent = (TlDependent){kind, address, holder};
	search->dependents = lappend(search->dependents, dependent);
}

static void
visit_relation(Search *search, ObjectAddress relation)
{
	char kind = get_rel_relkind(relation.objectId);

	if (kind == RELKIND_INDEX)
		add_dependent(search, TL_INDEX, relation, IndexGetRelation(relation.objectId, true));
	else if (kind == RELKIND_PARTITIONED_TABLE)
		add_dependent(search, TL_PARTITION_KEY, relation, relation.objectId);
	else if (kind == RELKIND_VIEW)
		reach_users(search, relation);
}

static void
visit_default(Search *search, ObjectAddress expression)
{
	ObjectAddress column = GetAttrDefaultColumnAddress(expression.objectId);
	HeapTuple row = SearchSysCacheCopyAttNum(column.objectId, (int16) column.objectSubId);

	if (row != NULL &&
		((Form_pg_attribute) GETSTRUCT(row))->attgenerated == ATTRIBUTE_GENERATED_STORED)
		add_dependent(search, TL_GENERATED_COLUMN, column, column.objectId);
}

/* One that is NOT VALID promises nothing of stored rows. Other kinds than CHECK have an index. */
static void
visit_constraint(Search *search, ObjectAddress address)
{
	HeapTuple row = SearchSysCacheCopy1(CONSTROID, ObjectIdGetDatum(address.objectId));

	if (row == NULL)
		return;

	Form_pg_constraint constraint = (Form_pg_constraint) GETSTRUCT(row);

	if (constraint->contype != CONSTRAINT_CHECK || !constraint->convalidated)
		return;
	if (OidIsValid(constraint->contypid))
		add_dependent(search, TL_DOMAIN_CONSTRAINT, address, constraint->contypid);
	else
		add_dependent(search, TL_TABLE_CONSTRAINT, address, constraint->conrelid);
}

static void
visit(Search *search, ObjectAddress object)
{
	switch (object.classId)
	{
		case ProcedureRelationId:
		case OperatorRelationId:
		case OperatorFamilyRelationId:
		case OperatorClassRelationId:
			reach_users(search, object);
			break;
		case AccessMethodProcedureRelationId:
			reach(search, OperatorFamilyRelationId,
				  oid_column(object, Anum_pg_amproc_amprocfamily));
			break;
		case RewriteRelationId:
		{
			Oid relation = oid_column(object, Anum_pg_rewrite_ev_class);

			if (get_rel_relkind(relation) == RELKIND_VIEW)
				reach(search, RelationRelationId, relation);
			break;
		}
		case RelationRelationId:
			visit_relation(search, object);
			break;
		case AttrDefaultRelationId:
			visit_default(search, object);
			break;
		case ConstraintRelationId:
			visit_constraint(search, object);
			break;
		default:
			break;
	}
}

static int
compare_dependents(const ListCell *a_cell, const ListCell *b_cell)
{
	const TlDependent *a = lfirst(a_cell);
	const TlDependent *b = lfirst(b_cell);

	if (a->kind != b->kind)
		return a->kind < b->kind ? -1 : 1;
	if (a->address.objectId != b->address.objectId)
		return a->address.objectId < b->address.objectId ? -1 : 1;
	return a->address.objectSubId - b->address.objectSubId;
}

List *
tl_find_dependents(void)
{
	HASHCTL options = {.keysize = sizeof(ObjectAddress),
					   .entrysize = sizeof(ObjectAddress),
					   .hcxt = CurrentMemoryContext};
	Search search = {.seen = hash_create("translit dependents", 64, &options,
										 HASH_ELEM | HASH_BLOBS | HASH_CONTEXT)};

	reach_functions(&search);
	for (int i = 0; i < list_length(search.reached); i++)
	{
		visit(&search, *(ObjectAddress *) list_nth(search.reached, i));
		CHECK_FOR_INTERRUPTS();
	}
	hash_destroy(search.seen);
	list_sort(search.dependents, compare_dependents);
	return search.dependents;
}

static const char *
identity_of(const TlDependent *dependent)
{
	const char *identity = getObjectIdentity(&dependent->address, true);

	return identity != NULL ? identity : "(dropped)";
}

char *
tl_dependent_description(const TlDependent *dependent)
{
	return psprintf("%s %s%s", kind_names[dependent->kind],
					dependent->kind == TL_PARTITION_KEY ? "of " : "", identity_of(dependent));
}

PG_FUNCTION_INFO_V1(tl_translit_dependents);

Datum
tl_translit_dependents(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	ListCell *cell;

	InitMaterializedSRF(fcinfo, 0);
	foreach (cell, tl_find_dependents())
	{
		const TlDependent *dependent = lfirst(cell);
		Datum values[] = {CStringGetTextDatum(kind_names[dependent->kind]),
						  CStringGetTextDatum(identity_of(dependent)),
						  ObjectIdGetDatum(dependent->holder)};
		bool nulls[] = {false, false, dependent->kind == TL_DOMAIN_CONSTRAINT};

		tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
	}
	return (Datum) 0;
}
