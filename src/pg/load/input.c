#include "postgres.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "catalog/pg_authid.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "storage/fd.h"
#include "utils/acl.h"

#include "pg/encoding/convert.h"
#include "pg/encoding/fit.h"
#include "pg/load/input.h"

#define RECORD_LIMIT_MB 8
#define NEXT_LINE 0x85

static size_t
read_input(void *context, uint64_t offset, char *into, size_t room)
{
	const TlLoadInput *input = context;
	size_t wanted = Min(room, input->size - offset);

	if (input->path == NULL)
	{
		memcpy(into, input->data.bytes + offset, wanted);
		return wanted;
	}

	ssize_t got = pg_pread(input->file, into, wanted, (off_t) offset);

	if (got < 0)
		ereport(ERROR, errcode_for_file_access(),
				errmsg("could not read file \"%s\": %m", input->path));
	if (got == 0 && wanted > 0)
		ereport(ERROR, errcode(ERRCODE_IO_ERROR),
				errmsg("file \"%s\" became shorter while it was read", input->path));
	return got;
}

static size_t
decode_input(void *context, TlText raw, TlBuffer *out)
{
	return tl_decode(((const TlLoadInput *) context)->encoding, raw, true, out);
}

static void
open_file(TlLoadInput *input)
{
	struct stat status;

	if (!has_privs_of_role(GetUserId(), ROLE_PG_READ_SERVER_FILES))
		ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
				errmsg("permission denied to load from a server file"),
				errdetail("Only roles with privileges of \"pg_read_server_files\" may do that."),
				errhint("Any role can pass the contents of a file to translit_load()."));

	/* Opening a named pipe would otherwise wait for a writer. */
	input->file = OpenTransientFile(input->path, O_RDONLY | O_NONBLOCK);
	if (input->file < 0 || fstat(input->file, &status) < 0)
	{
		bool is_missing = errno == ENOENT;

		ereport(ERROR, errcode_for_file_access(),
				errmsg("could not open file \"%s\" for reading: %m", input->path),
				is_missing ? errhint("The server reads this path. To load a file of the client, "
									 "pass its contents to translit_load().")
						   : 0);
	}
	if (!S_ISREG(status.st_mode))
		ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
				errmsg("\"%s\" is not a regular file", input->path));
	input->size = status.st_size;
}

static const char *
code_unit(TlEncoding *encoding, TlChar c)
{
	TlBuffer utf8 = {.arena = CurrentMemoryContext};
	TlBuffer unit = {.arena = CurrentMemoryContext};

	tl_buffer_append_char(&utf8, c);
	tl_encode(encoding, tl_buffer_text(&utf8), false, &unit);
	return unit.bytes;
}

void
tl_load_open_input(TlLoadInput *input, TlEncoding *named)
{
	char start[TL_LONGEST_MARK];
	size_t mark_length;

	input->size = input->data.length;
	if (input->path != NULL)
		open_file(input);

	TlEncoding *encoding = input->encoding = tl_encoding_of_data(
		named, (TlText){start, read_input(input, 0, start, sizeof(start))}, &mark_length);

	if (encoding->has_shift_states || !tl_encoding_has_char(encoding, '\n') ||
		!tl_encoding_has_char(encoding, '\r'))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot load a file in encoding \"%s\"", encoding->name),
				errdetail("Its lines cannot be decoded one by one."),
				errhint("Convert it first: encode_text(decode_text(data, encoding), 'UTF8')."));

	TlCsvInput csv = {.context = input,
					  .read = read_input,
					  .decode = decode_input,
					  .unit_bytes = encoding->unit_bytes,
					  .carriage_return = code_unit(encoding, '\r'),
					  .line_feed = code_unit(encoding, '\n'),
					  .record_limit = (size_t) RECORD_LIMIT_MB * 1024 * 1024};
	bool is_ebcdic = encoding->is_single_byte && *csv.line_feed != '\n';

	csv.next_line = is_ebcdic && tl_encoding_has_char(encoding, NEXT_LINE)
						? code_unit(encoding, NEXT_LINE)
						: csv.line_feed;
	input->reader = tl_csv_open(CurrentMemoryContext, &csv);
	tl_csv_seek(input->reader, (TlCsvPosition){.offset = mark_length, .line = 1});
}

void
tl_load_close_input(const TlLoadInput *input)
{
	if (input->path != NULL)
		CloseTransientFile(input->file);
}

void
tl_load_check_record(const TlLoadInput *input, const TlCsvRecord *record)
{
	size_t bad = record->bad_byte;

	if (record->fault == TL_CSV_BAD_BYTES)
		tl_raise_bad_bytes(input->encoding,
						   (TlText){record->raw.bytes + bad, record->raw.length - bad},
						   record->start.offset + bad);
	if (record->fault == TL_CSV_UNCLOSED_QUOTE)
		ereport(ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
				errmsg("quoted field is never closed"),
				errdetail("It has to end before a delimiter or a line end, within %d MB.",
						  RECORD_LIMIT_MB));
	if (record->fault == TL_CSV_TEXT_AFTER_QUOTE)
		ereport(ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
				errmsg("text follows the closing quote of a field"),
				errhint("Write a quote inside a quoted field twice."));
	if (record->fault == TL_CSV_LINE_TOO_LONG)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("line " INT64_FORMAT " is longer than the limit of %d MB for a record",
					   (int64) record->start.line, RECORD_LIMIT_MB));
}

const char *
tl_load_readable(TlText utf8)
{
	TlBuffer out = {.arena = CurrentMemoryContext};

	if (GetDatabaseEncoding() == PG_UTF8 || GetDatabaseEncoding() == PG_SQL_ASCII)
		return utf8.bytes;
	tl_encode(tl_encoding_open(tl_text(GetDatabaseEncodingName())), utf8, true, &out);
	return tl_buffer_text(&out).bytes;
}

char *
tl_load_readable_raw(const TlLoadInput *input, TlText raw)
{
	TlBuffer utf8 = {.arena = CurrentMemoryContext};

	tl_decode(input->encoding, raw, true, &utf8);
	return unconstify(char *, tl_load_readable(tl_buffer_text(&utf8)));
}
