/* What the loader reads: a value or a server file, through the record reader and the decoder. */
#ifndef TL_PG_LOAD_INPUT_H
#define TL_PG_LOAD_INPUT_H

#include "fmgr.h"

#include "base/error.h"
#include "csv/reader.h"
#include "pg/encoding/names.h"

typedef struct TlLoadInput
{
	TlText data;
	const char *path; /* NULL if it is data */
	int file;
	uint64 size;
	TlEncoding *encoding;
	TlCsvInput csv; /* for opening another reader */
	TlCsvReader *reader;
} TlLoadInput;

/* NULL if that argument of the call is. */
TlEncoding *tl_load_encoding_argument(FunctionCallInfo fcinfo, int number);

/* Leaves the reader after any byte order mark. */
void tl_load_open_input(TlLoadInput *input, TlEncoding *named);
void tl_load_close_input(const TlLoadInput *input);

/* Raises an error of src/csv. If it is the fault of a record, pass that too. */
__attribute__((noreturn)) void tl_load_raise(const TlLoadInput *input, const TlCsvRecord *record,
											 const TlError *error);

/*
 * Terminated UTF-8, or bytes of the file, in the server's encoding for a message. A character that
 * the encoding lacks is replaced.
 */
const char *tl_load_readable(TlText utf8);
char *tl_load_readable_raw(const TlLoadInput *input, TlText raw);

#endif
