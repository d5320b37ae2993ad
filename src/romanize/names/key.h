/* A key that is equal for the spellings of one person's name. */
#ifndef TL_ROMANIZE_NAMES_KEY_H
#define TL_ROMANIZE_NAMES_KEY_H

#include "base/buffer.h"

/* The file of src/rules that turns a name in Latin letters into its sounds. */
#define TL_NAME_SOUND_RULES "name_sounds"

/* Appends the key of a name's sounds, which is empty only if they are. */
void tl_append_name_key(TlText sounds, TlBuffer *out);

#endif
