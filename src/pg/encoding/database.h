/* What the database's own encoding can hold. */
#ifndef TL_PG_ENCODING_DATABASE_H
#define TL_PG_ENCODING_DATABASE_H

#include "base/utf8.h"

/* Whether tl_from_utf8() would succeed. */
bool tl_database_can_hold(TlText utf8);

#endif
