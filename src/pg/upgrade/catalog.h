/* Ways to read PostgreSQL's catalogs. All see what is committed by now, whatever the snapshot. */
#ifndef TL_PG_UPGRADE_CATALOG_H
#define TL_PG_UPGRADE_CATALOG_H

#include "access/attnum.h"
#include "nodes/pg_list.h"

/* The rows of pg_depend for all that depend on the object. */
List *tl_users_of(Oid object_catalog, Oid object);

/* A column of the object's row in its catalog. Zero if it is NULL, or the object is gone. */
Datum tl_column_of(Oid object_catalog, Oid object, AttrNumber column);

/* InvalidOid if the extension is not installed. */
Oid tl_extension_schema(void);

/* Until the end of the current level of settings. */
void tl_set_search_path(const char *path);

/* The first value of a query whose names are all pg_catalog's, or NULL. Not for a parallel plan. */
char *tl_query_catalogs(const char *query);

#endif
