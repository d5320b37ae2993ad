/* People's names in Latin letters, for the functions that compare them. */
#ifndef TL_PG_TRANSLIT_ROMANIZE_NAME_H
#define TL_PG_TRANSLIT_ROMANIZE_NAME_H

#include "romanize/language.h"

/*
 * The usual spelling, in the current memory context. It is ASCII but for the characters that have
 * no spelling. ASCII is returned as it is.
 */
TlText tl_usual_name(TlText utf8, TlLanguage language);

#endif
