/*
 * Holds the rows of a table to the running version. The caller has connected to SPI, has locked the
 * table against writers, and fires AFTER triggers. "columns" has the numbers of the table's stale
 * generated columns, which are the only ones that may change.
 */
#ifndef TL_PG_UPGRADE_ROWS_H
#define TL_PG_UPGRADE_ROWS_H

#include "utils/relcache.h"

/* Updates the rows whose stored values are not what the expressions give now. */
void tl_regenerate_columns(Relation table, const List *columns);

/* Moves the rows that the partition no longer accepts, by updating them through its root. */
void tl_move_misplaced_rows(Relation partition, Relation root, const List *columns);

/* 23514 if a row fails the table's CHECK constraint of that name. */
void tl_recheck_constraint(Relation table, const char *name);

#endif
