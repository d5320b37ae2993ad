/*
 * A lookup may be a view, or have row security policies, so its rows can depend on more than one
 * table. We examine its query once. If that reads only heap tables, the current role and settings
 * named by constants, a stamp (stamp.c) can vouch for the result. Anything else makes it opaque.
 *
 * What we found stays true until the catalog changes. As in PostgreSQL's plan cache, invalidation
 * callbacks tell us so, and taking the relations' locks makes sure that they have run.
 */
#include "postgres.h"

#include "access/relation.h"
#include "catalog/catalog.h"
#include "catalog/objectaccess.h"
#include "catalog/pg_am.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "base/host.h"
#include "pg/compat.h"
#include "pg/custom_scan.h"
#include "pg/lookup/dependencies.h"

static dlist_head watched = DLIST_STATIC_INIT(watched);
static object_access_hook_type next_object_access_hook;

/* InvalidOid stands for every relation. */
static void
relation_changed(Datum unused, Oid relation)
{
	dlist_iter iterator;

	(void) unused;
	dlist_foreach(iterator, &watched)
	{
		TlDependencies *dependencies = dlist_container(TlDependencies, link, iterator.cur);

		if (!OidIsValid(relation) || list_member_oid(dependencies->relations, relation))
			dependencies->is_valid = false;
	}
}

static void
catalog_changed(Datum unused, int cache, uint32 hash)
{
	(void) cache;
	(void) hash;
	relation_changed(unused, InvalidOid);
}

/* A table that is new in this transaction is truncated in place, with no invalidation. */
static void
object_accessed(ObjectAccessType access, Oid catalog, Oid object, int part, void *argument)
{
	if (next_object_access_hook != NULL)
		next_object_access_hook(access, catalog, object, part, argument);
	if (access == OAT_TRUNCATE)
		relation_changed(0, object);
}

static void
start_listening(void)
{
	static const int caches[] = {AUTHOID, AUTHMEMROLEMEM, DATABASEOID,     NAMESPACEOID,
								 PROCOID, ENUMOID,        CASTSOURCETARGET};
	static bool is_listening;

	if (is_listening)
		return;
	CacheRegisterRelcacheCallback(relation_changed, 0);
	for (size_t i = 0; i < lengthof(caches); i++)
		CacheRegisterSyscacheCallback(caches[i], catalog_changed, 0);
	next_object_access_hook = object_access_hook;
	object_access_hook = object_accessed;
	is_listening = true;
}

static void
stop_watching(void *dependencies)
{
	dlist_delete(&((TlDependencies *) dependencies)->link);
}

/* The setting that a call of current_setting() names by a constant, if the node is one. */
static const Const *
setting_read_by(const Node *node)
{
	const FuncExpr *call = (const FuncExpr *) node;

	if (!IsA(node, FuncExpr) ||
		(call->funcid != F_CURRENT_SETTING_TEXT && call->funcid != F_CURRENT_SETTING_TEXT_BOOL) ||
		!IsA(linitial(call->args), Const) || !IsA(llast(call->args), Const))
		return NULL;

	const Const *name = linitial(call->args);

	return name->constisnull ? NULL : name;
}

static bool
is_current_role(const Node *node)
{
	if (!IsA(node, SQLValueFunction))
		return false;

	SQLValueFunctionOp function = ((const SQLValueFunction *) node)->op;

	return function == SVFOP_CURRENT_ROLE || function == SVFOP_CURRENT_USER ||
		   function == SVFOP_USER;
}

/*
 * A copy without the parts that are not immutable but are watched in another way: the role,
 * settings and enum labels. Row security policies are mostly made of these.
 */
static Node *
without_watched_parts(Node *node, void *context)
{
	TlDependencies *dependencies = context;

	if (node == NULL)
		return NULL;
	if (IsA(node, Query))
		return (Node *) query_tree_mutator((Query *) node, without_watched_parts, dependencies, 0);
	if (IsA(node, TableSampleClause))
		dependencies->is_opaque = true;
	if (IsA(node, CoerceViaIO) && type_is_enum(exprType((Node *) ((CoerceViaIO *) node)->arg)) &&
		exprType(node) == TEXTOID)
		return without_watched_parts((Node *) ((CoerceViaIO *) node)->arg, dependencies);

	const Const *setting = setting_read_by(node);

	if (setting != NULL)
	{
		MemoryContext outer = MemoryContextSwitchTo(dependencies->arena);

		dependencies->settings =
			lappend(dependencies->settings, TextDatumGetCString(setting->constvalue));
		MemoryContextSwitchTo(outer);
	}
	if (setting != NULL || is_current_role(node))
		return (Node *) makeNullConst(exprType(node), -1, InvalidOid);
	return expression_tree_mutator(node, without_watched_parts, dependencies);
}

/* The snapshot and the locks tell of every change only for an ordinary heap table. */
static void
classify_relation(TlDependencies *dependencies, Oid oid)
{
	Relation relation = try_relation_open(oid, AccessShareLock);

	if (relation == NULL)
		return;
	if (relation->rd_rel->relkind != RELKIND_VIEW &&
		relation->rd_rel->relkind != RELKIND_PARTITIONED_TABLE)
	{
		MemoryContext outer = MemoryContextSwitchTo(dependencies->arena);

		if (relation->rd_rel->relam == HEAP_TABLE_AM_OID && !IsCatalogRelation(relation))
			dependencies->tables = list_append_unique_oid(dependencies->tables, oid);
		else
			dependencies->is_opaque = true;
		MemoryContextSwitchTo(outer);
	}
	relation_close(relation, NoLock);
}

void
tl_dependencies_watch(TlDependencies *dependencies, MemoryContext arena, Query *query,
					  const PlannedStmt *plan)
{
	MemoryContext outer = MemoryContextSwitchTo(arena);
	ListCell *cell;

	dependencies->arena = arena;
	dependencies->relations = list_copy(plan->relationOids);
	MemoryContextSwitchTo(outer);

	start_listening();
	dependencies->is_valid = true;
	dlist_push_head(&watched, &dependencies->link);
	tl_arena_adopt(arena, stop_watching, dependencies);

	if (contain_mutable_functions(without_watched_parts((Node *) query, dependencies)) ||
		tl_has_custom_scan(plan))
		dependencies->is_opaque = true;
	foreach (cell, dependencies->relations)
		classify_relation(dependencies, lfirst_oid(cell));
}

bool
tl_dependencies_lock(const TlDependencies *dependencies)
{
	ListCell *cell;

	foreach (cell, dependencies->relations)
		if (dependencies->is_valid)
			LockRelationOid(lfirst_oid(cell), AccessShareLock);
	return dependencies->is_valid;
}
