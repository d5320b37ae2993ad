/* How unlike real text a string of characters is. */
#ifndef TL_CLEAN_ODDNESS_H
#define TL_CLEAN_ODDNESS_H

#include "clean/traits.h"

/* A text that is being read. Starts zeroed, which is as after a space. */
typedef struct TlReading
{
	int oddness; /* so far, roughly in bits of surprise */
	TlRole last;
	TlRole before_last;
	int script;         /* of the last letter */
	uint64_t alphabets; /* those that have all the letters of the word so far */
} TlReading;

void tl_reading_add(TlReading *reading, TlChar c);

#endif
