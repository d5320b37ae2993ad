/* What a lookup's rows depend on, and noticing when the catalog changes under its query. */
#ifndef TL_PG_LOOKUP_DEPENDENCIES_H
#define TL_PG_LOOKUP_DEPENDENCIES_H

#include "lib/ilist.h"
#include "nodes/parsenodes.h"
#include "nodes/plannodes.h"

typedef struct TlDependencies
{
	MemoryContext arena;
	dlist_node link;
	bool is_valid; /* no definition or right that matters has changed, and nothing was truncated */

	List *relations; /* all that the query names or scans */
	List *tables;    /* those of them that store rows */
	List *settings;  /* the names that it passes to current_setting() */
	bool is_opaque;  /* it depends on more than those, such as a function or a foreign table */
} TlDependencies;

/* Fills in a zeroed struct, and keeps is_valid up to date for as long as the arena lives. */
void tl_dependencies_watch(TlDependencies *dependencies, MemoryContext arena, Query *query,
						   const PlannedStmt *plan);

/* Locks the relations as a query would, which brings is_valid up to date, and returns that. */
bool tl_dependencies_lock(const TlDependencies *dependencies);

#endif
