/* Truth values in a file's own words, or as a spreadsheet saves them in its user's language. */
#ifndef TL_CSV_VALUES_BOOLEANS_H
#define TL_CSV_VALUES_BOOLEANS_H

#include "csv/format.h"

/* "true" for "WAHR". Any other text comes back as it is. */
TlText tl_csv_boolean_in_english(const TlCsvStyle *style, TlText text);

/* Whether it is one of the words, in any letter case and whatever space is around them. */
bool tl_csv_is_among(const TlCsvWords *words, TlText word);

#endif
