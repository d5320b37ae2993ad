/* The single-byte code pages of DOS, as Microsoft and iconv define them. */
#ifndef TL_PG_ENCODING_DOS_H
#define TL_PG_ENCODING_DOS_H

#include <unicode/ucnv.h>

#include "base/buffer.h"

typedef struct TlDosPage TlDosPage;

/* In the current memory context. NULL if ICU's single-byte converter is not for a DOS page. */
TlDosPage *tl_dos_page(UConverter *converter);

/* Decodes up to the first byte that is NUL or has no character, and returns the bytes taken. */
size_t tl_dos_decode(const TlDosPage *page, TlText data, TlBuffer *out);

/* Writes NUL for a character that the page lacks. */
void tl_dos_encode(const TlDosPage *page, TlText text, TlBuffer *out);

#endif
