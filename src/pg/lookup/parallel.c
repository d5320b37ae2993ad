/*
 * Lets replace_list() run in parallel workers where they can read its lookup.
 *
 * It is PARALLEL RESTRICTED because they cannot read a temporary or foreign table. For a constant
 * lookup this support function asks the planner, and substitutes a twin that is PARALLEL SAFE.
 */
#include "postgres.h"

#include "access/relation.h"
#include "catalog/pg_proc.h"
#include "miscadmin.h"
#include "nodes/pathnodes.h"
#include "nodes/supportnodes.h"
#include "optimizer/clauses.h"
#include "tcop/tcopprot.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/relation.h"
#include "pg/upgrade/planner.h"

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

/* A plan that starts workers of its own is never marked parallel safe, so we discourage those. */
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

/* The planner checks the privileges on a view, so ask only for what the role may read. */
static char *
trial_query(Relation lookup)
{
	Oid id = RelationGetRelid(lookup);
	bool may_read_all = pg_class_aclcheck(id, GetUserId(), ACL_SELECT) == ACLCHECK_OK;
	StringInfoData columns;

	initStringInfo(&columns);
	for (int i = 0; i < RelationGetNumberOfAttributes(lookup); i++)
	{
		Form_pg_attribute column = TupleDescAttr(RelationGetDescr(lookup), i);

		if (!column->attisdropped &&
			(may_read_all ||
			 pg_attribute_aclcheck(id, column->attnum, GetUserId(), ACL_SELECT) == ACLCHECK_OK))
			appendStringInfo(&columns, "%s%s", columns.len > 0 ? ", " : "",
							 quote_identifier(NameStr(column->attname)));
	}
	return psprintf("SELECT %s FROM %s", columns.data, tl_relation_sql_name(lookup));
}

/* Judges views, policies and children too, and makes the outer plan depend on them. */
static bool
workers_can_read(PlannerGlobal *outer, Oid relation)
{
	Relation lookup = tl_relation_open(relation, AccessShareLock);
	const char *sql = trial_query(lookup);

	relation_close(lookup, NoLock);

	Query *query = linitial(
		pg_analyze_and_rewrite_fixedparams(linitial(pg_parse_query(sql)), sql, NULL, 0, NULL));

	/* Not even the leader may run a parallel unsafe function while there are workers. */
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

	tl_check_planned_call((const Node *) request);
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
