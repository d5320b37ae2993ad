/* Compiled passes in a snapshot. */
#ifndef TL_TRANSFORM_COMPILE_SAVED_H
#define TL_TRANSFORM_COMPILE_SAVED_H

#include "transform/model/pass.h"

/* Adds the pass, and sets its number. The entry of any filter in it must have been compiled. */
TlSaved tl_pass_save(TlSnapshot *snapshot, TlPass *pass);

/* The same pass each time. NULL if ICU fails to open an algorithm. */
TlPass *tl_pass_load(TlSnapshot *snapshot, TlSaved number, TlError *error);

#endif
