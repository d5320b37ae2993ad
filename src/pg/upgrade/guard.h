/* Keeps results of this version from meeting stored results of another. See docs/upgrades.md. */
#ifndef TL_PG_UPGRADE_GUARD_H
#define TL_PG_UPGRADE_GUARD_H

#include "nodes/pg_list.h"

/* The TlDependents that the record does not put at the running version. */
List *tl_stale_dependents(const List *record);

/* Set by a check that passes, and cleared by any change that could make the next one fail. */
extern bool tl_version_is_checked;

void tl_check_version_now(void);

/* 55000 if there is a stale dependent. Cheap enough to call for each row. */
static inline void
tl_check_version(void)
{
	if (unlikely(!tl_version_is_checked))
		tl_check_version_now();
}

#endif
