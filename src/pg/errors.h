/* Raising errors: those of the lower layers, and bad options. */
#ifndef TL_PG_ERRORS_H
#define TL_PG_ERRORS_H

#include "base/error.h"

__attribute__((noreturn)) void tl_raise(const TlError *error);

int tl_sqlstate(TlStatus status);

/* The index of an option's value among choices that end with NULL, ignoring case; else 22023. */
int tl_choose(const char *option, const text *value, const char *const *choices);

#endif
