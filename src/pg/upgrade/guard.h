/* Keeps results of this version from meeting stored results of another. See docs/upgrades.md. */
#ifndef TL_PG_UPGRADE_GUARD_H
#define TL_PG_UPGRADE_GUARD_H

#include "utils/snapshot.h"

#include "pg/upgrade/families.h"

/* Set by a check that passes, and cleared by any change that could make the next one fail. */
extern TlFamilySet tl_checked_families;

void tl_check_version_now(TlFamily family);

/*
 * 55000 if the family has a stale dependent, and 40001 if it had one when the query's snapshot was
 * taken. Cheap enough to call for each row.
 */
static inline void
tl_check_version(TlFamily family)
{
	if (unlikely(!(tl_checked_families & TL_FAMILY_BIT(family))))
		tl_check_version_now(family);
}

/* Whether what the transaction wrote, which is committed or is this one's, is visible. */
bool tl_snapshot_sees(Snapshot snapshot, TransactionId writer);

#endif
