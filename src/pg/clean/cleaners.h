/* The steps of fix_mojibake() and clean_text() that text_profile() tries too. All on UTF-8. */
#ifndef TL_PG_CLEAN_CLEANERS_H
#define TL_PG_CLEAN_CLEANERS_H

#include "base/utf8.h"

/* Returns the text itself if there is nothing to mend. */
TlText tl_without_mojibake(TlText utf8);

TlText tl_in_nfc(TlText utf8);

#endif
