/*
 * The ways in which the updates of a refresh could lose or change data that is not ours. Each is
 * error 55000. The update is of the rows for which "is_spared" is false, and "columns" has the
 * numbers of the generated columns that it is meant to change.
 */
#ifndef TL_PG_UPGRADE_HAZARDS_H
#define TL_PG_UPGRADE_HAZARDS_H

#include "nodes/primnodes.h"
#include "utils/relcache.h"

/* "assigned" has the ordinary columns that it sets, as pull_varattnos() numbers them. */
void tl_refuse_harmful_update(Relation table, Expr *is_spared, const List *columns,
							  const Bitmapset *assigned);

void tl_refuse_harmful_move(Relation partition, Relation root, Expr *is_spared,
							const List *columns);

/*
 * What triggers, rules and cascades do cannot be foreseen. So while this is on, a statement fails
 * if it deletes rows, or moves them between partitions that have triggers for that.
 */
void tl_watch_statements(bool is_on);

/* Excepts the moves in one table, which tl_refuse_harmful_move() has passed, or in none. */
void tl_allow_moves(Oid root);

#endif
