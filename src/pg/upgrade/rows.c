#include "postgres.h"

#include "access/sysattr.h"
#include "lib/stringinfo.h"
#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"
#include "rewrite/rewriteHandler.h"
#include "utils/builtins.h"
#include "utils/partcache.h"
#include "utils/rel.h"

#include "pg/compat.h"
#include "pg/relation.h"
#include "pg/upgrade/hazards.h"
#include "pg/upgrade/rows.h"
#include "pg/upgrade/scan.h"

static bool
can_be_set_to_itself(Form_pg_attribute column)
{
	return !column->attisdropped && !column->attgenerated &&
		   column->attidentity != ATTRIBUTE_IDENTITY_ALWAYS;
}

/* An update computes a generated column only if it sets a column that the expression reads. */
void
tl_regenerate_columns(Relation table, const List *columns)
{
	TupleDesc description = RelationGetDescr(table);
	StringInfo assignments = makeStringInfo();
	List *conditions = NIL;
	Bitmapset *sources = NULL;
	ListCell *cell;

	foreach (cell, columns)
	{
		AttrNumber column = (AttrNumber) lfirst_int(cell);

		conditions = lappend(conditions, tl_column_is_current(table, column));
		pull_varattnos(build_column_default(table, column), 1, &sources);
	}

	Expr *is_current = make_ands_explicit(conditions);

	if (tl_first_failure(table, is_current) == NULL)
		return;
	for (int i = 0; i < description->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(description, i);
		const char *name = quote_identifier(NameStr(column->attname));

		if (list_member_int(columns, column->attnum))
			appendStringInfo(assignments, ", %s = DEFAULT", name);
		else if (bms_is_member(column->attnum - FirstLowInvalidHeapAttributeNumber, sources) &&
				 can_be_set_to_itself(column))
			appendStringInfo(assignments, ", %s = %s", name, name);
	}
	tl_refuse_harmful_update(table, is_current, columns, sources);
	tl_update_failures(
		table, is_current,
		psprintf("UPDATE ONLY %s SET %s", tl_relation_sql_name(table), assignments->data + 1));
}

/* A column that can be set to itself, quoted. */
static const char *
plain_column(Relation table)
{
	TupleDesc description = RelationGetDescr(table);

	for (int i = 0; i < description->natts; i++)
		if (can_be_set_to_itself(TupleDescAttr(description, i)))
			return quote_identifier(NameStr(TupleDescAttr(description, i)->attname));
	ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("cannot move rows of table \"%s\", whose columns are all generated",
				   RelationGetRelationName(table)));
}

void
tl_move_misplaced_rows(Relation partition, Relation root, const List *columns)
{
	Expr *is_in_place = make_ands_explicit(RelationGetPartitionQual(partition));

	if (tl_first_failure(partition, is_in_place) == NULL)
		return;
	tl_refuse_harmful_move(partition, root, is_in_place, columns);

	const char *column = plain_column(root);

	tl_allow_moves(RelationGetRelid(root));
	tl_update_failures(
		partition, is_in_place,
		psprintf("UPDATE %s SET %s = %s", tl_relation_sql_name(root), column, column));
	tl_allow_moves(InvalidOid);
}

void
tl_recheck_constraint(Relation table, const char *name)
{
	const TupleConstr *constraints = RelationGetDescr(table)->constr;

	for (int i = 0; constraints != NULL && i < constraints->num_check; i++)
	{
		if (strcmp(constraints->check[i].ccname, name) != 0)
			continue;

		Node *condition = stringToNode(constraints->check[i].ccbin);
		const char *place =
			tl_first_failure(table, (Expr *) TL_EXPAND_VIRTUAL_COLUMNS(condition, table));

		if (place != NULL)
			ereport(ERROR, errcode(ERRCODE_CHECK_VIOLATION),
					errmsg("check constraint \"%s\" of relation \"%s\" is violated by row %s", name,
						   RelationGetRelationName(table), place),
					errhint("Drop the constraint, refresh, mend the rows and add it again."),
					errtableconstraint(table, name));
		return;
	}
}
