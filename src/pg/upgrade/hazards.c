#include "postgres.h"

#include "access/table.h"
#include "catalog/objectaccess.h"
#include "catalog/partition.h"
#include "catalog/pg_constraint.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_trigger.h"
#include "commands/trigger.h"
#include "executor/executor.h"
#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"
#include "rewrite/rewriteHandler.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/partcache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/upgrade/hazards.h"
#include "pg/upgrade/scan.h"

static bool is_watching;
static Oid moving_root;
static ExecutorEnd_hook_type next_end_hook;
static object_access_hook_type next_access_hook;

/* The enabled row triggers for an event, and the actions of keys that refer to the table. */
static List *
triggers_for(Relation table, int event)
{
	char dormant = SessionReplicationRole == SESSION_REPLICATION_ROLE_REPLICA
					   ? TRIGGER_FIRES_ON_ORIGIN
					   : TRIGGER_FIRES_ON_REPLICA;
	List *triggers = NIL;

	for (int i = 0; table->trigdesc != NULL && i < table->trigdesc->numtriggers; i++)
	{
		Trigger trigger = table->trigdesc->triggers[i];
		bool counts = trigger.tgisinternal
						  ? RI_FKey_trigger_type(trigger.tgfoid) == RI_TRIGGER_PK
						  : trigger.tgenabled != TRIGGER_DISABLED && trigger.tgenabled != dormant;

		if (!counts || !TRIGGER_FOR_ROW(trigger.tgtype) || !(trigger.tgtype & event))
			continue;
		/* A copy, since taking a lock can rebuild the table's own. */
		trigger.tgname = pstrdup(trigger.tgname);
		triggers = lappend(triggers, memcpy(palloc(sizeof(trigger)), &trigger, sizeof(trigger)));
	}
	return triggers;
}

static void
refuse_trigger(const char *action, Relation table, const Trigger *trigger)
{
	const char *name = RelationGetRelationName(table);

	if (trigger->tgisinternal)
		ereport(
			ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("%s table \"%s\" would fire the action of foreign key \"%s\" of table \"%s\"",
				   action, name, get_constraint_name(trigger->tgconstraint),
				   get_rel_name(trigger->tgconstrrelid)),
			errhint("Drop the key, refresh, mend the rows that refer to the table, and add the "
					"key again."),
			errtable(table));
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("%s table \"%s\" would fire trigger \"%s\"", action, name, trigger->tgname),
			errdetail("PostgreSQL moves a row between partitions by deleting and inserting it."),
			errhint("Disable the trigger, refresh, and enable it again."), errtable(table));
}

static bool
any_updated_row_fails(Relation table, Expr *is_spared, Expr *condition)
{
	return tl_first_failure(table, make_orclause(list_make2(is_spared, condition))) != NULL;
}

/* The user's own generated column can differ from its expression, if a function was replaced. */
static void
refuse_other_columns(Relation table, Expr *is_spared, const List *columns, bool computes_all,
					 const Bitmapset *assigned)
{
	for (AttrNumber number = 1; number <= RelationGetNumberOfAttributes(table); number++)
	{
		Form_pg_attribute column = TupleDescAttr(RelationGetDescr(table), number - 1);
		Bitmapset *sources = NULL;

		if (column->attgenerated != ATTRIBUTE_GENERATED_STORED || list_member_int(columns, number))
			continue;
		pull_varattnos(build_column_default(table, number), 1, &sources);
		if ((computes_all || bms_overlap(sources, assigned)) &&
			any_updated_row_fails(table, is_spared, tl_column_is_current(table, number)))
			ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
					errmsg("updating table \"%s\" would also change generated column \"%s\"",
						   RelationGetRelationName(table), NameStr(column->attname)),
					errdetail("Its expression no longer gives the values that it has stored."),
					errhint("Restore the function or setting that computed them, or keep them with "
							"ALTER COLUMN ... DROP EXPRESSION."),
					errtablecol(table, number));
	}
}

/* The key's own columns that refer to any of those. */
static List *
columns_referring_to(Oid key, const List *columns)
{
	AttrNumber referring[INDEX_MAX_KEYS];
	AttrNumber referred[INDEX_MAX_KEYS];
	List *found = NIL;
	int count;

	DeconstructFkConstraintRow(SearchSysCacheCopy1(CONSTROID, ObjectIdGetDatum(key)), &count,
							   referring, referred, NULL, NULL, NULL, NULL, NULL);
	for (int i = 0; i < count; i++)
		if (list_member_int(columns, referred[i]))
			found = lappend_int(found, referring[i]);
	return found;
}

