/* The steps of fix_mojibake() and clean_text() that text_profile() tries too. All on UTF-8. */
#ifndef TL_PG_CLEAN_CLEANERS_H
#define TL_PG_CLEAN_CLEANERS_H

#include "base/utf8.h"

/* Returns the text itself if there is nothing to mend. */
TlText tl_without_mojibake(TlText utf8);

/* Returns the text itself if its characters show that it is in NFC, as nearly all do. */
TlText tl_in_nfc(TlText utf8);

#endif
