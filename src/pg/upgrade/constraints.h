/* The refresh of CHECK constraints. */
#ifndef TL_PG_UPGRADE_CONSTRAINTS_H
#define TL_PG_UPGRADE_CONSTRAINTS_H

/* 23514 if a stored value fails it. It is a domain's, or that of a table that is already locked. */
void tl_recheck_constraint(Oid constraint);

#endif
