/*
 * Sequences that were damaged again after the misreading, so that they are no longer valid UTF-8:
 *
 *   "5Â km"     The byte A0 was read as a no-break space, which something made a plain space.
 *   "Ã?lvaro"   A byte that the page lacks became "?" or U+FFFD, or the value was cut short.
 *   "â€œaâ€"    The same, in a closing quote. Here the opening one tells what was lost.
 */
#ifndef TL_CLEAN_DAMAGED_H
#define TL_CLEAN_DAMAGED_H

#include "clean/misreading.h"

#define TL_OPENING_QUOTE 0x201C
#define TL_CLOSING_QUOTE 0x201D

typedef struct TlDamaged
{
	const char *end; /* NULL if there is no such sequence */
	TlChar meant;    /* 0 if that cannot be known */
} TlDamaged;

/* Reads one from the start of a text that starts with no sound sequence. */
TlDamaged tl_read_damaged(TlCommonPage page, TlText text, bool is_in_quotation);

#endif
