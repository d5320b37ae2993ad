/*
 * The interpreter runs a tree of passes as ICU does, one pass after the other, and so defines the
 * result. It first offers each subtree to a machine, and does the work itself if that refuses.
 */
#ifndef TL_TRANSFORM_RUN_INTERPRETER_H
#define TL_TRANSFORM_RUN_INTERPRETER_H

#include "transform/model/pass.h"
#include "transform/passes/tape.h"

/* Transforms the tape's range and leaves the cursor after it. */
bool tl_interpret(TlJob *job, TlPass *pass, TlTape *tape);

#endif
