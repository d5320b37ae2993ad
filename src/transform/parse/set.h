/* Unicode's set notation. ICU supplies the properties; it never sees the rest. */
#ifndef TL_TRANSFORM_PARSE_SET_H
#define TL_TRANSFORM_PARSE_SET_H

#include "transform/parse/scanner.h"

/* Whether a set starts exactly here. */
bool tl_set_comes_next(const TlScanner *scanner);

/* Returns NULL on error. */
const TlSet *tl_parse_set(TlScanner *scanner);

#endif
