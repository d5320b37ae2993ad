/* Finding an encoding by its name. */
#ifndef TL_PG_ENCODING_NAMES_H
#define TL_PG_ENCODING_NAMES_H

#include "pg/encoding/encoding.h"

/* 22023 for an unknown name. Cheap enough to call for each row; valid until the backend ends. */
TlEncoding *tl_encoding_open(TlText name);

#endif
