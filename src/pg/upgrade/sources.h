/* The names in the source of functions whose body PostgreSQL does not track. */
#ifndef TL_PG_UPGRADE_SOURCES_H
#define TL_PG_UPGRADE_SOURCES_H

#include "nodes/pg_list.h"

typedef struct TlMention
{
	Oid function;
	const char *source; /* in lower case */
	bool is_call;       /* rather than a string: format('%I(...)', 'romanize') */
} TlMention;

typedef struct TlSources TlSources;

/* Reads all of the database's. Functions in C are taken not to call ours. */
TlSources *tl_read_sources(void);

/* The TlMentions of a name in lower case. A bare word is none, being more likely a column. */
List *tl_mentions_of(const TlSources *sources, const char *name);

#endif
