/* Numbers as people write them: "1.250,50", "1 200", "(19.99)", "12,50-", "12,-", "$5". */
#ifndef TL_CSV_VALUES_NUMBERS_H
#define TL_CSV_VALUES_NUMBERS_H

#include "csv/format.h"

typedef struct TlCsvNumber
{
	unsigned fits;       /* the conventions in which it is a number */
	unsigned decimal_in; /* the convention, if any, in which its last mark is the decimal one */
	size_t last_group;   /* the digits after that mark */
	bool has_points;     /* that group its digits in a reading with a decimal comma */
	bool is_negative;
	TlText currency; /* empty if it has none */
	TlText exponent;
	TlBuffer digits; /* set its arena once; it is reused */
} TlCsvNumber;

/* The text has to be terminated. False if it is a number in neither convention. */
bool tl_csv_scan_number(TlText text, TlCsvNumber *number);

/* Whether its value depends on the convention. */
static inline bool
tl_csv_number_varies(const TlCsvNumber *number)
{
	return number->fits != TL_CSV_ANY_DECIMAL || number->decimal_in != 0;
}

/* Whether its last mark may be the decimal one, and has more than zeros after it. */
bool tl_csv_number_has_fraction(const TlCsvNumber *number);

/* Appends it as SQL writes it. */
void tl_csv_write_number(const TlCsvNumber *number, unsigned convention, TlBuffer *out);

/* The same with digits alone. False if it is no integer, or its exponent may hide lost digits. */
bool tl_csv_write_integer(const TlCsvNumber *number, unsigned convention, TlBuffer *out);

#endif
