/* translit_refresh(): brings the caller's stale dependents to the running version. */
#include "postgres.h"

#include "access/table.h"
#include "access/xact.h"
#include "catalog/index.h"
#include "catalog/partition.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_type.h"
#include "commands/trigger.h"
#include "executor/executor.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "tcop/utility.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/compat.h"
#include "pg/relation.h"
#include "pg/upgrade/catalog.h"
#include "pg/upgrade/dependents.h"
#include "pg/upgrade/from_1_0.h"
#include "pg/upgrade/hazards.h"
#include "pg/upgrade/record.h"
#include "pg/upgrade/rows.h"

#define EXCLUDES_WRITERS ShareRowExclusiveLock

static Oid
root_of(Oid table)
{
	return get_rel_relispartition(table) ? llast_oid(get_partition_ancestors(table)) : table;
}

/* Rows move through the root, so a partition key counts as the root's. InvalidOid if it is gone. */
static Oid
owner_of(const TlDependent *dependent)
{
	Oid holder =
		dependent->kind == TL_PARTITION_KEY ? root_of(dependent->holder) : dependent->holder;

	if (dependent->kind == TL_DOMAIN_CONSTRAINT)
		return GetSysCacheOid1(TYPEOID, Anum_pg_type_typowner, ObjectIdGetDatum(holder));
	return GetSysCacheOid1(RELOID, Anum_pg_class_relowner, ObjectIdGetDatum(holder));
}

static List *
stale_columns(Relation table, const List *stale)
{
	List *columns = NIL;
	ListCell *cell;

	foreach (cell, stale)
	{
		const TlDependent *dependent = lfirst(cell);
		int column = dependent->address.objectSubId;

		if (dependent->kind == TL_GENERATED_COLUMN &&
			dependent->holder == RelationGetRelid(table) &&
			TupleDescAttr(RelationGetDescr(table), column - 1)->attgenerated)
			columns = lappend_int(columns, column);
	}
	return columns;
}

/* By OID, since the owner may have no right to the schema. */
static void
rebuild_index(Oid index)
{
	if (get_rel_name(index) != NULL)
		TL_REINDEX(index, get_rel_persistence(index), &(ReindexParams){0});
	CommandCounterIncrement();
}

/* PostgreSQL does not hold a foreign partition to its bounds, and cannot move rows out of one. */
static void
settle_partitions(Oid table, const List *stale)
{
	Relation root = tl_relation_open(root_of(table), EXCLUDES_WRITERS);
	ListCell *cell;

	foreach (cell, find_all_inheritors(table, EXCLUDES_WRITERS, NULL))
	{
		Relation partition = table_open(lfirst_oid(cell), NoLock);

		if (partition->rd_rel->relkind == RELKIND_RELATION)
			tl_move_misplaced_rows(partition, root, stale_columns(partition, stale));
		table_close(partition, NoLock);
	}
	table_close(root, NoLock);
}

/* A table's columns change together, at the first one's turn: a constraint may compare two. */
static void
refresh_in_table(const TlDependent *dependent, const List *stale)
{
	Relation table = try_table_open(dependent->holder, EXCLUDES_WRITERS);
	const char *constraint;

	if (table == NULL)
		return;
	/* Only the lock holds the owner still, and one owner's triggers must not run as another. */
	if (owner_of(dependent) != dependent->owner)
		ereport(
			ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
			errmsg("%s changed its owner during the refresh", tl_dependent_description(dependent)),
			errhint("Refresh again."));
	if (dependent->kind == TL_INDEX)
		rebuild_index(dependent->address.objectId);
	else if (dependent->kind == TL_PARTITION_KEY)
		settle_partitions(dependent->holder, stale);
	else if (dependent->kind == TL_GENERATED_COLUMN)
	{
		const List *columns = stale_columns(table, stale);

		if (columns != NIL && linitial_int(columns) == dependent->address.objectSubId)
			tl_regenerate_columns(table, columns);
	}
	else if ((constraint = get_constraint_name(dependent->address.objectId)) != NULL)
		tl_recheck_constraint(table, constraint);
	table_close(table, NoLock);
}

static void
refresh_in_domain(const TlDependent *dependent)
{
	const char *constraint = get_constraint_name(dependent->address.objectId);

	if (constraint != NULL)
		SPI_execute(psprintf("ALTER DOMAIN %s VALIDATE CONSTRAINT %s",
							 format_type_be_qualified(dependent->holder),
							 quote_identifier(constraint)),
					false, 0);
}

static void
name_dependent(void *description)
{
	errcontext("refreshing %s", (const char *) description);
}

/* Keys are checked and AFTER triggers fire at the end, when a key's two sides have both changed. */
static void
refresh_together(const List *dependents, const List *stale)
{
	ErrorContextCallback context = {error_context_stack, name_dependent, NULL};
	EState *executor = CreateExecutorState();
	ListCell *cell;

	AfterTriggerBeginQuery();
	foreach (cell, dependents)
	{
		const TlDependent *dependent = lfirst(cell);

		context.arg = tl_dependent_description(dependent);
		error_context_stack = &context;
		SPI_connect();
		if (dependent->kind == TL_DOMAIN_CONSTRAINT)
			refresh_in_domain(dependent);
		else
			refresh_in_table(dependent, stale);
		SPI_finish();
		error_context_stack = context.previous;
	}
	AfterTriggerEndQuery(executor);
	ExecCloseResultRelations(executor);
	ExecResetTupleTable(executor->es_tupleTable, false);
	FreeExecutorState(executor);
}

