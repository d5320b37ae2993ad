/* Choosing the one machine that may run a transform over a whole text. */
#ifndef TL_TRANSFORM_RUN_ROUTE_H
#define TL_TRANSFORM_RUN_ROUTE_H

#include "transform/model/job.h"
#include "transform/model/pass.h"
#include "transform/source.h"

/*
 * TL_PATH_FAILED is a refusal, which appends nothing and is no error. The text is UTF-8 and not
 * empty, and the job's cache is prepared.
 */
TlPath tl_route_run(TlJob *job, TlPass *root, TlText text, TlBuffer *out);

/* The same with tl_machine_recall(), for bytes that are not empty or cut short. */
TlPath tl_route_recall(TlMachineCache *cache, TlPass *root, TlText bytes, TlBuffer *out);

/* The pass whose machine runs the root on text of this script, if there is one yet. */
TlPass *tl_route_pass(const TlMachineCache *cache, TlPass *root, UScriptCode script);

#endif
