/* The key of a person's name, as name_key() and the text search dictionary share it. */
#ifndef TL_PG_TRANSLIT_NAME_MATCHING_H
#define TL_PG_TRANSLIT_NAME_MATCHING_H

#include "romanize/language.h"

/* From and to UTF-8, in the current memory context. Empty if the name has no letter or digit. */
TlText tl_key_of_name(TlText name, TlLanguage language);

#endif
