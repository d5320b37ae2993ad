/*
 * The matcher's reference: src/replace/README.md, followed to the letter and as slowly as it
 * reads.
 */
#ifndef TEST_NAIVE_REPLACE_H
#define TEST_NAIVE_REPLACE_H

#include "replace/matcher.h"

/* Ends the program unless a matcher of these pairs treats each text as the reference does. */
void check_matcher(TlMatchRules rules, const TlPair *pairs, size_t pair_count, const TlText *texts,
				   size_t text_count);

#endif
