/* Words that were typed with a letter of another alphabet, such as Cергей with a Latin C. */
#ifndef TL_NAMES_LOOK_ALIKES_H
#define TL_NAMES_LOOK_ALIKES_H

#include "romanize/names/letters.h"

/* Appends the text, with each word in one alphabet if it would look the same so. */
void tl_mend_look_alikes(TlLetters *letters, TlText text, TlBuffer *out);

#endif
