/* How alike two people's names are, whatever the order of their parts. */
#ifndef TL_ROMANIZE_NAMES_SIMILARITY_H
#define TL_ROMANIZE_NAMES_SIMILARITY_H

#include "base/utf8.h"

/* The file of src/rules that turns a name in Latin letters into its features. */
#define TL_NAME_FEATURE_RULES "name_features"

/* A comparison takes quadratic time, so callers refuse a name that is longer as UTF-8. */
#define TL_MAX_COMPARED_NAME_BYTES 1000

/* From the features of two names. 0 if either has none, and 1 if they have the same parts. */
float tl_compare_names(TlText a, TlText b, TlArena *scratch);

#endif
