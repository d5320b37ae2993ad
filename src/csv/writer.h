/* Writing a field so that the reader gives it back, and knowing one that a spreadsheet would run.
 */
#ifndef TL_CSV_WRITER_H
#define TL_CSV_WRITER_H

#include "csv/fields.h"

typedef struct TlCsvWriter
{
	TlCsvDialect dialect;
	bool is_suspect[UINT8_MAX + 1]; /* the first bytes of the characters that need quotes */
	TlChar special[8];
	size_t special_count;
} TlCsvWriter;

/* `more` is terminated UTF-8: up to four characters that need quotes too. */
TlCsvWriter tl_csv_writer(const TlCsvDialect *dialect, const char *more);

/* Whether the value would not come back as it is without quotes. An empty one would be NULL. */
bool tl_csv_needs_quotes(const TlCsvWriter *writer, TlText value, bool starts_record);

/* The dialect has to have a quote. */
void tl_csv_write_quoted(const TlCsvWriter *writer, TlText value, TlBuffer *out);

/* It starts with =, @, + or -, and is no plain number or telephone number. */
bool tl_csv_is_formula(TlText value);

#endif
