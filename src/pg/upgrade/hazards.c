#include "postgres.h"

#include "access/table.h"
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

/* A generated column of the user's own can differ from its expression if a function was replaced.
 */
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

static bool
key_refers_to(Oid key, const List *columns)
{
	AttrNumber referring[INDEX_MAX_KEYS];
	AttrNumber referred[INDEX_MAX_KEYS];
	int count;

	DeconstructFkConstraintRow(SearchSysCacheCopy1(CONSTROID, ObjectIdGetDatum(key)), &count,
							   referring, referred, NULL, NULL, NULL, NULL, NULL);
	for (int i = 0; i < count; i++)
		if (list_member_int(columns, referred[i]))
			return true;
	return false;
}

/* Whether a cascade into the table might move a row in a way that a refresh itself would not. */
static bool
has_partition_with_triggers(Oid table)
{
	bool is_found = false;
	ListCell *cell;

	foreach (cell, find_all_inheritors(table, AccessShareLock, NULL))
	{
		Relation part = table_open(lfirst_oid(cell), NoLock);

		is_found |= part->rd_rel->relispartition &&
					triggers_for(part, TRIGGER_TYPE_INSERT | TRIGGER_TYPE_DELETE) != NIL;
		table_close(part, NoLock);
	}
	return is_found;
}

void
tl_refuse_harmful_update(Relation table, Expr *is_spared, const List *columns,
						 const Bitmapset *assigned)
{
	ListCell *cell;

	foreach (cell, triggers_for(table, TRIGGER_TYPE_UPDATE))
	{
		const Trigger *trigger = lfirst(cell);
		bool loses_data = trigger->tgfoid == F_RI_FKEY_SETNULL_UPD ||
						  trigger->tgfoid == F_RI_FKEY_SETDEFAULT_UPD ||
						  (trigger->tgfoid == F_RI_FKEY_CASCADE_UPD &&
						   has_partition_with_triggers(trigger->tgconstrrelid));

		if (trigger->tgisinternal && loses_data && key_refers_to(trigger->tgconstraint, columns))
			refuse_trigger("updating", table, trigger);
	}
	refuse_other_columns(table, is_spared, columns,
						 table->trigdesc != NULL && table->trigdesc->trig_update_before_row,
						 assigned);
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

		triggers = triggers_for(other, TRIGGER_TYPE_INSERT);
		if (triggers != NIL && other->rd_rel->relkind != RELKIND_PARTITIONED_TABLE &&
			any_updated_row_fails(partition, is_spared, belongs_elsewhere(partition, other)))
			refuse_trigger("moving rows into", other, linitial(triggers));
		table_close(other, NoLock);
	}
	refuse_other_columns(partition, is_spared, columns, true, NULL);
}

static bool deletions_are_forbidden;
static ExecutorEnd_hook_type next_hook;

static void
end_statement(QueryDesc *statement)
{
	if (deletions_are_forbidden && statement->operation == CMD_DELETE &&
		statement->estate->es_processed > 0)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("a trigger or rule would delete rows during the refresh"),
				errhint("Disable it, refresh, and enable it again."));
	next_hook(statement);
}

void
tl_forbid_deletions(bool are_forbidden)
{
	if (next_hook == NULL)
	{
		next_hook = ExecutorEnd_hook != NULL ? ExecutorEnd_hook : standard_ExecutorEnd;
		ExecutorEnd_hook = end_statement;
	}
	deletions_are_forbidden = are_forbidden;
}
