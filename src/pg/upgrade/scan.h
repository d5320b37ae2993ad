/*
 * Finds the rows of a table for which a condition is false, by a scan of its own. A query would not
 * do: the planner trusts the very constraints and partition bounds that are in doubt.
 */
#ifndef TL_PG_UPGRADE_SCAN_H
#define TL_PG_UPGRADE_SCAN_H

#include "nodes/primnodes.h"
#include "utils/relcache.h"

/* The ctid of the first such row, or NULL. */
const char *tl_first_failure(Relation table, Expr *condition);

/* Runs "UPDATE ... SET ..." on all such rows, which must mend them. */
void tl_update_failures(Relation table, Expr *condition, const char *update);

/* A condition: the generated column has the bytes that its expression gives now. */
Expr *tl_column_is_current(Relation table, AttrNumber column);

#endif
