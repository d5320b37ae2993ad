/* From a name as people write it to an entry: script codes, locales and language names. */
#ifndef TL_TRANSFORM_COMPILE_RESOLVE_H
#define TL_TRANSFORM_COMPILE_RESOLVE_H

#include "transform/compile/registry.h"

/* As ICU does it, which drops a variant that does not exist. NULL if nothing fits. */
TlEntry *tl_resolve(TlRegistry *registry, TlName name);

/*
 * For a name that a user wrote: the variant must exist, and an English language name as the source
 * is replaced by its code. On failure, the hint has the nearest ids.
 */
TlEntry *tl_resolve_strictly(TlRegistry *registry, TlName *name, TlError *error);

/* The script that a script name, a script code or a locale stands for, if there is one. */
UScriptCode tl_script_named(TlText name);

#endif
