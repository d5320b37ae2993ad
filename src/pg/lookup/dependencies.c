#include "postgres.h"

#include "access/relation.h"
#include "catalog/catalog.h"
#include "catalog/objectaccess.h"
#include "catalog/pg_am.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/plancache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/compat.h"
#include "pg/lookup/dependencies.h"

static dlist_head sources = DLIST_STATIC_INIT(sources);
static object_access_hook_type next_object_access_hook;

/* InvalidOid stands for every relation. */
static void
relation_changed(Datum unused, Oid relation)
{
	dlist_iter iterator;

	(void) unused;
	dlist_foreach(iterator, &sources)
	{
		TlSource *source = dlist_container(TlSource, link, iterator.cur);

		if (!OidIsValid(relation) || list_member_oid(source->relations, relation))
			source->is_valid = false;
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
stop_watching(void *source)
{
	dlist_delete(&((TlSource *) source)->link);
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
	TlSource *source = context;

	if (node == NULL)
		return NULL;
	if (IsA(node, Query))
		return (Node *) query_tree_mutator((Query *) node, without_watched_parts, source, 0);
	if (IsA(node, TableSampleClause))
		source->is_opaque = true;
	if (IsA(node, CoerceViaIO) && type_is_enum(exprType((Node *) ((CoerceViaIO *) node)->arg)) &&
		exprType(node) == TEXTOID)
		return without_watched_parts((Node *) ((CoerceViaIO *) node)->arg, source);

	const Const *setting = setting_read_by(node);

	if (setting != NULL)
	{
		MemoryContext outer = MemoryContextSwitchTo(source->shared.arena);

		source->settings = lappend(source->settings, TextDatumGetCString(setting->constvalue));
		MemoryContextSwitchTo(outer);
	}
	if (setting != NULL || is_current_role(node))
		return (Node *) makeNullConst(exprType(node), -1, InvalidOid);
	return expression_tree_mutator(node, without_watched_parts, source);
}

/* Only an ordinary heap shows its changes in the ways that replace_stamp.c looks for. */
static void
classify_relation(TlSource *source, Oid oid)
{
	Relation relation = try_relation_open(oid, AccessShareLock);

	if (relation == NULL)
		return;
	if (relation->rd_rel->relkind != RELKIND_VIEW &&
		relation->rd_rel->relkind != RELKIND_PARTITIONED_TABLE)
	{
		MemoryContext outer = MemoryContextSwitchTo(source->shared.arena);

		if (relation->rd_rel->relam == HEAP_TABLE_AM_OID && !IsCatalogRelation(relation))
			source->tables = list_append_unique_oid(source->tables, oid);
		else
			source->is_opaque = true;
		MemoryContextSwitchTo(outer);
	}
	relation_close(relation, NoLock);
}

void
tl_source_watch(TlSource *source)
{
	ListCell *cell;

	start_listening();
	source->is_valid = true;
	dlist_push_head(&sources, &source->link);
	tl_arena_adopt(source->shared.arena, stop_watching, source);

	/* The cached plan keeps this plan alive until it is next used. */
	CachedPlan *plan = SPI_plan_get_cached_plan(source->all_rows);
	const PlannedStmt *statement = linitial_node(PlannedStmt, plan->stmt_list);
	const CachedPlanSource *query = linitial(SPI_plan_get_plan_sources(source->all_rows));

	ReleaseCachedPlan(plan, CurrentResourceOwner);

	MemoryContext outer = MemoryContextSwitchTo(source->shared.arena);

	source->relations = list_copy(statement->relationOids);
	MemoryContextSwitchTo(outer);
	source->estimated_rows = statement->planTree->plan_rows;
	if (contain_mutable_functions(without_watched_parts(linitial(query->query_list), source)))
		source->is_opaque = true;
	foreach (cell, source->relations)
		classify_relation(source, lfirst_oid(cell));
}
