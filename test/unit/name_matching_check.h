/* What must hold of the keys and the similarity of any names, for a test and a fuzzer. */
#ifndef TEST_NAME_MATCHING_CHECK_H
#define TEST_NAME_MATCHING_CHECK_H

#include "base/utf8.h"

/* These take any UTF-8, as the SQL functions do. */
TlText key_of_name(TlText name, TlArena *arena);
float similarity_of_names(TlText a, TlText b, TlArena *arena);

/* The seed chooses the changes that must make no difference. */
void check_names(TlText a, TlText b, uint64_t seed, TlArena *arena);

#endif
