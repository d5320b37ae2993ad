/*
 * Running a tree of passes one after the other. This defines the result; wherever a machine can
 * take a subtree, the runner lets it.
 */
#ifndef TL_TRANSFORM_RUN_RUNNER_H
#define TL_TRANSFORM_RUN_RUNNER_H

#include "transform/model/pass.h"
#include "transform/passes/tape.h"

/* Transforms the tape's range and leaves the cursor after it. */
bool tl_run_pass(TlRun *run, TlPass *pass, TlTape *tape);

/* Transforms a whole text and appends the result. */
bool tl_run_text(TlRun *run, TlPass *pass, TlText text, TlBuffer *out);

#endif
