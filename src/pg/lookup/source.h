/* The queries that read a lookup, and what their result depends on. */
#ifndef TL_PG_LOOKUP_SOURCE_H
#define TL_PG_LOOKUP_SOURCE_H

#include "executor/spi.h"

#include "pg/lookup/cache.h"
#include "pg/lookup/dependencies.h"
#include "replace/matcher.h"

/* A lookup as the caller names it. A column that is not named is empty. */
typedef struct TlLookupName
{
	Oid relation;
	NameData search_column;
	NameData replace_column;
} TlLookupName;

/* Its plans have row security built in, so it serves one role under one set of those rules. */
typedef struct TlSource
{
	TlShared shared;
	TlDependencies dependencies;
	SPIPlanPtr all_rows;
	double estimated_rows;
	SPIPlanPtr one_key; /* NULL unless a unique index finds a key */
	Oid key_type;
} TlSource;

/* Raises if the lookup has no such columns. Looks for an index only if it may be probed. */
TlSource *tl_source_create(const TlLookupName *name, bool may_probe);

/* Adds the rows that the active snapshot and the current role see. */
void tl_source_read(const TlSource *source, TlMatcher *matcher);

/* Likewise, but only the rows whose key could equal the string. Needs one_key. */
void tl_source_probe(const TlSource *source, const text *string, TlMatcher *matcher);

#endif
