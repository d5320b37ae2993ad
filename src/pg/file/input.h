/* The file to read: a value or a file of the server, perhaps gzipped, and its encoding. */
#ifndef TL_PG_FILE_INPUT_H
#define TL_PG_FILE_INPUT_H

#include "base/error.h"
#include "csv/reader.h"
#include "pg/file/options.h"
#include "pg/file/unzip.h"

/* Starts with either its data or its path. */
typedef struct TlFileInput
{
	TlText data;
	const char *path;

	MemoryContext context;
	int file;
	uint64 size;      /* as it is stored */
	uint64 text_size; /* unzipped and without a last Ctrl-Z; UINT64_MAX until that is known */
	TlEncoding *encoding;
	const char *control_z; /* as a code unit of several bytes */
	TlCsvInput csv;

	TlUnzip *unzip; /* NULL unless it is gzipped */
	TlCsvReader *reader;
} TlFileInput;

/* Leaves the reader after any byte order mark. */
void tl_file_open_input(TlFileInput *input, const TlFileOptions *options);
void tl_file_close_input(const TlFileInput *input);

/* One more reader, which does not disturb the first. */
TlCsvReader *tl_file_open_reader(TlFileInput *input);

/* How much of its size has been read. */
uint64 tl_file_progress(const TlFileInput *input);

/* Raises unless the records of a file in that encoding can be read one by one. */
void tl_file_check_encoding(TlEncoding *encoding, const TlCsvDialect *dialect);

/* EBCDIC has a third line end. */
#define TL_FILE_NEXT_LINE 0x85
bool tl_file_is_ebcdic(TlEncoding *encoding);

/* Raises an error of src/csv. If it is the fault of a record, pass that and its input too. */
__attribute__((noreturn)) void tl_file_raise(const TlFileInput *input, const TlCsvRecord *record,
											 const TlError *error);

/* The same with another hint, which is in the server's encoding. */
__attribute__((noreturn)) void tl_file_raise_with_hint(const TlError *error, const char *hint);

/*
 * Terminated UTF-8, or bytes of the file, in the server's encoding for a message. A character that
 * the encoding lacks is replaced.
 */
const char *tl_file_readable(TlText utf8);
char *tl_file_readable_raw(const TlFileInput *input, TlText raw);

#endif
