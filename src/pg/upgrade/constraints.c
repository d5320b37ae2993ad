#include "postgres.h"

#include "access/relation.h"
#include "catalog/pg_constraint.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_type.h"
#include "commands/tablecmds.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "pg/upgrade/catalog.h"
#include "pg/upgrade/constraints.h"
#include "pg/upgrade/scan.h"

static void
recheck_rows(Relation table, Node *condition, const char *name)
{
	if (tl_any_row_fails(table, (Expr *) condition))
		ereport(ERROR, errcode(ERRCODE_CHECK_VIOLATION),
				errmsg("check constraint \"%s\" is violated by some row of relation \"%s\"", name,
					   RelationGetRelationName(table)),
				errhint("Drop the constraint, refresh, mend the rows and add it again."),
				errtableconstraint(table, name));
}

static Node *
replace_value(Node *node, void *column)
{
	if (node == NULL || !IsA(node, CoerceToDomainValue))
		return expression_tree_mutator(node, replace_value, column);
	return (Node *) makeRelabelType(column, exprType(node), exprTypmod(node), exprCollation(node),
									COERCE_IMPLICIT_CAST);
}

/*
 * Checks every column of the domain, and of the domains over it. ALTER DOMAIN would too, but it
 * reads only a table's own storage. Like it, this fails for a value inside an array or a row.
 */
static void
recheck_columns(Oid domain, Node *condition, const char *name)
{
	ListCell *cell;

	foreach (cell, tl_users_of(TypeRelationId, domain))
	{
		Form_pg_depend user = lfirst(cell);
		Relation table;

		if (user->classid == TypeRelationId && get_typtype(user->objid) == TYPTYPE_DOMAIN)
			recheck_columns(user->objid, condition, name);
		else if (user->classid == TypeRelationId)
			find_composite_type_dependencies(user->objid, NULL, format_type_be(domain));
		else if (user->classid == RelationRelationId && user->objsubid > 0 &&
				 (table = try_relation_open(user->objid, ShareLock)) != NULL)
		{
			AttrNumber column = (AttrNumber) user->objsubid;

			if (OidIsValid(table->rd_rel->reltype))
				find_composite_type_dependencies(table->rd_rel->reltype, NULL,
												 format_type_be(domain));
			if (RELKIND_HAS_TABLE_AM(table->rd_rel->relkind) && RelationIsScannable(table) &&
				!RELATION_IS_OTHER_TEMP(table) && get_atttype(user->objid, column) == domain)
				recheck_rows(table, replace_value(condition, tl_column_var(table, column)), name);
			relation_close(table, NoLock);
		}
	}
}

void
tl_recheck_constraint(Oid constraint)
{
	const char *name = get_constraint_name(constraint);
	Datum tree = tl_column_of(ConstraintRelationId, constraint, Anum_pg_constraint_conbin);
	Datum domain = tl_column_of(ConstraintRelationId, constraint, Anum_pg_constraint_contypid);
	Datum table = tl_column_of(ConstraintRelationId, constraint, Anum_pg_constraint_conrelid);

	if (name == NULL || tree == 0)
		return; /* it has been dropped */

	Node *condition = stringToNode(TextDatumGetCString(tree));

	if (domain != 0)
		recheck_columns(DatumGetObjectId(domain), condition, name);
	else if (table != 0)
	{
		Relation relation = relation_open(DatumGetObjectId(table), NoLock);

		recheck_rows(relation, condition, name);
		relation_close(relation, NoLock);
	}
}
