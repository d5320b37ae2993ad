/* Unicode normalization by ICU, in linear time and in pieces between which a cancel is seen. */
#ifndef TL_TRANSFORM_PASSES_NORMALIZE_H
#define TL_TRANSFORM_PASSES_NORMALIZE_H

#include <unicode/unorm2.h>

#include "transform/model/job.h"

bool tl_normalize(TlJob *job, const UNormalizer2 *normalizer, TlText text, TlBuffer *out);

/* The leading part of a text that nothing after the text can change. */
TlText tl_settled_prefix(const UNormalizer2 *normalizer, TlText text);

/* Whether normalized text that ends with this combining class stays as it is before the text. */
bool tl_can_follow(const UNormalizer2 *normalizer, int last_class, TlText text);

/* Of the last character's decomposition. The text must not be empty. */
int tl_last_combining_class(TlText text);

#endif
