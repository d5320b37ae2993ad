/* The foreign keys from a table to itself. */
#ifndef TL_PG_LOAD_REFERENCES_H
#define TL_PG_LOAD_REFERENCES_H

#include "nodes/pg_list.h"
#include "utils/rel.h"

/* Those that can lead from one row to another, as ForeignKeyCacheInfo in the target's own columns.
 */
List *tl_load_self_references(Relation target);

#endif
