/* What a function can know about the place that calls it. */
#ifndef TL_PG_CALL_H
#define TL_PG_CALL_H

#include "fmgr.h"

/* Whether the arguments from this one on are the same at each call through this FmgrInfo. */
bool tl_arguments_are_constant(FunctionCallInfo fcinfo, int first);

#endif
