/*
 * A machine is a lazy DFA with output: a transducer. It runs a whole subtree of passes with one
 * table lookup for each character. Its table starts with what the snapshot has, if anything, and it
 * asks the fuser for any other transition when a text first needs it.
 */
#ifndef TL_TRANSFORM_FUSE_MACHINE_H
#define TL_TRANSFORM_FUSE_MACHINE_H

#include "transform/model/pass.h"
#include "transform/passes/tape.h"

/*
 * Appends the range's result, or refuses and appends nothing. The pass must be fusible, the
 * range not empty, and the job's cache prepared.
 */
bool tl_machine_run(TlJob *job, TlPass *pass, const TlSpan *span, TlBuffer *out);

/*
 * The same for a whole short text, from known transitions alone, which takes no job. The bytes must
 * not be cut short, but may be ill-formed: then some transition is not known.
 */
bool tl_machine_recall(TlMachineCache *cache, TlPass *pass, TlText bytes, TlBuffer *out);

/* Whether a text whose parts the machine has run could not have been too long as a whole. */
bool tl_machine_stays_within_limit(const TlMachine *machine, TlText text);

/* The tables of its leaves must be frozen. The machine is of no use afterwards. */
void tl_machine_save(TlJob *job, TlSnapshot *snapshot, TlMachine *machine);

#endif
