/*
 * A refresh moves no row. To PostgreSQL a move is a DELETE and an INSERT, whose triggers and
 * foreign keys could lose data. So the rows are only found here, and their owner is told how to
 * move them.
 */
#include "postgres.h"

#include "access/table.h"
#include "catalog/partition.h"
#include "commands/defrem.h"
#include "nodes/makefuncs.h"
#include "partitioning/partbounds.h"
#include "partitioning/partdesc.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "pg/relation.h"
#include "pg/upgrade/catalog.h"
#include "pg/upgrade/dependents.h"
#include "pg/upgrade/partitions.h"
#include "pg/upgrade/scan.h"

/* A hint names no more rows of a partition than this. Beyond that, it takes all of them out. */
#define MAX_NAMED_ROWS 1000

typedef struct Search
{
	List *stale_tables; /* the OIDs of those whose key is stale */
	StringInfo leaves; /* the OIDs of the partitions that have misplaced rows, each after a comma */
	StringInfo rows;   /* a condition in SQL that is true of those rows */
} Search;

static PartitionBoundSpec *
bound_of(Oid partition)
{
	return stringToNode(TextDatumGetCString(
		tl_column_of(RelationRelationId, partition, Anum_pg_class_relpartbound)));
}

/* A condition: the key is in one of the ranges, which are in order. It is a binary search. */
static Expr *
is_in_ranges(Relation table, const List *ranges)
{
	PartitionBoundSpec span = *linitial_node(PartitionBoundSpec, ranges);
	int half = list_length(ranges) / 2;

	span.upperdatums = llast_node(PartitionBoundSpec, ranges)->upperdatums;

	List *conditions = get_qual_from_partbound(table, &span);

	if (half > 0)
		conditions = lappend(
			conditions,
			make_orclause(list_make2(is_in_ranges(table, list_truncate(list_copy(ranges), half)),
									 is_in_ranges(table, list_copy_tail(ranges, half)))));
	return make_ands_explicit(conditions);
}

/* A condition: the table's key is within one of its partitions' bounds. */
static Expr *
is_within(Relation table, PartitionBoundSpec *bound, const List *all_bounds)
{
	/* For a default partition, PostgreSQL's own condition tries every other range in turn. */
	if (bound->is_default && bound->strategy == PARTITION_STRATEGY_RANGE &&
		list_length(all_bounds) > 1)
		return make_notclause(is_in_ranges(table, list_delete_ptr(list_copy(all_bounds), bound)));
	return make_ands_explicit(get_qual_from_partbound(table, bound));
}

/* The rows are named by their place, since our functions are refused until the refresh. */
static void
search_leaf(Search *search, Relation leaf, Expr *is_in_place)
{
	ListCell *cell;

	if (!tl_any_row_fails(leaf, is_in_place))
		return;
	if (leaf->rd_rel->relkind == RELKIND_FOREIGN_TABLE)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("rows of foreign table \"%s\" now belong in other partitions",
					   RelationGetRelationName(leaf)),
				errhint("Detach it, refresh, move the rows, and attach it again."), errtable(leaf));

	const List *places = tl_failing_rows(leaf, is_in_place, MAX_NAMED_ROWS);

	appendStringInfo(search->leaves, ", %u", RelationGetRelid(leaf));
	appendStringInfo(search->rows, "%stableoid = %s::regclass", search->rows->len > 0 ? " OR " : "",
					 quote_literal_cstr(tl_relation_sql_name(leaf)));
	if (list_length(places) > MAX_NAMED_ROWS)
		return;
	foreach (cell, places)
		appendStringInfo(search->rows, "%s'%s'",
						 foreach_current_index(cell) == 0 ? " AND ctid IN (" : ", ",
						 (const char *) lfirst(cell));
	appendStringInfoChar(search->rows, ')');
}

