/* How likely two names are to be one person's, whatever the order of their parts. */
#ifndef TL_MATCHING_SIMILARITY_H
#define TL_MATCHING_SIMILARITY_H

#include "romanize/matching/likeness.h"
#include "romanize/matching/parts.h"

/* A comparison takes quadratic time, so callers refuse a name that is longer as it is written. */
#define TL_MAX_COMPARED_NAME_BYTES 1000

/* A name that is ready to be compared, any number of times. Like its parts, it must not be copied.
 */
typedef struct TlComparedName
{
	TlNameParts parts;
	TlDoubt doubt;
} TlComparedName;

/* From a name as it was written, and its usual spelling. The result needs the arena alone. */
bool tl_prepare_to_compare(TlNameMatcher *matcher, TlText written, TlText spelled, TlArena *arena,
						   TlComparedName *name, TlError *error);

/* 0 if either name has no letter or digit, and 1 if they have the same parts. */
float tl_compare_names(const TlNameMatcher *matcher, const TlComparedName *a,
					   const TlComparedName *b, TlArena *scratch);

#endif
