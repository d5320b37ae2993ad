/* Finding one key of a lookup through a unique index. */
#ifndef TL_PG_LOOKUP_INDEX_H
#define TL_PG_LOOKUP_INDEX_H

#include "utils/relcache.h"

/*
 * SQL that compares the column of the alias "l" with $1, whose type it sets. NULL unless an index
 * serves it and rules out duplicate keys, which only reading every row would otherwise show.
 */
char *tl_index_condition(Relation lookup, Form_pg_attribute column, Oid *key_type);

/* The string as a value for $1. Returns false if no value of the type is written that way. */
bool tl_index_key(Oid key_type, const text *string, Datum *key);

#endif
