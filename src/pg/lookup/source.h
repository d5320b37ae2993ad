/* The queries that read a lookup, and what their result depends on. */
#ifndef TL_PG_LOOKUP_SOURCE_H
#define TL_PG_LOOKUP_SOURCE_H

#include "executor/spi.h"
#include "lib/ilist.h"

#include "pg/lookup/cache.h"
#include "replace/matcher.h"

/* A lookup as the caller names it. A column that is not named is empty. */
typedef struct TlLookupName
{
	Oid relation;
	NameData search_column;
	NameData replace_column;
} TlLookupName;

/* It holds for one role and one value of row_security. */
typedef struct TlSource
{
	TlShared shared;
	dlist_node link;
	bool is_valid; /* no definition or right that matters has changed, and nothing was truncated */

	SPIPlanPtr all_rows;
	double estimated_rows;
	SPIPlanPtr one_key; /* NULL unless a unique index finds a key */
	Oid key_type;

	List *relations; /* all that the query names or scans */
	List *tables;    /* those of them that store rows */
	List *settings;  /* the names that it passes to current_setting() */
	bool is_opaque;  /* it depends on more than those, such as a function or a foreign table */
} TlSource;

/* Raises if the lookup has no such columns. Looks for an index only if it may be probed. */
TlSource *tl_source_create(const TlLookupName *name, bool may_probe);

/* Locks its relations as a query would, which brings is_valid up to date, and returns that. */
bool tl_source_lock(TlSource *source);

/* Adds the rows that the active snapshot and the current role see. */
void tl_source_read(const TlSource *source, TlMatcher *matcher);

/* Likewise, but only the rows whose key could equal the string. Needs one_key. */
void tl_source_probe(const TlSource *source, const text *string, TlMatcher *matcher);

#endif
