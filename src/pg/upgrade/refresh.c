/*
 * translit_refresh(): brings the caller's stale dependents to the running version.
 *
 * It first writes the running version into the record. That lets our functions run in this
 * transaction, and nobody else sees it unless all the rest succeeds. Then it goes through the stale
 * dependents kind by kind, each with the rights of its owner.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/xact.h"
#include "catalog/index.h"
#include "catalog/partition.h"
#include "catalog/pg_type.h"
#include "commands/trigger.h"
#include "executor/executor.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "tcop/utility.h"
#include "utils/acl.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

#include "pg/compat.h"
#include "pg/upgrade/catalog.h"
#include "pg/upgrade/columns.h"
#include "pg/upgrade/constraints.h"
#include "pg/upgrade/dependents.h"
#include "pg/upgrade/from_1_0.h"
#include "pg/upgrade/guard.h"
#include "pg/upgrade/owner.h"
#include "pg/upgrade/partitions.h"
#include "pg/upgrade/record.h"
#include "pg/upgrade/scan.h"

/* The stale dependents of one kind in one table or domain. They are refreshed together. */
typedef struct Task
{
	TlDependentKind kind;
	Oid holder; /* for partition keys, the root of the partitioned table */
	Oid owner;
	List *dependents;
} Task;

/* InvalidOid if the holder is gone. */
static Oid
owner_of(const Task *task)
{
	if (task->kind == TL_DOMAIN_CONSTRAINT)
		return GetSysCacheOid1(TYPEOID, Anum_pg_type_typowner, ObjectIdGetDatum(task->holder));
	return GetSysCacheOid1(RELOID, Anum_pg_class_relowner, ObjectIdGetDatum(task->holder));
}

static int
compare_tasks(const ListCell *a_cell, const ListCell *b_cell)
{
	const Task *a = lfirst(a_cell);
	const Task *b = lfirst(b_cell);

	if (a->kind != b->kind)
		return a->kind < b->kind ? -1 : 1;
	if (a->owner != b->owner)
		return a->owner < b->owner ? -1 : 1;
	return (a->holder > b->holder) - (a->holder < b->holder);
}

/* In the order of their kinds, and within a kind owner by owner. */
static List *
tasks_for(const List *stale)
{
	List *tasks = NIL;
	List *merged = NIL;
	ListCell *cell;

	foreach (cell, stale)
	{
		TlDependent *dependent = lfirst(cell);
		Task *task = palloc(sizeof(*task));

		*task = (Task){dependent->kind, dependent->holder, InvalidOid, list_make1(dependent)};
		if (task->kind == TL_PARTITION_KEY && get_rel_relispartition(task->holder))
			task->holder = llast_oid(get_partition_ancestors(task->holder));
		task->owner = owner_of(task);
		if (OidIsValid(task->owner))
			tasks = lappend(tasks, task);
	}
	list_sort(tasks, compare_tasks);
	foreach (cell, tasks)
	{
		Task *task = lfirst(cell);
		Task *last = merged != NIL ? llast(merged) : NULL;

		if (last != NULL && last->kind == task->kind && last->holder == task->holder)
			last->dependents = list_concat(last->dependents, task->dependents);
		else
			merged = lappend(merged, task);
	}
	return merged;
}

/* By OID, since the owner may have no right to the schema. */
static void
rebuild_index(Relation table, Oid index)
{
	HeapTuple row = SearchSysCacheCopy1(INDEXRELID, ObjectIdGetDatum(index));
	Form_pg_index form = row != NULL ? (Form_pg_index) GETSTRUCT(row) : NULL;

	if (form == NULL)
		return;
	if ((form->indisunique || form->indisexclusion) && !tl_holds_its_rows(table))
		ereport(
			ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("index \"%s\" cannot be checked for rows that now collide", get_rel_name(index)),
			errdetail(
				"Another extension keeps rows of table \"%s\" where the index does not cover them.",
				RelationGetRelationName(table)),
			errhint("Drop the index, refresh, and create it again."));
	TL_REINDEX(index, table->rd_rel->relpersistence, &(ReindexParams){0});
	CommandCounterIncrement();
}

static void
refresh_dependents(const Task *task, Relation table)
{
	ListCell *cell;

	if (task->kind == TL_PARTITION_KEY)
		tl_recheck_partitions(table, task->dependents);
	else if (task->kind == TL_GENERATED_COLUMN)
		tl_regenerate_columns(table, task->dependents);
	else
		foreach (cell, task->dependents)
		{
			Oid object = ((const TlDependent *) lfirst(cell))->address.objectId;

			if (task->kind == TL_INDEX)
				rebuild_index(table, object);
			else
				tl_recheck_constraint(object);
		}
}

static void
name_task(void *description)
{
	errcontext("refreshing %s", (const char *) description);
}

static void
run_task(const Task *task)
{
	char *description = tl_dependent_description(linitial(task->dependents));
	ErrorContextCallback context = {error_context_stack, name_task, description};
	Relation table = NULL;

	if (task->kind != TL_DOMAIN_CONSTRAINT &&
		(table = try_table_open(task->holder, TL_EXCLUDES_WRITERS)) == NULL)
		return;
	/* Only the lock holds the owner still, and one owner's triggers must not run as another. */
	if (owner_of(task) != task->owner)
		ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
				errmsg("%s changed its owner during the refresh", description),
				errhint("Refresh again."));
	error_context_stack = &context;
	SPI_connect(); /* its memory is freed with it */
	refresh_dependents(task, table);
	SPI_finish();
	error_context_stack = context.previous;
	if (table != NULL)
		table_close(table, NoLock);
}

