#include "postgres.h"

#include "access/sysattr.h"
#include "access/xact.h"
#include "catalog/pg_type.h"
#include "commands/trigger.h"
#include "executor/spi.h"
#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"
#include "parser/parse_node.h"
#include "rewrite/rewriteHandler.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "pg/relation.h"
#include "pg/upgrade/catalog.h"
#include "pg/upgrade/columns.h"
#include "pg/upgrade/dependents.h"
#include "pg/upgrade/scan.h"

static Expr *
row_of(void *value)
{
	RowExpr *row = makeNode(RowExpr);

	row->args = list_make1(value);
	row->row_typeid = RECORDOID;
	row->colnames = list_make1(makeString("value"));
	row->location = -1;
	return (Expr *) row;
}

/* It compares bytes, since the column's type may have no equality, or a lax one. */
static Expr *
column_is_current(Relation table, AttrNumber column)
{
	List *both = list_make2(row_of(tl_column_var(table, column)),
							row_of(build_column_default(table, column)));

	return (Expr *) makeFuncExpr(F_RECORD_IMAGE_EQ, BOOLOID, both, InvalidOid, InvalidOid,
								 COERCE_EXPLICIT_CALL);
}

/* The columns that a generated one reads, as pull_varattnos() numbers them. */
static Bitmapset *
sources_of(Relation table, AttrNumber column)
{
	Bitmapset *sources = NULL;

	pull_varattnos(build_column_default(table, column), 1, &sources);
	return sources;
}

/* Follows a change of the column through cascades, to a key that would drop its reference. */
static void
refuse_forgetful_keys(Relation table, AttrNumber column)
{
	const char *key = tl_query_catalogs(psprintf(
		"WITH RECURSIVE changed (key, action, relation, number) AS ("
		"   SELECT ''::name, 'c'::\"char\", %u::oid, %d::smallint"
		"   UNION"
		"   SELECT conname, confupdtype, conrelid, conkey[array_position(confkey, number)]"
		"   FROM changed JOIN pg_constraint ON confrelid = relation AND number = ANY (confkey)"
		"   WHERE action = 'c')"
		" SELECT format('%%I on %%s', key, relation::regclass) FROM changed"
		" WHERE action IN ('n', 'd')",
		RelationGetRelid(table), column));

	if (key != NULL)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("updating table \"%s\" would set foreign key %s to NULL or its default",
					   RelationGetRelationName(table), key),
				errhint("Drop the key, refresh, mend the rows that refer to the table, and add the "
						"key again."));
}

/*
 * The user's own generated column can differ from its expression, if a function was replaced. An
 * update computes it anew if it sets one of its sources, or if the table has a BEFORE trigger.
 */
static void
refuse_other_column(Relation table, AttrNumber column, const Bitmapset *assigned, Expr *is_spared)
{
	Expr *is_unharmed = make_orclause(list_make2(is_spared, column_is_current(table, column)));
	bool has_trigger = table->trigdesc != NULL && table->trigdesc->trig_update_before_row;

	if ((has_trigger || bms_overlap(sources_of(table, column), assigned)) &&
		tl_any_row_fails(table, is_unharmed))
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("updating table \"%s\" would also change generated column \"%s\"",
					   RelationGetRelationName(table),
					   NameStr(TupleDescAttr(RelationGetDescr(table), column - 1)->attname)),
				errdetail("Its expression no longer gives the values that it has stored."),
				errhint("Restore the function or setting that computed them, or keep them with "
						"ALTER COLUMN ... DROP EXPRESSION."),
				errtablecol(table, column));
}

static Node *
condition_for_parameter(ParseState *parser, ParamRef *parameter)
{
	return copyObject((Node *) parser->p_ref_hook_state);
}

static void
set_up_parser(ParseState *parser, void *condition)
{
	parser->p_paramref_hook = condition_for_parameter;
	parser->p_ref_hook_state = condition;
}

/*
 * The condition goes into the statement as a tree, in the place of $1, so none of its names is
 * looked up again. As in a foreign key's action, AFTER triggers are left for the caller to fire.
 */
static void
update_rows(Relation table, const char *assignments, Expr *is_spared)
{
	const char *update =
		psprintf("UPDATE %s%s SET %s WHERE NOT $1", tl_needs_only(table) ? "ONLY " : "",
				 tl_relation_sql_name(table), assignments);

	SPI_execute_snapshot(SPI_prepare_params(update, set_up_parser, is_spared, 0), NULL, NULL,
						 GetLatestSnapshot(), InvalidSnapshot, false, false, 0);
	CommandCounterIncrement();
}

/* They change in one update, since a constraint may compare two of them. */
void
tl_regenerate_columns(Relation table, const List *stale)
{
	Bitmapset *columns = NULL;
	Bitmapset *sources = NULL;
	List *conditions = NIL;
	ListCell *cell;

	foreach (cell, stale)
	{
		const TlDependent *dependent = lfirst(cell);
		AttrNumber column = (AttrNumber) dependent->address.objectSubId;

		/* Its expression may have been dropped before the table was locked. */
		if (!TupleDescAttr(RelationGetDescr(table), column - 1)->attgenerated)
			continue;
		if (!dependent->is_certain && tl_any_row_fails(table, column_is_current(table, column)))
			ereport(
				ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("%s is not what its expression gives, and translit may not be the cause",
					   tl_dependent_description(dependent)),
				errdetail(
					"It reaches translit only if an operator in a function's body is not PostgreSQL's own."),
				errhint(
					"If it is yours, write it with OPERATOR() and refresh. Otherwise keep the values with ALTER COLUMN ... DROP EXPRESSION."),
				errtablecol(table, column));
		columns = bms_add_member(columns, column);
		sources = bms_join(sources, sources_of(table, column));
		conditions = lappend(conditions, column_is_current(table, column));
	}

	Expr *is_current = make_ands_explicit(conditions);
	StringInfo assignments = makeStringInfo();

	if (!tl_any_row_fails(table, is_current))
		return;
	for (int i = 0; i < RelationGetNumberOfAttributes(table); i++)
	{
		Form_pg_attribute column = TupleDescAttr(RelationGetDescr(table), i);
		const char *name = quote_identifier(NameStr(column->attname));

		if (bms_is_member(column->attnum, columns))
		{
			refuse_forgetful_keys(table, column->attnum);
			appendStringInfo(assignments, ", %s = DEFAULT", name);
		}
		else if (column->attgenerated == ATTRIBUTE_GENERATED_STORED)
			refuse_other_column(table, column->attnum, sources, is_current);
		/* PostgreSQL computes a generated column only if the update sets one of its sources. */
		else if (bms_is_member(column->attnum - FirstLowInvalidHeapAttributeNumber, sources) &&
				 column->attidentity != ATTRIBUTE_IDENTITY_ALWAYS)
			appendStringInfo(assignments, ", %s = %s", name, name);
	}
	update_rows(table, assignments->data + strlen(", "), is_current);
	if (tl_any_row_fails(table, is_current))
		ereport(ERROR, errcode(ERRCODE_TRIGGERED_ACTION_EXCEPTION),
				errmsg("a row of table \"%s\" is still out of date after an update",
					   RelationGetRelationName(table)),
				errhint("Disable any trigger or rule that suppresses updates. Otherwise drop the "
						"column, refresh, and add it again."),
				errtable(table));
}
