#include "postgres.h"

#include "access/relation.h"
#include "catalog/partition.h"
#include "catalog/pg_inherits.h"
#include "common/hashfn.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "parser/parse_coerce.h"
#include "rewrite/rewriteHandler.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "pg/load/references.h"

/* One column of a key, as the foreign key's operator takes it. */
typedef struct KeyPart
{
	ExprState *value;
	FmgrInfo *hash;
	Oid collation;
} KeyPart;

struct TlLoadReference
{
	Oid constraint;
	int part_count;
	KeyPart parts[INDEX_MAX_KEYS][2]; /* by TlLoadSide */
};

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

static void
renumber(AttrNumber *columns, int count, Oid from, Oid to)
{
	for (int i = 0; i < count; i++)
		columns[i] = get_attnum(to, get_attname(from, columns[i], false));
}

/* A partitioned table's key is repeated on each partition, and for each. */
static bool
has_key(const List *keys, const ForeignKeyCacheInfo *key)
{
	size_t bytes = key->nkeys * sizeof(AttrNumber);
	ListCell *cell;

	foreach (cell, keys)
	{
		const ForeignKeyCacheInfo *other = lfirst(cell);

		if (other->nkeys == key->nkeys && memcmp(other->conkey, key->conkey, bytes) == 0 &&
			memcmp(other->confkey, key->confkey, bytes) == 0)
			return true;
	}
	return false;
}

/* Adds those that one table declares, and that lead to one of the holders of the target's rows. */
static List *
add_references(List *found, Oid target, Oid declaring, const List *holders)
{
	Relation table = relation_open(declaring, NoLock);
	List *keys = copyObjectImpl(RelationGetFKeyList(table));
	ListCell *cell;

	relation_close(table, NoLock);
	foreach (cell, keys)
	{
		ForeignKeyCacheInfo *key = lfirst(cell);

		if (!list_member_oid(holders, key->confrelid))
			continue;
		renumber(key->conkey, key->nkeys, declaring, target);
		renumber(key->confkey, key->nkeys, key->confrelid, target);
		if (!has_key(found, key))
			found = lappend(found, key);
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

	List *tables = target->rd_rel->relkind == RELKIND_PARTITIONED_TABLE
					   ? find_all_inheritors(id, AccessShareLock, NULL)
					   : list_make1_oid(id);
	List *holders = list_concat_copy(
		tables, target->rd_rel->relispartition ? get_partition_ancestors(id) : NIL);

	foreach (cell, tables)
	{
		CHECK_FOR_INTERRUPTS();
		found = add_references(found, id, lfirst_oid(cell), holders);
	}
	return found;
}

/* False if the value cannot be known before the row is written, or has no hash. */
static bool
prepare_part(const TlLoad *load, AttrNumber number, Oid type, KeyPart *part)
{
	if (number == InvalidAttrNumber)
		return false;

	Form_pg_attribute column = TupleDescAttr(RelationGetDescr(load->target), number - 1);
	Node *value = NULL;

	if (column->attgenerated)
		value = build_column_default(load->target, number);
	else if (tl_load_fills(load, number))
		value = (Node *) makeVar(1, number, column->atttypid, column->atttypmod,
								 column->attcollation, 0);
	if (value != NULL)
		value = coerce_to_target_type(NULL, value, exprType(value), type, -1, COERCION_IMPLICIT,
									  COERCE_IMPLICIT_CAST, -1);
	if (value == NULL)
		return false;

	TypeCacheEntry *cached = lookup_type_cache(exprType(value), TYPECACHE_HASH_EXTENDED_PROC_FINFO);

	*part = (KeyPart){ExecInitExpr(expression_planner((Expr *) value), NULL),
					  &cached->hash_extended_proc_finfo, column->attcollation};
	return OidIsValid(cached->hash_extended_proc);
}

List *
tl_load_prepare_references(const TlLoad *load)
{
	List *references = tl_load_self_references(load->target);
	ListCell *cell;

	foreach (cell, references)
	{
		const ForeignKeyCacheInfo *key = lfirst(cell);
		TlLoadReference *reference = palloc0(sizeof(*reference));

		reference->constraint = key->conoid;
		for (int i = 0; i < key->nkeys; i++)
		{
			KeyPart *pair = reference->parts[reference->part_count];
			Oid parent_type;
			Oid child_type;

			op_input_types(key->conpfeqop[i], &parent_type, &child_type);
			if (!prepare_part(load, key->confkey[i], parent_type, &pair[TL_LOAD_PARENT]) ||
				!prepare_part(load, key->conkey[i], child_type, &pair[TL_LOAD_CHILD]))
				continue;
			pair[TL_LOAD_CHILD].collation = pair[TL_LOAD_PARENT].collation;
			reference->part_count++;
		}
		lfirst(cell) = reference;
	}
	return references;
}

uint64
tl_load_hash_key(const TlLoadReference *reference, TlLoadSide side, ExprContext *row)
{
	uint64 hash = reference->constraint;

	for (int i = 0; i < reference->part_count; i++)
	{
		const KeyPart *part = &reference->parts[i][side];
		bool is_null;
		Datum value = ExecEvalExpr(part->value, row, &is_null);

		if (is_null)
			return TL_LOAD_NO_KEY;
		hash = hash_combine64(hash, DatumGetUInt64(FunctionCall2Coll(part->hash, part->collation,
																	 value, UInt64GetDatum(0))));
	}
	return reference->part_count > 0 ? hash : TL_LOAD_NO_KEY;
}
