/*
 * A machine runs a whole subtree of passes with one table lookup for each character. Its table
 * starts empty and learns each transition from the fuser when the text first needs it.
 */
#ifndef TL_TRANSFORM_FUSE_MACHINE_H
#define TL_TRANSFORM_FUSE_MACHINE_H

#include "transform/model/pass.h"
#include "transform/passes/tape.h"

/* Appends the range's result. After TL_CANNOT_FUSE nothing has been appended. */
TlOutcome tl_machine_run(TlRun *run, TlPass *pass, const TlSpan *span, TlBuffer *out);

#endif
