/* Breaking a range into words, with a memory of ICU's answers. */
#ifndef TL_TRANSFORM_RUN_WORDS_H
#define TL_TRANSFORM_RUN_WORDS_H

#include "transform/model/pass.h"
#include "transform/passes/tape.h"

bool tl_run_word_break(TlJob *job, TlPass *pass, TlTape *tape);

#endif
