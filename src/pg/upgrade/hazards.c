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
#include "utils/lsyscache.h"
#include "utils/partcache.h"
#include "utils/rel.h"

#include "pg/upgrade/catalog.h"
#include "pg/upgrade/hazards.h"
#include "pg/upgrade/scan.h"

static bool is_watching;
static Oid moving_root;
static ExecutorEnd_hook_type next_end_hook;
static object_access_hook_type next_access_hook;

/* An enabled row trigger for an event, or the action of a key that refers to the table, or NULL. */
static const Trigger *
find_trigger(Relation table, int events)
{
	char dormant = SessionReplicationRole == SESSION_REPLICATION_ROLE_REPLICA
					   ? TRIGGER_FIRES_ON_ORIGIN
					   : TRIGGER_FIRES_ON_REPLICA;

	for (int i = 0; table->trigdesc != NULL && i < table->trigdesc->numtriggers; i++)
	{
		const Trigger *trigger = &table->trigdesc->triggers[i];
		bool counts = trigger->tgisinternal
						  ? RI_FKey_trigger_type(trigger->tgfoid) == RI_TRIGGER_PK
						  : trigger->tgenabled != TRIGGER_DISABLED && trigger->tgenabled != dormant;

		if (counts && TRIGGER_FOR_ROW(trigger->tgtype) && (trigger->tgtype & events))
			return trigger;
	}
	return NULL;
}

static const char *
table_of_key(Oid key, AttrNumber side)
{
	return get_rel_name(DatumGetObjectId(tl_column_of(ConstraintRelationId, key, side)));
}

static void
refuse_key(const char *action, Oid key)
{
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("%s table \"%s\" would fire the action of foreign key \"%s\" of table \"%s\"",
				   action, table_of_key(key, Anum_pg_constraint_confrelid),
				   get_constraint_name(key), table_of_key(key, Anum_pg_constraint_conrelid)),
			errhint("Drop the key, refresh, mend the rows that refer to the table, and add the key "
					"again."));
}

static void
refuse_triggers(const char *action, Relation table, int events)
{
	const Trigger *trigger = find_trigger(table, events);

	if (trigger == NULL)
		return;
	if (trigger->tgisinternal)
		refuse_key(action, trigger->tgconstraint);
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("%s table \"%s\" would fire trigger \"%s\"", action,
				   RelationGetRelationName(table), trigger->tgname),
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

/* Follows a change of the column through cascades, to a key that would drop its reference. */
static void
refuse_forgetful_keys(Relation table, int column)
{
	const char *key = tl_query_catalogs(psprintf(
		"WITH RECURSIVE changed (key, action, relation, number) AS ("
		"   SELECT 0::oid, 'c'::\"char\", %u::oid, %d::smallint"
		"   UNION"
		"   SELECT oid, confupdtype, conrelid, conkey[array_position(confkey, number)]"
		"   FROM changed JOIN pg_constraint ON confrelid = relation AND number = ANY (confkey)"
		"   WHERE action = 'c')"
		" SELECT key FROM changed WHERE action IN ('n', 'd')",
		RelationGetRelid(table), column));

	if (key != NULL)
		refuse_key("updating", atooid(key));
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
	ListCell *cell;

	foreach (cell, columns)
		refuse_forgetful_keys(table, lfirst_int(cell));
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
	ListCell *cell;

	refuse_triggers("moving rows out of", partition, TRIGGER_TYPE_DELETE);
	foreach (cell, find_all_inheritors(RelationGetRelid(root), ShareRowExclusiveLock, NULL))
	{
		Relation other = table_open(lfirst_oid(cell), NoLock);

		/* A trigger can change the row, and so send it anywhere. */
		if (other != partition && other->rd_rel->relkind != RELKIND_PARTITIONED_TABLE &&
			find_trigger(other, TRIGGER_TYPE_INSERT) != NULL &&
			(has_trigger_before_update(partition) ||
			 any_updated_row_fails(partition, is_spared, belongs_elsewhere(partition, other))))
			refuse_triggers("moving rows into", other, TRIGGER_TYPE_INSERT);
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

		refuse_triggers("moving rows of", part, TRIGGER_TYPE_INSERT | TRIGGER_TYPE_DELETE);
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
