/* Knowing the records among the rows that are no data: headers, totals and underlines. */
#ifndef TL_CSV_LANDMARKS_H
#define TL_CSV_LANDMARKS_H

#include "csv/format.h"
#include "csv/names.h"

typedef struct TlCsvLandmarks TlCsvLandmarks;

/* The columns, which may be NULL, help to know another header. */
TlCsvLandmarks *tl_csv_open_landmarks(TlArena *arena, const TlCsvLayout *layout,
									  const TlCsvColumns *columns);

/* Whether most of its values, and two at least, are different names. */
bool tl_csv_is_like_header(TlCsvLandmarks *landmarks, const TlCsvRecord *record);

/* In a file of one column nothing does, since a value may well equal its name. */
bool tl_csv_repeats_header(const TlCsvLayout *layout, const TlCsvRecord *record);

/* Whether it has two fields at least, and each is filled and has no digit. */
bool tl_csv_is_all_words(const TlCsvRecord *record);

/* A bit for each of the first 64 fields, as many as a word has, that starts with a digit. */
uint64_t tl_csv_numeric_fields(const TlCsvRecord *record);

/* Whether it is a word for "total" or "balance", and then only numbers and currencies. */
bool tl_csv_is_like_total(const TlCsvRecord *record);

/* Whether it is right below the header, and has only dashes under each name, as reports do. */
bool tl_csv_is_underline(const TlCsvLayout *layout, const TlCsvRecord *record);

#endif
