/* Filters: giving each run of members to the body. */
#ifndef TL_TRANSFORM_RUN_FILTER_H
#define TL_TRANSFORM_RUN_FILTER_H

#include "transform/model/pass.h"
#include "transform/passes/tape.h"

bool tl_run_filter(TlJob *job, TlPass *filter, TlTape *tape);

/*
 * Runs the filters of a switch, as a sequence would but faster, and counts those that it has done.
 * The caller runs the rest, if any. The cursor is left anywhere in the range.
 */
bool tl_run_switch(TlJob *job, TlPass *pass, TlTape *tape, size_t *done);

#endif
