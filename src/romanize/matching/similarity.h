/* How likely two names are to be one person's, whatever the order of their parts. */
#ifndef TL_MATCHING_SIMILARITY_H
#define TL_MATCHING_SIMILARITY_H

#include "romanize/matching/matcher.h"

/* A comparison takes quadratic time, so callers refuse a name that is longer as it is written. */
#define TL_MAX_COMPARED_NAME_BYTES 1000

typedef struct TlComparedName
{
	TlText written;
	TlText spelled;
} TlComparedName;

/* The similarity is 0 if either name has no letter or digit, and 1 if they have the same parts. */
bool tl_compare_names(TlNameMatcher *matcher, TlComparedName a, TlComparedName b, TlArena *scratch,
					  float *similarity, TlError *error);

#endif
