/* What the loader reads: a value or a server file, through the record reader and the decoder. */
#ifndef TL_PG_LOAD_INPUT_H
#define TL_PG_LOAD_INPUT_H

#include "csv/reader.h"
#include "pg/encoding/names.h"

typedef struct TlLoadInput
{
	TlText data;
	const char *path; /* NULL if it is data */
	int file;
	uint64 size;
	TlEncoding *encoding;
	TlCsvReader *reader;
} TlLoadInput;

/* Leaves the reader after any byte order mark. */
void tl_load_open_input(TlLoadInput *input, TlEncoding *named);
void tl_load_close_input(const TlLoadInput *input);

/* Raises the record's fault, if it has one. */
void tl_load_check_record(const TlLoadInput *input, const TlCsvRecord *record);

/*
 * Terminated UTF-8, or bytes of the file, in the server's encoding for a message. A character that
 * the encoding lacks is replaced.
 */
const char *tl_load_readable(TlText utf8);
char *tl_load_readable_raw(const TlLoadInput *input, TlText raw);

#endif
