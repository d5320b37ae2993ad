/*
 * Holds the rows of a table to the running version. The caller has connected to SPI, and has locked
 * the table against writers.
 */
#ifndef TL_PG_UPGRADE_ROWS_H
#define TL_PG_UPGRADE_ROWS_H

#include "utils/relcache.h"

/* Updates the rows whose stored value is not what the column's expression gives now. */
void tl_regenerate_column(Relation table, AttrNumber column);

/* Moves the rows that the partition no longer accepts, by updating them through its root. */
void tl_move_misplaced_rows(Relation partition, Relation root);

/* 23514 if a row fails the table's CHECK constraint of that name. */
void tl_recheck_constraint(Relation table, const char *name);

#endif