/* "conditions" are those that the stale keys above the table set for its rows. */
static void
search_table(Search *search, Relation table, List *conditions)
{
	if (table->rd_rel->relkind != RELKIND_PARTITIONED_TABLE)
	{
		if (conditions != NIL)
			search_leaf(search, table, make_ands_explicit(conditions));
		return;
	}

	/* PostgreSQL keeps partitions in the order of their bounds. */
	PartitionDesc partitions = RelationGetPartitionDesc(table, true);
	bool is_stale = list_member_oid(search->stale_tables, RelationGetRelid(table));
	List *bounds = NIL;

	for (int i = 0; i < partitions->nparts; i++)
		bounds = lappend(bounds, bound_of(partitions->oids[i]));
	for (int i = 0; i < partitions->nparts; i++)
	{
		Relation partition = table_open(partitions->oids[i], TL_EXCLUDES_WRITERS);
		List *own = list_copy(conditions);

		if (is_stale)
			own = lappend(own, is_within(table, list_nth(bounds, i), bounds));
		search_table(search, partition, map_partition_varattnos(own, 1, partition, table));
		table_close(partition, NoLock);
	}
}

/* A row that is taken out would take with it those that refer to it. */
static void
refuse_keys_to(const char *leaves)
{
	const char *key = tl_query_catalogs(
		psprintf("SELECT format('%%I on %%s', conname, conrelid::regclass) FROM pg_constraint"
				 " WHERE contype = 'f' AND confrelid IN (%s) ORDER BY conparentid",
				 leaves));

	if (key != NULL)
		ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
				errmsg("foreign key %s refers to a partition from which rows have to move", key),
				errhint("Drop the key, and refresh again to learn how to move the rows."));
}

/*
 * The rows are safe in the table aside, whichever statement fails. Constraint exclusion is off, or
 * the planner would look into stale constraints and be refused. With row security off, a policy
 * that would hide the rows is an error.
 */
static char *
statements_that_move(Relation root, const char *rows)
{
	const char *table = tl_relation_sql_name(root);
	const char *aside = quote_qualified_identifier(
		get_namespace_name(RelationGetNamespace(root)),
		ChooseRelationName(RelationGetRelationName(root), NULL, "misplaced",
						   RelationGetNamespace(root), false));
	StringInfo columns = makeStringInfo();

	for (int i = 0; i < RelationGetNumberOfAttributes(root); i++)
	{
		Form_pg_attribute column = TupleDescAttr(RelationGetDescr(root), i);

		if (!column->attisdropped && !column->attgenerated)
			appendStringInfo(columns, "%s%s", columns->len > 0 ? ", " : "",
							 quote_identifier(NameStr(column->attname)));
	}
	return psprintf(
		"SET constraint_exclusion = off; SET row_security = off;\n"
		"CREATE TABLE %2$s AS WITH taken AS (DELETE FROM %1$s WHERE %3$s RETURNING %4$s) TABLE taken;\n"
		"RESET constraint_exclusion; RESET row_security;\n"
		"CALL %5$s.translit_refresh();\n"
		"INSERT INTO %1$s (%4$s) OVERRIDING SYSTEM VALUE TABLE %2$s;",
		table, aside, rows, columns->data,
		quote_identifier(get_namespace_name(tl_extension_schema())));
}

void
tl_recheck_partitions(Relation root, const List *stale)
{
	Search search = {NIL, makeStringInfo(), makeStringInfo()};
	ListCell *cell;

	foreach (cell, stale)
		search.stale_tables =
			lappend_oid(search.stale_tables, ((const TlDependent *) lfirst(cell))->holder);
	search_table(&search, root, NIL);
	if (search.leaves->len == 0)
		return;
	refuse_keys_to(search.leaves->data + strlen(", "));

	const char *statements = statements_that_move(root, search.rows->data);

	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("rows of table \"%s\" now belong in other partitions",
				   RelationGetRelationName(root)),
			errhint("Take them out, refresh, and put them back. That fires the table's DELETE and "
					"INSERT triggers, and computes the rows' generated columns again.\n%s",
					statements),
			errtable(root));
}
