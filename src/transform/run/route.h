/* Choosing the one machine that may run a transform over a whole text. */
#ifndef TL_TRANSFORM_RUN_ROUTE_H
#define TL_TRANSFORM_RUN_ROUTE_H

#include "transform/model/job.h"
#include "transform/model/pass.h"

/*
 * Appends the text's result, or refuses and appends nothing. The text is UTF-8 and not empty, and
 * the job's cache is prepared.
 */
bool tl_route_run(TlJob *job, TlPass *root, TlText text, TlBuffer *out);

/* The same with tl_machine_recall(), for bytes that are not empty or cut short. */
bool tl_route_recall(TlMachineCache *cache, TlPass *root, TlText bytes, TlBuffer *out);

#endif
