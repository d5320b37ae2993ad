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
#include "pg/encoding/mark.h"
#include "pg/errors.h"
#include "pg/load/input.h"
#include "pg/text.h"

#define RECORD_LIMIT_MB 8
#define NEXT_LINE 0x85
#define CONTROL_Z 0x1A
#define LONGEST_SIGNATURE 8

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
		bool is_bad_path = errno == ENAMETOOLONG || errno == ELOOP || errno == ENXIO;

		ereport(ERROR, is_bad_path ? errcode(ERRCODE_UNDEFINED_FILE) : errcode_for_file_access(),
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

static void
refuse_other_formats(TlText start)
{
	static const struct
	{
		const char *signature;
		const char *format;
		const char *hint;
	} formats[] = {{"\x1F\x8B", "compressed with gzip", "Decompress it first."},
				   {"\x28\xB5\x2F\xFD", "compressed with Zstandard", "Decompress it first."},
				   {"PK\x03\x04", "a zip archive or an Excel workbook (xlsx)",
					"Unpack it, or save the sheet as CSV."},
				   {"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "an old Excel workbook (xls)",
					"Save the sheet as CSV."}};

	for (size_t i = 0; i < lengthof(formats); i++)
		if (start.length >= strlen(formats[i].signature) &&
			memcmp(start.bytes, formats[i].signature, strlen(formats[i].signature)) == 0)
			ereport(ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
					errmsg("the file is not text: it is %s", formats[i].format),
					errhint("%s", formats[i].hint));
}

/* DOS ends a file with Ctrl-Z. In UTF-16 that is a whole code unit, or one byte too many. */
static void
drop_control_z(TlLoadInput *input)
{
	size_t unit = input->encoding->unit_bytes;
	size_t length = input->size % unit == 0 ? unit : 1;
	char last[TL_LONGEST_MARK];

	if (input->size == 0 || read_input(input, input->size - length, last, length) < length)
		return;
	if (length == 1 ? last[0] == CONTROL_Z
					: memcmp(last, code_unit(input->encoding, CONTROL_Z), length) == 0)
		input->size -= length;
}

TlEncoding *
tl_load_encoding_argument(FunctionCallInfo fcinfo, int number)
{
	return PG_ARGISNULL(number) ? NULL : tl_encoding_open(tl_text_bytes(PG_GETARG_TEXT_PP(number)));
}

void
tl_load_open_input(TlLoadInput *input, TlEncoding *named)
{
	char bytes[LONGEST_SIGNATURE];
	size_t mark_length;

	input->size = input->data.length;
	if (input->path != NULL)
		open_file(input);

	TlText start = {bytes, read_input(input, 0, bytes, sizeof(bytes))};

	refuse_other_formats(start);

	TlEncoding *encoding = input->encoding = tl_encoding_of_data(named, start, &mark_length);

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
	drop_control_z(input);
	input->csv = csv;
	input->reader = tl_csv_open(CurrentMemoryContext, &csv);
	tl_csv_seek(input->reader, (TlCsvPosition){.offset = mark_length, .line = 1});
}

void
tl_load_close_input(const TlLoadInput *input)
{
	if (input->path != NULL)
		CloseTransientFile(input->file);
}

/* An error may quote the file, and the database may lack some of its characters. */
static const char *
readable_part(const char *utf8)
{
	size_t whole = pg_encoding_verifymbstr(PG_UTF8, utf8, (int) strlen(utf8));

	return tl_load_readable(tl_text(pnstrdup(utf8, whole)));
}

void
tl_load_raise(const TlLoadInput *input, const TlCsvRecord *record, const TlError *error)
{
	if (error->status == TL_INVALID_CHARACTER && record != NULL)
		tl_raise_bad_bytes(
			input->encoding,
			(TlText){record->raw.bytes + record->bad_byte, record->raw.length - record->bad_byte},
			record->start.offset + record->bad_byte);
	if (error->status == TL_LIMIT_EXCEEDED)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("%s of %d MB for a record", error->message, RECORD_LIMIT_MB));
	ereport(ERROR, errcode(tl_sqlstate(error->status)), errmsg("%s", readable_part(error->message)),
			*error->detail ? errdetail("%s", readable_part(error->detail)) : 0,
			*error->hint ? errhint("%s", readable_part(error->hint)) : 0);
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
