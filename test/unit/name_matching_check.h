/* What must hold of the keys and the similarity of any names, for a test and a fuzzer. */
#ifndef TEST_NAME_MATCHING_CHECK_H
#define TEST_NAME_MATCHING_CHECK_H

#include "romanize/matching/matcher.h"

TlNameMatcher *test_matcher(void);

/* These take any UTF-8, as the SQL functions do. */
TlText key_of_name(TlText name, TlArena *arena);
bool share_a_key(TlText a, TlText b, TlArena *arena);
float similarity_of_names(TlText a, TlText b, TlArena *arena);

/* The seed chooses the changes that must make no difference. */
void check_names(TlText a, TlText b, uint64_t seed, TlArena *arena);

#endif
