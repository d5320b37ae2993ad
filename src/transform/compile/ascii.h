/* Proving from its rules that a transform leaves ASCII text alone. */
#ifndef TL_TRANSFORM_COMPILE_ASCII_H
#define TL_TRANSFORM_COMPILE_ASCII_H

#include "transform/model/pass.h"
#include "transform/budget.h"

/* False when in doubt, or if a part of the transform cannot be loaded. */
bool tl_pass_keeps_ascii(TlRun *run, TlPass *pass);

#endif
