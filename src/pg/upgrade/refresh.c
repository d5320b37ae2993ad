/* translit_refresh(): brings the caller's stale dependents to the running version. */
#include "postgres.h"

#include "access/table.h"
#include "catalog/partition.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "tcop/utility.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/relation.h"
#include "pg/upgrade/guard.h"
#include "pg/upgrade/dependents.h"
#include "pg/upgrade/record.h"
#include "pg/upgrade/rows.h"
#include "pg/upgrade/version.h"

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

static void
rebuild_index(Oid index)
{
	const char *name = get_rel_name(index);

	if (name != NULL)
		SPI_execute(
			psprintf("REINDEX INDEX %s", quote_qualified_identifier(
											 get_namespace_name(get_rel_namespace(index)), name)),
			false, 0);
}

/* PostgreSQL does not hold a foreign partition to its bounds, and cannot move rows out of one. */
static void
settle_partitions(Oid table)
{
	Relation root = tl_relation_open(root_of(table), EXCLUDES_WRITERS);
	ListCell *cell;

	foreach (cell, find_all_inheritors(table, EXCLUDES_WRITERS, NULL))
	{
		Relation partition = table_open(lfirst_oid(cell), NoLock);

		if (partition->rd_rel->relkind == RELKIND_RELATION)
			tl_move_misplaced_rows(partition, root);
		table_close(partition, NoLock);
	}
	table_close(root, NoLock);
}

static void
refresh_in_table(const TlDependent *dependent)
{
	Relation table = try_table_open(dependent->holder, EXCLUDES_WRITERS);
	const char *constraint;

	if (table == NULL)
		return;
	if (dependent->kind == TL_INDEX)
		rebuild_index(dependent->address.objectId);
	else if (dependent->kind == TL_PARTITION_KEY)
		settle_partitions(dependent->holder);
	else if (dependent->kind == TL_GENERATED_COLUMN)
		tl_regenerate_column(table, (AttrNumber) dependent->address.objectSubId);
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

/*
 * As in REINDEX, the owner's functions and triggers run with the owner's rights, not the caller's.
 * No policy may hide a row from the update. An abort restores the role and the settings.
 */
static void
refresh_as_owner(const TlDependent *dependent, Oid owner)
{
	ErrorContextCallback context = {error_context_stack, name_dependent,
									tl_dependent_description(dependent)};
	int settings = NewGUCNestLevel();
	Oid caller;
	int security;

	GetUserIdAndSecContext(&caller, &security);
	SetUserIdAndSecContext(owner, security | SECURITY_LOCAL_USERID_CHANGE | SECURITY_NOFORCE_RLS |
									  (owner != caller ? SECURITY_RESTRICTED_OPERATION : 0));
	error_context_stack = &context;
	SPI_connect();
	if (dependent->kind == TL_DOMAIN_CONSTRAINT)
		refresh_in_domain(dependent);
	else
		refresh_in_table(dependent);
	SPI_finish();
	error_context_stack = context.previous;
	AtEOXact_GUC(false, settings);
	SetUserIdAndSecContext(caller, security);
}

static void
report_left_over(int level, const List *left)
{
	const TlDependent *first = linitial(left);
	const char *owner = GetUserNameFromId(owner_of(first), true);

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
	PreventCommandIfReadOnly("translit_refresh()");

	/* One refresh at a time, for each carries over what the one before has left. */
	LockRelationOid(tl_record_table(), ShareUpdateExclusiveLock);

	const List *record = tl_read_record();
	const List *stale = tl_stale_dependents(record);
	List *left = NIL;
	ListCell *cell;

	if (tl_record_is_current(record))
		PG_RETURN_VOID();

	/* This lets our functions run, here and in workers. Nobody else sees it before the rest. */
	tl_supersede_record(record, InvalidOid, tl_running_version());
	foreach (cell, stale)
	{
		Oid owner = owner_of(lfirst(cell));

		if (!OidIsValid(owner))
			continue;
		if (has_privs_of_role(GetUserId(), owner))
			refresh_as_owner(lfirst(cell), owner);
		else
			left = lappend(left, lfirst(cell));
	}
	foreach (cell, left)
	{
		Oid holder = ((const TlDependent *) lfirst(cell))->holder;

		tl_supersede_record(record, holder, tl_stale_version(record, holder));
	}
	if (left != NIL)
		report_left_over(list_length(left) == list_length(stale) ? ERROR : WARNING, left);
	PG_RETURN_VOID();
}
