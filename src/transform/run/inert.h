/* Passing over the text that a transform cannot change, which is told from its characters alone. */
#ifndef TL_TRANSFORM_RUN_INERT_H
#define TL_TRANSFORM_RUN_INERT_H

#include "transform/fuse/cache.h"
#include "transform/source.h"

/*
 * Whether the root, which must suit a machine, has such text. Until a call with a job has found
 * out, the answer is no.
 */
bool tl_has_inert_chars(TlMachineCache *cache, TlJob *job, TlPass *root);

/*
 * For a root that has, runs its machine on the other parts of the text. Returns TL_PATH_UNCHANGED,
 * TL_PATH_FUSED, or TL_PATH_FAILED if the machine refuses, which appends nothing and is no error.
 *
 * With no job it uses known transitions alone, and takes any bytes that are not cut short.
 */
TlPath tl_run_around_inert(TlMachineCache *cache, TlJob *job, TlPass *root, TlText bytes,
						   TlBuffer *out);

/* Examines all characters, so that the reader need not. */
void tl_inert_chars_save(TlMachineCache *cache, TlSnapshot *snapshot, TlPass *root);

#endif
