#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_attrdef.h"
#include "catalog/pg_constraint.h"
#include "funcapi.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/upgrade/callers.h"
#include "pg/upgrade/dependents.h"

static const char *const kind_names[] = {[TL_INDEX] = "index",
										 [TL_PARTITION_KEY] = "partition key",
										 [TL_GENERATED_COLUMN] = "generated column",
										 [TL_TABLE_CONSTRAINT] = "constraint",
										 [TL_DOMAIN_CONSTRAINT] = "constraint"};

/* A temporary table lives no longer than the library that filled it stays loaded. */
static bool
in_table(TlDependent *dependent, TlDependentKind kind, Oid table)
{
	HeapTuple row = SearchSysCacheCopy1(RELOID, ObjectIdGetDatum(table));
	Form_pg_class relation = row != NULL ? (Form_pg_class) GETSTRUCT(row) : NULL;

	dependent->kind = kind;
	dependent->holder = table;
	return relation != NULL && relation->relpersistence != RELPERSISTENCE_TEMP &&
		   (kind == TL_PARTITION_KEY || RELKIND_HAS_STORAGE(relation->relkind));
}

/* No query uses an invalid index, and only building it again can make it valid. */
static bool
classify_relation(TlDependent *dependent, Oid relation)
{
	if (get_rel_relkind(relation) == RELKIND_PARTITIONED_TABLE)
		return in_table(dependent, TL_PARTITION_KEY, relation);

	HeapTuple row = SearchSysCacheCopy1(INDEXRELID, ObjectIdGetDatum(relation));
	Form_pg_index index = row != NULL ? (Form_pg_index) GETSTRUCT(row) : NULL;

	return index != NULL && index->indisvalid && in_table(dependent, TL_INDEX, index->indrelid);
}

static bool
classify_default(TlDependent *dependent, Oid expression)
{
	ObjectAddress column = GetAttrDefaultColumnAddress(expression);
	HeapTuple row = SearchSysCacheCopyAttNum(column.objectId, (int16) column.objectSubId);

	dependent->address = column;
	return row != NULL &&
		   ((Form_pg_attribute) GETSTRUCT(row))->attgenerated == ATTRIBUTE_GENERATED_STORED &&
		   in_table(dependent, TL_GENERATED_COLUMN, column.objectId);
}

/* One that is NOT VALID promises nothing of stored rows. Other kinds than CHECK have an index. */
static bool
classify_constraint(TlDependent *dependent, Oid id)
{
	HeapTuple row = SearchSysCacheCopy1(CONSTROID, ObjectIdGetDatum(id));
	Form_pg_constraint constraint = row != NULL ? (Form_pg_constraint) GETSTRUCT(row) : NULL;

	if (constraint == NULL || constraint->contype != CONSTRAINT_CHECK || !constraint->convalidated)
		return false;
	dependent->kind = TL_DOMAIN_CONSTRAINT;
	dependent->holder = constraint->contypid;
	return OidIsValid(constraint->contypid) ||
		   in_table(dependent, TL_TABLE_CONSTRAINT, constraint->conrelid);
}

/* Fills in the kind and the holder. False if the object keeps no results. */
static bool
classify(TlDependent *dependent)
{
	switch (dependent->address.classId)
	{
		case RelationRelationId:
			return classify_relation(dependent, dependent->address.objectId);
		case AttrDefaultRelationId:
			return classify_default(dependent, dependent->address.objectId);
		case ConstraintRelationId:
			return classify_constraint(dependent, dependent->address.objectId);
		default:
			return false;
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
tl_find_dependents(TlFamilySet families)
{
	List *dependents = NIL;
	ListCell *cell;

	foreach (cell, tl_find_callers(families))
	{
		const TlCaller *caller = lfirst(cell);
		TlDependent *dependent = palloc(sizeof(*dependent));

		*dependent = (TlDependent){.address = caller->object,
								   .families = caller->families & TL_ALL_FAMILIES,
								   .is_certain = (caller->families & TL_CERTAIN_CALL) != 0};
		if (classify(dependent))
			dependents = lappend(dependents, dependent);
	}
	list_sort(dependents, compare_dependents);
	return dependents;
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
	foreach (cell, tl_find_dependents(TL_ALL_FAMILIES))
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