/* Keys are checked and AFTER triggers fire at the end, when a key's two sides have both changed. */
static void
run_as_one_statement(Oid owner, const List *tasks)
{
	TlCallerState caller = tl_act_as_owner(owner);
	EState *executor = CreateExecutorState();
	ListCell *cell;

	AfterTriggerBeginQuery();
	foreach (cell, tasks)
		run_task(lfirst(cell));
	AfterTriggerEndQuery(executor);
	ExecCloseResultRelations(executor);
	ExecResetTupleTable(executor->es_tupleTable, false);
	FreeExecutorState(executor);
	tl_act_as_caller(caller);
}

/*
 * Undoes SET CONSTRAINTS ALL IMMEDIATE, by deferring each constraint that is INITIALLY DEFERRED.
 * The caller's own SET CONSTRAINTS is lost, since PostgreSQL has no way to read it.
 */
static void
resume_deferral(void)
{
	const char *command = tl_query_catalogs(
		"SELECT 'SET CONSTRAINTS ' || string_agg(name, ', ') || ' DEFERRED' FROM ("
		"   SELECT format('%s.%I', connamespace::regnamespace, conname) FROM pg_constraint"
		"   WHERE has_schema_privilege(connamespace, 'USAGE')"
		"   AND NOT pg_is_other_temp_schema(connamespace)"
		"   GROUP BY connamespace, conname HAVING bool_and(condeferred)) AS deferred (name)");

	SPI_connect();
	if (command != NULL)
		SPI_execute(command, false, 0);
	SPI_finish();
}

static void
run_all(const List *tasks)
{
	List *group = NIL;
	bool has_ended_deferral = false;

	for (int i = 0; i < list_length(tasks); i++)
	{
		Task *task = list_nth(tasks, i);
		const Task *next = i + 1 < list_length(tasks) ? list_nth(tasks, i + 1) : NULL;

		group = lappend(group, task);
		if (next != NULL && next->kind == task->kind && next->owner == task->owner)
			continue;
		/* Deferred to the commit, another role's trigger would run with the caller's rights. */
		if (task->kind == TL_GENERATED_COLUMN && task->owner != GetUserId())
		{
			AfterTriggerSetState(makeNode(ConstraintsSetStmt)); /* SET CONSTRAINTS ALL IMMEDIATE */
			has_ended_deferral = true;
		}
		run_as_one_statement(task->owner, group);
		group = NIL;
	}
	if (has_ended_deferral)
		resume_deferral();
}

/* Adds a way out to an error that has none, such as a duplicate in a unique index. */
static void
run_or_advise(const List *tasks)
{
	MemoryContext context = CurrentMemoryContext;

	PG_TRY();
	{
		run_all(tasks);
	}
	PG_CATCH();
	{
		MemoryContextSwitchTo(context);

		ErrorData *error = CopyErrorData();

		FlushErrorState();
		if (error->hint == NULL &&
			ERRCODE_TO_CATEGORY(error->sqlerrcode) != ERRCODE_OPERATOR_INTERVENTION)
			error->hint =
				"Mend the cause and refresh again. Or drop the object, refresh, mend the rows, and create the object again.";
		ReThrowError(error);
	}
	PG_END_TRY();
}

static void
report_left_over(int level, const List *left, Oid first_owner)
{
	const char *owner = GetUserNameFromId(first_owner, true);

	ereport(level, errcode(level == ERROR ? ERRCODE_INSUFFICIENT_PRIVILEGE : ERRCODE_WARNING),
			errmsg_plural("%d object of another role still needs a refresh",
						  "%d objects of other roles still need a refresh", list_length(left),
						  list_length(left)),
			errhint("Role \"%s\" must CALL translit_refresh() for %s.", owner != NULL ? owner : "",
					tl_dependent_description(linitial(left))));
}

PG_FUNCTION_INFO_V1(tl_translit_refresh);

Datum
tl_translit_refresh(PG_FUNCTION_ARGS)
{
	Oid function = tl_record_function();

	PreventCommandIfReadOnly("translit_refresh()");
	if (!OidIsValid(function))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("extension \"translit\" is older than its library"),
				errhint(TL_UPDATE_HINT));

	/* One refresh at a time, for each carries over what the one before has left. */
	const List *record = tl_lock_record(function);
	List *own = NIL;
	List *left = NIL; /* the dependents of other roles */
	Oid next_owner = InvalidOid;
	ListCell *cell;

	/* Once this transaction has written the record, the guard no longer looks at its snapshot. */
	if (IsolationUsesXactSnapshot() &&
		!tl_snapshot_sees(GetTransactionSnapshot(), tl_record_writer(function)))
		ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
				errmsg("this transaction's snapshot is older than another refresh"),
				errhint("Run the transaction again."));
	foreach (cell, tasks_for(tl_stale_dependents(record, TL_ALL_FAMILIES)))
	{
		Task *task = lfirst(cell);

		if (has_privs_of_role(GetUserId(), task->owner))
		{
			own = lappend(own, task);
			continue;
		}
		if (left == NIL)
			next_owner = task->owner;
		left = list_concat(left, task->dependents);
	}
	if (left != NIL && own == NIL)
		report_left_over(ERROR, left, next_owner);

	tl_renew_record(function, record, NIL);
	run_or_advise(own);
	tl_renew_record(function, record, left);
	if (left != NIL)
		report_left_over(WARNING, left, next_owner);
	PG_RETURN_VOID();
}

PG_FUNCTION_INFO_V1(tl_translit_refresh_1_1);

/* Its name in the script of 1.1. */
Datum
tl_translit_refresh_1_1(PG_FUNCTION_ARGS)
{
	return tl_translit_refresh(fcinfo);
}
