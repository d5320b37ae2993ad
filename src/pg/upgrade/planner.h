/* Checks a query when it is planned, since an index or pruning can answer it with no call. */
#ifndef TL_PG_UPGRADE_PLANNER_H
#define TL_PG_UPGRADE_PLANNER_H

#include "nodes/nodes.h"

/* What translit_version_support() does with a request, for a function that has its own support. */
void tl_check_planned_call(const Node *request);

#endif
