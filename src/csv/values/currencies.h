/* What may stand beside an amount to name its currency: "€", "US$", "EUR", "zł". */
#ifndef TL_CSV_VALUES_CURRENCIES_H
#define TL_CSV_VALUES_CURRENCIES_H

#include "base/utf8.h"

/* Room for the longest, and a terminator. */
#define TL_CSV_CURRENCY_BYTES 16

/* The currency that the text starts with, or an empty text. */
TlText tl_csv_leading_currency(TlText text);

#endif
