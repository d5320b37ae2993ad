/*
 * Stands in for an extension that keeps a table's rows elsewhere. Once it is loaded, every plan for
 * the table "shell" is a plan for the table "storage". Like TimescaleDB, it leaves ONLY alone. The
 * table "opaque" gets a custom scan, which can be planned but not run.
 */
#include "postgres.h"

#include "catalog/namespace.h"
#include "fmgr.h"
#include "optimizer/planner.h"
#include "parser/parse_relation.h"
#include "storage/lmgr.h"

PG_MODULE_MAGIC;

PGDLLEXPORT void _PG_init(void);

static PlannedStmt *
plan_elsewhere(Query *query, const char *text, int options, ParamListInfo parameters)
{
	RangeTblEntry *table = query->rtable != NIL ? linitial(query->rtable) : NULL;

	if (table != NULL && table->inh && table->relid == RelnameGetRelid("shell"))
	{
		Oid storage = RelnameGetRelid("storage");

		LockRelationOid(storage, table->rellockmode);
#if PG_VERSION_NUM >= 160000
		getRTEPermissionInfo(query->rteperminfos, table)->relid = storage;
#endif
		table->relid = storage;
	}

	bool is_opaque = table != NULL && table->rtekind == RTE_RELATION &&
					 table->relid == RelnameGetRelid("opaque");
	PlannedStmt *plan = standard_planner(query, text, options, parameters);

	if (is_opaque)
		plan->planTree = (Plan *) makeNode(CustomScan);
	return plan;
}

void
_PG_init(void)
{
	planner_hook = plan_elsewhere;
}
