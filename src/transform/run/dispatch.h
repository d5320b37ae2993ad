/* Any-X: splitting the text into runs of one script, and giving each to that script's transform. */
#ifndef TL_TRANSFORM_RUN_DISPATCH_H
#define TL_TRANSFORM_RUN_DISPATCH_H

#include "transform/model/pass.h"
#include "transform/passes/tape.h"

bool tl_dispatch(TlJob *job, TlPass *pass, TlTape *tape);

#endif
