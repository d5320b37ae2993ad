/* Truth values as a spreadsheet saves them in its user's language. */
#ifndef TL_CSV_VALUES_BOOLEANS_H
#define TL_CSV_VALUES_BOOLEANS_H

#include "base/utf8.h"

/* "true" for "WAHR". Any other text comes back as it is. */
TlText tl_csv_boolean_in_english(TlText text);

#endif
