/* Every difference between the supported PostgreSQL versions. */
#ifndef TL_PG_COMPAT_H
#define TL_PG_COMPAT_H

/* 15.0 has another name for InitMaterializedSRF(). */
#if PG_VERSION_NUM < 150001
#error "translit needs PostgreSQL 15.1 or later"
#endif

#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

/* Differs between any two transactions of a backend. Needs storage/proc.h. */
#if PG_VERSION_NUM >= 170000
#define TL_LOCAL_TRANSACTION_ID (MyProc->vxid.lxid)
#else
#define TL_LOCAL_TRANSACTION_ID (MyProc->lxid)
#endif

/* Adds a new row to the indexes of its table. Needs executor/executor.h. */
#if PG_VERSION_NUM >= 160000
#define TL_INSERT_INDEX_TUPLES(result, slot, executor)                                             \
	ExecInsertIndexTuples(result, slot, executor, false, false, NULL, NIL, false)
#else
#define TL_INSERT_INDEX_TUPLES(result, slot, executor)                                             \
	ExecInsertIndexTuples(result, slot, executor, false, false, NULL, NIL)
#endif

/* Whether a new row has no conflict in the listed indexes. Needs executor/executor.h. */
#if PG_VERSION_NUM >= 180000
#define TL_CHECK_INDEX_CONSTRAINTS(result, slot, executor, conflict, indexes)                      \
	ExecCheckIndexConstraints(result, slot, executor, conflict, &(ItemPointerData){0}, indexes)
#else
#define TL_CHECK_INDEX_CONSTRAINTS(result, slot, executor, conflict, indexes)                      \
	ExecCheckIndexConstraints(result, slot, executor, conflict, indexes)
#endif

/* Rebuilds an index and checks its constraint. Needs catalog/index.h. */
#if PG_VERSION_NUM >= 170000
#define TL_REINDEX(index, persistence, options)                                                    \
	reindex_index(NULL, index, false, persistence, options)
#else
#define TL_REINDEX(index, persistence, options) reindex_index(index, false, persistence, options)
#endif

/* Replaces virtual columns by their expressions. Needs rewrite/rewriteHandler.h. */
#if PG_VERSION_NUM >= 180000
#define TL_EXPAND_VIRTUAL_COLUMNS(node, table) expand_generated_columns_in_expr(node, table, 1)
#else
#define TL_EXPAND_VIRTUAL_COLUMNS(node, table) (node)
#endif

/* Makes a query read its one table with a role's rights. Needs parser/parse_node.h. */
#if PG_VERSION_NUM >= 160000
#define TL_READ_AS(query, item, role)                                                              \
	((query)->rteperminfos = list_make1((item)->p_perminfo),                                       \
	 (item)->p_perminfo->checkAsUser = (role))
#else
#define TL_READ_AS(query, item, role) ((item)->p_rte->checkAsUser = (role))
#endif

#endif
