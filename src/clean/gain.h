/* How much less odd a run is, among its neighbors, once it is decoded. */
#ifndef TL_CLEAN_GAIN_H
#define TL_CLEAN_GAIN_H

#include "clean/evidence.h"

#define TL_BEYOND_DOUBT 32

/* The output so far ends in what the run means, which starts at the offset. */
int tl_gain(const TlRun *run, TlText output, size_t offset);

#endif
