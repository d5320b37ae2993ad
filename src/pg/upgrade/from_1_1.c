/*
 * In release 1.1 only one function was named fix_mojibake, so a view could hold
 * map_text(row, 'fix_mojibake'). Now there are two. Such a view would still work, but its dump
 * would have the bare name, and could not be restored. So the update turns each such regproc
 * constant into the regprocedure 'fix_mojibake(text)'.
 *
 * It does so in the stored trees. Defining the objects again would run their owners' code as a
 * superuser, and would lose what depends on them.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/xact.h"
#include "catalog/indexing.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/rel.h"

#include "pg/upgrade/catalog.h"

/* Of every catalog of objects. */
#define OID_COLUMN 1

static Node *
with_signature(Node *node, void *function)
{
	const Const *name = (const Const *) node;

	if (node != NULL && IsA(node, Query))
		return (Node *) query_tree_mutator((Query *) node, with_signature, function, 0);
	if (node == NULL || !IsA(node, Const) || name->consttype != REGPROCOID || name->constisnull ||
		DatumGetObjectId(name->constvalue) != *(const Oid *) function)
		return expression_tree_mutator(node, with_signature, function);

	Const *signature =
		makeConst(REGPROCEDUREOID, -1, InvalidOid, sizeof(Oid), name->constvalue, false, true);

	return (Node *) makeRelabelType((Expr *) signature, REGPROCOID, -1, InvalidOid,
									COERCE_EXPLICIT_CAST);
}

/* Rewrites every tree in the object's row. */
static void
rewrite_object(Oid catalog_id, Oid object, Oid function)
{
	Relation catalog = table_open(catalog_id, RowExclusiveLock);
	TupleDesc columns = RelationGetDescr(catalog);
	ScanKeyData key;

	ScanKeyInit(&key, OID_COLUMN, BTEqualStrategyNumber, F_OIDEQ, ObjectIdGetDatum(object));

	SysScanDesc scan = systable_beginscan(catalog, InvalidOid, false, NULL, 1, &key);
	HeapTuple stored = systable_getnext(scan);
	HeapTuple row = stored;

	for (int column = 1; stored != NULL && column <= columns->natts; column++)
	{
		bool is_null;
		Datum value = heap_getattr(stored, column, columns, &is_null);

		if (is_null || TupleDescAttr(columns, column - 1)->atttypid != PG_NODE_TREEOID)
			continue;

		Node *tree = stringToNode(TextDatumGetCString(value));
		Node *rewritten = with_signature(tree, &function);

		if (equal(tree, rewritten))
			continue;
		value = CStringGetTextDatum(nodeToString(rewritten));
		row = heap_modify_tuple_by_cols(row, columns, 1, &column, &value, &is_null);
	}
	if (row != stored)
		CatalogTupleUpdate(catalog, &stored->t_self, row);
	systable_endscan(scan);
	table_close(catalog, RowExclusiveLock);
	CommandCounterIncrement();
}

PG_FUNCTION_INFO_V1(tl_spell_out_signature);

/* Only the script that updates 1.1 calls this. */
Datum
tl_spell_out_signature(PG_FUNCTION_ARGS)
{
	ListCell *cell;

	foreach (cell, tl_users_of(ProcedureRelationId, PG_GETARG_OID(0)))
		rewrite_object(((Form_pg_depend) lfirst(cell))->classid,
					   ((Form_pg_depend) lfirst(cell))->objid, PG_GETARG_OID(0));
	PG_RETURN_VOID();
}
