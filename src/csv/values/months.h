/* The names of the months and their abbreviations, in English and a dozen other languages. */
#ifndef TL_CSV_VALUES_MONTHS_H
#define TL_CSV_VALUES_MONTHS_H

#include "base/intern.h"

/* Starts as {.names.pool.arena = ...}. The other languages are read from ICU when first needed. */
typedef struct TlCsvMonths
{
	TlInterner names;
	TL_ARRAY(int) numbers;
} TlCsvMonths;

/* From 1, in any letter case. 0 if the word is no month, or different months in two languages. */
int tl_csv_month(TlCsvMonths *months, TlText word);

/* Only those that PostgreSQL knows too. */
int tl_csv_english_month(TlText word);

#endif
