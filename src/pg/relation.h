/* A relation that a user passed as a regclass. */
#ifndef TL_PG_RELATION_H
#define TL_PG_RELATION_H

#include "storage/lockdefs.h"
#include "utils/relcache.h"

/*
 * A table or something like one. 42P01 if there is none with that OID. An OID gives no more than a
 * name would, so it is 42501 if the user may not use the table's schema.
 */
Relation tl_relation_open(Oid id, LOCKMODE lock);

/* The same, and 42501 before any lock is taken unless the user may insert into some column. */
Relation tl_relation_open_for_insert(Oid id, LOCKMODE lock);

/* Qualified and quoted, for the text of a query. */
char *tl_relation_sql_name(Relation relation);

#endif
