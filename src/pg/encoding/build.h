/* Opening an encoding's converters, and finding out what kind of encoding it is. */
#ifndef TL_PG_ENCODING_BUILD_H
#define TL_PG_ENCODING_BUILD_H

#include "pg/encoding/encoding.h"

/* For a key as names.c makes them. In the current memory context; 0A000 if it is not supported. */
TlEncoding *tl_encoding_build(const char *key);

#endif
