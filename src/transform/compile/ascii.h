/* Proving from its rules that a transform leaves ASCII text alone. */
#ifndef TL_TRANSFORM_COMPILE_ASCII_H
#define TL_TRANSFORM_COMPILE_ASCII_H

#include "transform/model/job.h"
#include "transform/model/pass.h"

/* False when in doubt, or if a part of the transform cannot be loaded. */
bool tl_pass_keeps_ascii(TlJob *job, TlPass *pass);

#endif
