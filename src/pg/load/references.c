#include "postgres.h"

#include "access/relation.h"
#include "catalog/partition.h"
#include "miscadmin.h"
#include "rewrite/rewriteHandler.h"
#include "utils/lsyscache.h"

#include "pg/load/references.h"

/* InvalidAttrNumber if the view does not show that column of the table. */
static AttrNumber
view_column(const List *columns, Oid table, AttrNumber column)
{
	ListCell *cell;

	foreach (cell, columns)
	{
		const TargetEntry *entry = lfirst(cell);

		if (!entry->resjunk && entry->resorigtbl == table && entry->resorigcol == column)
			return entry->resno;
	}
	return InvalidAttrNumber;
}

/* A view has the references of the relation that its first plain column comes from. */
static List *
view_self_references(Relation view)
{
	const List *columns = copyObjectImpl(get_view_query(view)->targetList);
	Oid base = InvalidOid;
	ListCell *cell;

	for (int i = 0; i < list_length(columns) && !OidIsValid(base); i++)
		base = list_nth_node(TargetEntry, columns, i)->resorigtbl;
	if (!OidIsValid(base))
		return NIL;

	Relation table = relation_open(base, AccessShareLock);
	List *found = tl_load_self_references(table);

	relation_close(table, NoLock);
	foreach (cell, found)
	{
		ForeignKeyCacheInfo *key = lfirst(cell);

		for (int i = 0; i < key->nkeys; i++)
		{
			key->conkey[i] = view_column(columns, base, key->conkey[i]);
			key->confkey[i] = view_column(columns, base, key->confkey[i]);
		}
	}
	return found;
}

List *
tl_load_self_references(Relation target)
{
	Oid id = RelationGetRelid(target);
	List *found = NIL;
	ListCell *cell;

	check_stack_depth();
	if (target->rd_rel->relkind == RELKIND_VIEW)
		return view_self_references(target);

	List *holders =
		lcons_oid(id, target->rd_rel->relispartition ? get_partition_ancestors(id) : NIL);
	List *keys = copyObjectImpl(RelationGetFKeyList(target));

	foreach (cell, keys)
	{
		ForeignKeyCacheInfo *key = lfirst(cell);

		if (!list_member_oid(holders, key->confrelid))
			continue;
		for (int i = 0; i < key->nkeys; i++)
			key->confkey[i] = get_attnum(id, get_attname(key->confrelid, key->confkey[i], false));
		found = lappend(found, key);
	}
	return found;
}
