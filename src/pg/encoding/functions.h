/* What the SQL functions on code pages share. */
#ifndef TL_PG_ENCODING_FUNCTIONS_H
#define TL_PG_ENCODING_FUNCTIONS_H

#include "pg/encoding/encoding.h"

/* Opens the encoding that an argument names, and checks its version if it has one. */
TlEncoding *tl_encoding_argument(FunctionCallInfo fcinfo, int number);

#endif
