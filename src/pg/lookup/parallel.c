/*
 * Lets replace_list() run in parallel workers where they can read its lookup.
 *
 * It is PARALLEL RESTRICTED because they cannot read a temporary or foreign table. For a constant
 * lookup this support function asks the planner, and substitutes a twin that is PARALLEL SAFE.
 */
#include "postgres.h"

#include "access/relation.h"
#include "catalog/pg_proc.h"
#include "nodes/pathnodes.h"
#include "nodes/supportnodes.h"
#include "optimizer/clauses.h"
#include "tcop/tcopprot.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "pg/relation.h"

static bool
may_call(Oid function)
{
	return DatumGetBool(DirectFunctionCall2(has_function_privilege_id, ObjectIdGetDatum(function),
											CStringGetTextDatum("EXECUTE")));
}

/* InvalidOid unless the role may call both, for the executor will check only the twin. */
static Oid
parallel_twin(Oid function)
{
	Oid *types;
	int count;

	get_func_signature(function, &types, &count);

	Oid twin =
		GetSysCacheOid3(PROCNAMEARGSNSP, Anum_pg_proc_oid, CStringGetDatum("replace_list_parallel"),
						PointerGetDatum(buildoidvector(types, count)),
						ObjectIdGetDatum(get_func_namespace(function)));

	return OidIsValid(twin) && may_call(function) && may_call(twin) ? twin : InvalidOid;
}

/* A plan that says whether it is safe in a worker, which one with its own workers never is. */
static const PlannedStmt *
plan_serially(Query *query, const char *sql)
{
	int level = NewGUCNestLevel();

	set_config_option("parallel_setup_cost", "1e30", PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE,
					  true, 0, false);

	const PlannedStmt *statement = pg_plan_query(query, sql, CURSOR_OPT_PARALLEL_OK, NULL);

	AtEOXact_GUC(true, level);
	return statement;
}

/* Judges views, policies and children too, and makes the outer plan depend on them. */
static bool
workers_can_read(PlannerGlobal *outer, Oid relation)
{
	Relation lookup = tl_relation_open(relation, AccessShareLock);
	const char *sql = psprintf("TABLE %s", tl_relation_sql_name(lookup));

	relation_close(lookup, NoLock);

	Query *query = linitial(
		pg_analyze_and_rewrite_fixedparams(linitial(pg_parse_query(sql)), sql, NULL, 0, NULL));

	/* What is unsafe in a parallel query is so in its leader as well. */
	if (max_parallel_hazard(query) == PROPARALLEL_UNSAFE)
		outer->parallelModeOK = false;

	const PlannedStmt *statement = plan_serially(query, sql);
	const Plan *plan = statement->planTree;

	outer->relationOids = list_concat(outer->relationOids, statement->relationOids);
	outer->invalItems = list_concat(outer->invalItems, statement->invalItems);
	outer->dependsOnRole = true;

	/* debug_parallel_query puts a Gather on top of a safe plan. */
	return plan->parallel_safe || (IsA(plan, Gather) && ((const Gather *) plan)->single_copy);
}

/* A bare expression is left alone: PL/pgSQL gives up its fast path for a plan tied to a role. */
static bool
may_be_parallel(const PlannerInfo *root)
{
	if (root == NULL || root->glob == NULL || !root->glob->parallelModeOK)
		return false;
	return root->parent_root != NULL || list_length(root->parse->rtable) != 1 ||
		   linitial_node(RangeTblEntry, root->parse->rtable)->rtekind != RTE_RESULT;
}

PG_FUNCTION_INFO_V1(tl_replace_list_support);

Datum
tl_replace_list_support(PG_FUNCTION_ARGS)
{
	const SupportRequestSimplify *request = (SupportRequestSimplify *) PG_GETARG_POINTER(0);

	if (!IsA(request, SupportRequestSimplify) || !may_be_parallel(request->root))
		PG_RETURN_POINTER(NULL);

	const Const *lookup = lsecond(request->fcall->args);

	if (!IsA(lookup, Const) || lookup->constisnull)
		PG_RETURN_POINTER(NULL);

	bool is_safe = workers_can_read(request->root->glob, DatumGetObjectId(lookup->constvalue));
	FuncExpr *call = copyObject(request->fcall);

	call->funcid = is_safe ? parallel_twin(call->funcid) : InvalidOid;
	PG_RETURN_POINTER(OidIsValid(call->funcid) ? call : NULL);
}
