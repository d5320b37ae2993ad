/* A name as the machine-readable zone of a passport has it. */
#ifndef TL_NAMES_PASSPORT_H
#define TL_NAMES_PASSPORT_H

#include "base/buffer.h"

/* Leaves only capitals, single spaces between them, and what is not ASCII, from the start on. */
void tl_put_in_passport_form(TlBuffer *out, size_t start);

#endif
