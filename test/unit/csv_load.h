/* All of src/csv, put together as the loader does it. The unit test and the fuzzer share it. */
#ifndef TEST_CSV_LOAD_H
#define TEST_CSV_LOAD_H

#include "csv/sniff/survey.h"

/* In a loaded table, these end a value and a row, and stand for NULL and for a bad row. */
#define END_OF_VALUE "\x1F"
#define END_OF_ROW "\x1E"
#define NULL_VALUE "\x1D"
#define BAD_ROW "\x1C"

typedef struct CsvTable
{
	const char *const *names;
	const TlCsvKind *kinds;
	size_t width;
	bool finds_header_by_name; /* or else by width, and then fields go to the columns in order */
} CsvTable;

/* Reads UTF-8, and sets `out` to the rows. False if the file is refused. */
bool load_csv(TlText data, const TlCsvFormat *format, const CsvTable *table, TlBuffer *out,
			  TlError *error);

/* For a TlCsvInput whose context is a TlText. */
size_t read_text(void *context, uint64_t offset, char *into, size_t room);

#endif