/* Follows a change of the columns through cascades, to a key that would drop its reference. */
static void
refuse_forgetful_keys(Relation table, const List *columns, const List *keys_followed)
{
	ListCell *cell;

	foreach (cell, triggers_for(table, TRIGGER_TYPE_UPDATE))
	{
		const Trigger *trigger = lfirst(cell);
		Oid key = trigger->tgconstraint;
		const List *referring = trigger->tgisinternal ? columns_referring_to(key, columns) : NIL;

		if (referring == NIL || list_member_oid(keys_followed, key))
			continue;
		if (trigger->tgfoid == F_RI_FKEY_SETNULL_UPD || trigger->tgfoid == F_RI_FKEY_SETDEFAULT_UPD)
			refuse_trigger("updating", table, trigger);
		if (trigger->tgfoid != F_RI_FKEY_CASCADE_UPD)
			continue;

		Relation next = table_open(trigger->tgconstrrelid, RowExclusiveLock);

		refuse_forgetful_keys(next, referring, lappend_oid(list_copy(keys_followed), key));
		table_close(next, NoLock);
	}
}

static bool
has_trigger_before_update(Relation table)
{
	return table->trigdesc != NULL && table->trigdesc->trig_update_before_row;
}

void
tl_refuse_harmful_update(Relation table, Expr *is_spared, const List *columns,
						 const Bitmapset *assigned)
{
	refuse_forgetful_keys(table, columns, NIL);
	refuse_other_columns(table, is_spared, columns, has_trigger_before_update(table), assigned);
}

/* A condition on the rows of one partition: the other would not accept the row. */
static Expr *
belongs_elsewhere(Relation partition, Relation other)
{
	return make_notclause(make_ands_explicit(
		map_partition_varattnos(RelationGetPartitionQual(other), 1, partition, other)));
}

void
tl_refuse_harmful_move(Relation partition, Relation root, Expr *is_spared, const List *columns)
{
	const List *triggers = triggers_for(partition, TRIGGER_TYPE_DELETE);
	ListCell *cell;

	if (triggers != NIL)
		refuse_trigger("moving rows out of", partition, linitial(triggers));
	foreach (cell, find_all_inheritors(RelationGetRelid(root), ShareRowExclusiveLock, NULL))
	{
		Relation other = table_open(lfirst_oid(cell), NoLock);

		/* A trigger can change the row, and so send it anywhere. */
		triggers = other != partition ? triggers_for(other, TRIGGER_TYPE_INSERT) : NIL;
		if (triggers != NIL && other->rd_rel->relkind != RELKIND_PARTITIONED_TABLE &&
			(has_trigger_before_update(partition) ||
			 any_updated_row_fails(partition, is_spared, belongs_elsewhere(partition, other))))
			refuse_trigger("moving rows into", other, linitial(triggers));
		table_close(other, NoLock);
	}
	refuse_other_columns(partition, is_spared, columns, true, NULL);
}

void
tl_allow_moves(Oid root)
{
	moving_root = root;
}

/* Any other move is the work of a trigger or a cascade, and its rows are not known beforehand. */
static void
refuse_side_move(Relation table)
{
	ListCell *cell;

	foreach (cell, find_all_inheritors(RelationGetRelid(table), AccessShareLock, NULL))
	{
		Relation part = table_open(lfirst_oid(cell), NoLock);
		const List *triggers = triggers_for(part, TRIGGER_TYPE_INSERT | TRIGGER_TYPE_DELETE);

		if (triggers != NIL)
			refuse_trigger("moving rows of", part, linitial(triggers));
		table_close(part, NoLock);
	}
}

static void
refuse_deletion(Oid table)
{
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("a trigger or rule would delete rows of table \"%s\" during the refresh",
				   get_rel_name(table)),
			errhint("Disable it, refresh, and enable it again."));
}

/* The executor does not count the rows of a DELETE in a rule or in WITH, so those always fail. */
static void
inspect(const ModifyTableState *change)
{
	Relation table = change->rootResultRelInfo->ri_RelationDesc;

	if (change->mt_merge_deleted > 0 ||
		(change->operation == CMD_DELETE &&
		 (!change->canSetTag || change->ps.state->es_processed > 0)))
		refuse_deletion(RelationGetRelid(table));
	/* An UPDATE sets up routing only when it meets a row that has to move. */
	if ((change->operation == CMD_UPDATE || change->mt_merge_updated > 0) &&
		change->mt_partition_tuple_routing != NULL && RelationGetRelid(table) != moving_root)
		refuse_side_move(table);
}

static void
end_statement(QueryDesc *statement)
{
	ListCell *cell;

	if (is_watching)
	{
		if (IsA(statement->planstate, ModifyTableState))
			inspect((const ModifyTableState *) statement->planstate);
		foreach (cell, statement->estate->es_auxmodifytables)
			inspect(lfirst(cell));
	}
	next_end_hook(statement);
}

static void
access_object(ObjectAccessType access, Oid catalog, Oid object, int column, void *argument)
{
	if (is_watching && access == OAT_TRUNCATE)
		refuse_deletion(object);
	if (next_access_hook != NULL)
		next_access_hook(access, catalog, object, column, argument);
}

void
tl_watch_statements(bool is_on)
{
	if (next_end_hook == NULL)
	{
		next_end_hook = ExecutorEnd_hook != NULL ? ExecutorEnd_hook : standard_ExecutorEnd;
		ExecutorEnd_hook = end_statement;
		next_access_hook = object_access_hook;
		object_access_hook = access_object;
	}
	is_watching = is_on;
	moving_root = InvalidOid;
}
