/* The keys under which a name is filed, so that names that may be one person's share one. */
#ifndef TL_MATCHING_SEARCH_KEYS_H
#define TL_MATCHING_SEARCH_KEYS_H

#include "romanize/matching/matcher.h"

#define TL_MOST_SEARCH_KEYS 32

/* Callers cut a name to this length as it is written, which bounds time and memory. */
#define TL_MAX_FILED_NAME_BYTES 10000

/* They are distinct, and short enough for any index. */
typedef struct TlSearchKeys
{
	TlText items[TL_MOST_SEARCH_KEYS];
	size_t count;
} TlSearchKeys;

/* There are none only if the name has no letter or digit. */
bool tl_make_search_keys(TlNameMatcher *matcher, TlText name, TlSearchKeys *keys, TlArena *scratch,
						 TlError *error);

#endif
