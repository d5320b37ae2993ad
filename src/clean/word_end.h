/* Telling the correct end of a word in capitals from a garbled letter. */
#ifndef TL_CLEAN_WORD_END_H
#define TL_CLEAN_WORD_END_H

#include "clean/evidence.h"

/* Whether the run, after that text, may be a word's last capital and the punctuation after it. */
bool tl_could_end_word(const TlRun *run, TlText before);

#endif
