/*
 * Finds the rows of a table for which a condition is false.
 *
 * The rows come from a planned query, because a table need not hold its own: Citus and TimescaleDB
 * keep them elsewhere, and only a plan finds them. The condition is no part of that query, because
 * the planner trusts the very constraints and partition bounds that are in doubt.
 *
 * A condition's Vars have varno 1. The rows of tables that inherit from this one are left out.
 */
#ifndef TL_PG_UPGRADE_SCAN_H
#define TL_PG_UPGRADE_SCAN_H

#include "nodes/primnodes.h"
#include "storage/lockdefs.h"
#include "utils/relcache.h"

/* The lock that a table needs, from before its scan until the refresh commits. */
#define TL_EXCLUDES_WRITERS ShareRowExclusiveLock

/* A column, for a condition. */
Var *tl_column_var(Relation table, AttrNumber number);

/* 40001 if the only such rows are ones that an old snapshot of this transaction still sees. */
bool tl_any_row_fails(Relation table, Expr *condition);

/* The ctids of those rows, as strings. It stops once it has more than the limit. */
List *tl_failing_rows(Relation table, Expr *condition, int limit);

/* Whether all its rows are in its own storage, which is all that building an index reads. */
bool tl_holds_its_rows(Relation table);

/*
 * Whether a statement needs ONLY to keep to this table's rows. Otherwise it must do without, for
 * under ONLY TimescaleDB leaves out compressed rows.
 */
bool tl_needs_only(Relation table);

#endif
