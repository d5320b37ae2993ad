/* The sets of Unicode properties, such as [:Lu:] and \p{Greek}, which come from ICU. */
#ifndef TL_TRANSFORM_PARSE_PROPERTY_H
#define TL_TRANSFORM_PARSE_PROPERTY_H

#include "base/intern.h"
#include "transform/model/set.h"

#define TL_MAX_PROPERTY_BYTES 256

/* Code points that have the same general category. */
typedef struct TlCategoryRange
{
	TlRange range;
	uint32_t category_bit;
} TlCategoryRange;

/* The sets built so far. Starts as {.patterns.pool.arena = ...}. */
typedef struct TlProperties
{
	TlInterner patterns;
	TL_ARRAY(const TlSet *) by_pattern;
	TL_ARRAY(const TlSet *) shared;
	TL_ARRAY(TlCategoryRange) categories; /* once they are needed */
} TlProperties;

/* Adds the members. Returns false if ICU does not know the pattern. */
bool tl_property_add(TlProperties *properties, TlText pattern, TlSetBuilder *members);

/* A lasting copy. Many rules spell out the same large sets, so those are kept once for all. */
const TlSet *tl_set_share(TlProperties *properties, TlArena *otherwise, const TlSet *set);

#endif