/* What the role or the database has set, or else PostgreSQL's default. */
static void
use_search_path_of(Oid role)
{
	const char *path =
		tl_query_catalogs(psprintf("SELECT substr(setting, length('search_path=') + 1)"
								   " FROM pg_db_role_setting, unnest(setconfig) AS setting"
								   " WHERE setrole IN (0, %u) AND setdatabase IN (0, %u)"
								   " AND starts_with(setting, 'search_path=')"
								   " ORDER BY setrole DESC, setdatabase DESC",
								   role, MyDatabaseId));

	tl_set_search_path(psprintf("%s, %s, pg_temp", path != NULL ? path : "\"$user\", public",
								quote_identifier(get_namespace_name(tl_extension_schema()))));
}

static bool
may_update_rows(const TlDependent *dependent)
{
	return dependent->kind == TL_PARTITION_KEY || dependent->kind == TL_GENERATED_COLUMN;
}

/* Fires the deferred triggers, and keeps others from being deferred. */
static void
end_deferral(void)
{
	AfterTriggerSetState(makeNode(ConstraintsSetStmt));
}

/* Defers those declared INITIALLY DEFERRED again. What else the caller had set cannot be read. */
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

/*
 * As in REINDEX, the owner's functions and triggers run with the owner's rights, not the caller's.
 * So none may be deferred to the commit. No policy may hide a row from the update. An abort
 * restores the role and the settings.
 */
static void
refresh_as(Oid owner, const List *dependents, const List *stale)
{
	int settings = NewGUCNestLevel();
	Oid caller;
	int security;
	int added = SECURITY_LOCAL_USERID_CHANGE | SECURITY_NOFORCE_RLS;

	GetUserIdAndSecContext(&caller, &security);
	if (owner != caller)
	{
		if (may_update_rows(linitial(dependents)))
			end_deferral();
		use_search_path_of(owner);
		added |= SECURITY_RESTRICTED_OPERATION;
	}
	SetUserIdAndSecContext(owner, security | added);
	refresh_together(dependents, stale);
	AtEOXact_GUC(false, settings);
	SetUserIdAndSecContext(caller, security);
}

/* Takes them kind by kind, and within a kind owner by owner. */
static void
refresh_all(List *waiting, const List *stale)
{
	bool has_updated = false;

	while (waiting != NIL)
	{
		const TlDependent *first = linitial(waiting);
		List *group = list_make1(linitial(waiting));
		List *rest = NIL;
		ListCell *cell;

		for_each_from(cell, waiting, 1)
		{
			TlDependent *next = lfirst(cell);

			if (next->kind == first->kind && next->owner == first->owner)
				group = lappend(group, next);
			else
				rest = lappend(rest, next);
		}
		refresh_as(first->owner, group, stale);
		has_updated |= may_update_rows(first);
		waiting = rest;
	}
	/* At the commit, nothing would stop the caller's own deferred trigger from deleting rows. */
	if (has_updated)
	{
		end_deferral();
		resume_deferral();
	}
}

/* Adds a way out to an error that has none, such as a duplicate in a unique index. */
static void
refresh_or_advise(List *dependents, const List *stale)
{
	MemoryContext context = CurrentMemoryContext;

	tl_watch_statements(true);
	PG_TRY();
	{
		refresh_all(dependents, stale);
	}
	PG_CATCH();
	{
		tl_watch_statements(false);
		MemoryContextSwitchTo(context);

		ErrorData *error = CopyErrorData();

		FlushErrorState();
		if (error->hint == NULL &&
			ERRCODE_TO_CATEGORY(error->sqlerrcode) != ERRCODE_OPERATOR_INTERVENTION)
			error->hint = "Mend the cause and refresh again. Or drop the object (of a column, its "
						  "expression), refresh, mend the rows and create it again (a domain's "
						  "constraint, as NOT VALID).";
		ReThrowError(error);
	}
	PG_END_TRY();
	tl_watch_statements(false);
}

static void
report_left_over(int level, const List *left)
{
	const TlDependent *first = linitial(left);
	const char *owner = GetUserNameFromId(first->owner, true);

	ereport(level, errcode(level == ERROR ? ERRCODE_INSUFFICIENT_PRIVILEGE : ERRCODE_WARNING),
			errmsg_plural("%d object of another role still needs a refresh",
						  "%d objects of other roles still need a refresh", list_length(left),
						  list_length(left)),
			errhint("Role \"%s\" must CALL translit_refresh() for %s.", owner != NULL ? owner : "",
					tl_dependent_description(first)));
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
	tl_lock_record(function, true);

	const List *record = tl_read_record(function);
	const List *stale = tl_stale_dependents(record, TL_ALL_FAMILIES);
	List *own = NIL;
	List *left = NIL;
	ListCell *cell;

	foreach (cell, stale)
	{
		TlDependent *dependent = lfirst(cell);

		dependent->owner = owner_of(dependent);
		if (!OidIsValid(dependent->owner))
			continue;
		if (has_privs_of_role(GetUserId(), dependent->owner))
			own = lappend(own, dependent);
		else
			left = lappend(left, dependent);
	}
	if (left != NIL && own == NIL)
		report_left_over(ERROR, left);

	/* This lets our functions run, here and in workers. Nobody else sees it before the rest. */
	tl_renew_record(function, record, NIL);
	refresh_or_advise(own, stale);
	tl_renew_record(function, record, left);
	if (left != NIL)
		report_left_over(WARNING, left);
	PG_RETURN_VOID();
}

PG_FUNCTION_INFO_V1(tl_translit_refresh_1_1);

/* Its name in the script of 1.1. */
Datum
tl_translit_refresh_1_1(PG_FUNCTION_ARGS)
{
	return tl_translit_refresh(fcinfo);
}
