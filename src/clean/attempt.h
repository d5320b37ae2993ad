/* Mending a text cautiously, on the guess that it was misread through one page. */
#ifndef TL_CLEAN_ATTEMPT_H
#define TL_CLEAN_ATTEMPT_H

#include "clean/misreading.h"

typedef struct TlAttempt
{
	bool is_whole;       /* all that is not ASCII is in sequences */
	bool is_refuted;     /* it mends a part, and the rest looks garbled through another page */
	size_t mended_bytes; /* of the text; 0 if the evidence is too weak to mend any */
	size_t oddities;     /* that its words would have, if all were mended */
	TlChar letter;       /* one that would be mended inside a sound Latin word, or 0 */
} TlAttempt;

/* Replaces the buffer's contents with the result. */
TlAttempt tl_attempt_page(TlCommonPage page, TlText text, TlBuffer *out);

#endif
