/* The refresh of stored generated columns. */
#ifndef TL_PG_UPGRADE_COLUMNS_H
#define TL_PG_UPGRADE_COLUMNS_H

#include "nodes/pg_list.h"
#include "utils/relcache.h"

/*
 * Updates the rows in which one of the table's stale columns, given as TlDependents, is not what
 * its expression gives now. 55000 if that would change another generated column, or make a foreign
 * key forget its row. The caller has connected to SPI, and fires AFTER triggers.
 */
void tl_regenerate_columns(Relation table, const List *stale);

#endif
