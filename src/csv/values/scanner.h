/* A place in a value, for the scanners of dates and of times. */
#ifndef TL_CSV_VALUES_SCANNER_H
#define TL_CSV_VALUES_SCANNER_H

#include "base/utf8.h"

typedef struct TlCsvScanner
{
	const char *at;
	const char *end;
} TlCsvScanner;

/* Steps over the wanted text, which is in lower case, if it is there in either case of ASCII. */
static inline bool
tl_csv_take(TlCsvScanner *scanner, const char *wanted)
{
	const char *at = scanner->at;

	for (; *wanted != '\0'; wanted++, at++)
		if (at == scanner->end || tl_ascii_lower(*at) != *wanted)
			return false;
	scanner->at = at;
	return true;
}

/* The byte that comes so many after the next, or 0 past the end. */
static inline char
tl_csv_peek(const TlCsvScanner *scanner, ptrdiff_t ahead)
{
	return scanner->end - scanner->at > ahead ? scanner->at[ahead] : '\0';
}

static inline bool
tl_csv_is_at_digit(const TlCsvScanner *scanner)
{
	return tl_is_ascii_digit(tl_csv_peek(scanner, 0));
}

#endif
