/* The refresh of partition keys. */
#ifndef TL_PG_UPGRADE_PARTITIONS_H
#define TL_PG_UPGRADE_PARTITIONS_H

#include "nodes/pg_list.h"
#include "utils/relcache.h"

/*
 * 55000 if a stale key under that root, given as a TlDependent, now sends a row to another
 * partition than the one that has it. The hint has SQL that takes such rows out and puts them back.
 */
void tl_recheck_partitions(Relation root, const List *stale);

#endif
