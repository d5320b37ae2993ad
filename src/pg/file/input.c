#include "postgres.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "catalog/pg_authid.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "storage/fd.h"
#include "utils/acl.h"

#include "csv/gzip.h"
#include "pg/encoding/convert.h"
#include "pg/encoding/fit.h"
#include "pg/encoding/mark.h"
#include "pg/encoding/names.h"
#include "pg/errors.h"
#include "pg/file/input.h"
#include "pg/text.h"

#define CONTROL_Z 0x1A
#define LONGEST_SIGNATURE 8

/* What one reader reads. */
typedef struct Source
{
	TlFileInput *input;
	TlUnzipStream *stream; /* NULL unless the file is gzipped */
} Source;

static size_t
read_stored(void *context, uint64_t offset, char *into, size_t room)
{
	const TlFileInput *input = context;
	size_t wanted = (size_t) Min(room, input->size - offset);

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
read_unzipped(const Source *source, uint64 offset, char *into, size_t room)
{
	return source->stream != NULL ? tl_unzip_read(source->stream, offset, into, room)
								  : read_stored(source->input, offset, into, room);
}

/* DOS ends a file with Ctrl-Z. In UTF-16 that is a whole code unit, or one byte too many. */
static size_t
read_text(void *context, uint64_t offset, char *into, size_t room)
{
	const Source *source = context;
	TlFileInput *input = source->input;

	if (offset >= input->text_size)
		return 0;

	size_t got = read_unzipped(source, offset, into, (size_t) Min(room, input->text_size - offset));
	size_t last = (offset + got) % input->csv.unit_bytes == 0 ? input->csv.unit_bytes : 1;
	char beyond;

	if (input->text_size == UINT64_MAX && got >= last &&
		(last == 1 ? into[got - 1] == CONTROL_Z
				   : memcmp(into + got - last, input->control_z, last) == 0) &&
		read_unzipped(source, offset + got, &beyond, 1) == 0)
	{
		got -= last;
		input->text_size = offset + got;
	}
	return got;
}

static size_t
decode_text(void *context, TlText raw, TlBuffer *out)
{
	TlEncoding *encoding = ((const Source *) context)->input->encoding;

	/* Most records are good UTF-8 as they are. PostgreSQL's own encodings all extend ASCII. */
	bool is_utf8 = encoding->kind == TL_CONVERTER_UTF8 ? tl_utf8_is_valid(raw)
													   : encoding->kind == TL_CONVERTER_POSTGRES &&
															 tl_ascii_prefix(raw) == raw.length;

	if (!is_utf8 || memchr(raw.bytes, '\0', raw.length) != NULL)
		return tl_decode(encoding, raw, true, out);
	tl_buffer_append(out, raw);
	return raw.length;
}

static void
open_file(TlFileInput *input)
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
	} formats[] = {{TL_GZIP_SIGNATURE, "compressed with gzip twice", "Decompress it once."},
				   {"\x28\xB5\x2F\xFD", "compressed with Zstandard", "Decompress it first."},
				   {"PK\x03\x04", "a zip archive or an Excel workbook (xlsx)",
					"Unpack it, or save the sheet as CSV."},
				   {"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "an old Excel workbook (xls)",
					"Save the sheet as CSV."}};

	for (size_t i = 0; i < lengthof(formats); i++)
		if (tl_text_starts_with(start, tl_text(formats[i].signature)))
			ereport(ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
					errmsg("the file is not text: it is %s", formats[i].format),
					errhint("%s", formats[i].hint));
}

bool
tl_file_is_ebcdic(TlEncoding *encoding)
{
	return encoding->unit_bytes == 1 && tl_encoding_has_char(encoding, '0') &&
		   *code_unit(encoding, '0') == '\xF0';
}

void
tl_file_check_encoding(TlEncoding *encoding, const TlCsvDialect *dialect)
{
	/* A mainframe shifts back at the end of each fixed-width field. */
	if (!tl_encoding_has_char(encoding, '\n') || !tl_encoding_has_char(encoding, '\r') ||
		(encoding->has_shift_states && !(dialect->width_count > 0 && tl_file_is_ebcdic(encoding))))
		ereport(
			ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("cannot load or write a file in encoding \"%s\"", encoding->name),
			errdetail("Its lines cannot be decoded one by one."),
			errhint(
				"Convert the whole file from or to UTF8, with decode_text() and encode_text()."));
	for (size_t i = 0; i < dialect->width_count; i++)
		if (dialect->widths[i] % encoding->unit_bytes != 0)
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("widths in encoding \"%s\" have to be multiples of %d bytes",
						   encoding->name, encoding->unit_bytes));
}

static Source *
open_source(TlFileInput *input)
{
	Source source = {input, input->unzip != NULL ? tl_unzip_stream(input->unzip) : NULL};

	return tl_copy(input->context, &source, sizeof(source));
}

static TlCsvReader *
reader_of(Source *source)
{
	TlCsvInput csv = source->input->csv;

	csv.context = source;
	return tl_csv_open(source->input->context, &csv);
}

TlCsvReader *
tl_file_open_reader(TlFileInput *input)
{
	return reader_of(open_source(input));
}

void
tl_file_open_input(TlFileInput *input, const TlFileOptions *options)
{
	char bytes[LONGEST_SIGNATURE];
	size_t mark_length;

	input->context = CurrentMemoryContext;
	input->size = input->data.length;
	input->text_size = UINT64_MAX;
	if (input->path != NULL)
		open_file(input);

	TlText start = {bytes, read_stored(input, 0, bytes, sizeof(bytes))};

	if (tl_text_starts_with(start, tl_text(TL_GZIP_SIGNATURE)))
		input->unzip = tl_unzip_open(read_stored, input);

	Source *source = open_source(input);

	start.length = read_unzipped(source, 0, bytes, sizeof(bytes));
	refuse_other_formats(start);

	TlEncoding *encoding = tl_encoding_of_data(options->encoding, start, &mark_length);

	tl_file_check_encoding(encoding, &options->format.dialect);

	bool has_next_line =
		tl_file_is_ebcdic(encoding) && tl_encoding_has_char(encoding, TL_FILE_NEXT_LINE);

	input->encoding = encoding;
	input->control_z = encoding->unit_bytes > 1 ? code_unit(encoding, CONTROL_Z) : NULL;
	input->csv =
		(TlCsvInput){.read = read_text,
					 .decode = decode_text,
					 .unit_bytes = encoding->unit_bytes,
					 .carriage_return = code_unit(encoding, '\r'),
					 .line_feed = code_unit(encoding, '\n'),
					 .next_line = code_unit(encoding, has_next_line ? TL_FILE_NEXT_LINE : '\n'),
					 .record_limit = (size_t) TL_FILE_RECORD_LIMIT};
	input->reader = reader_of(source);
	tl_csv_seek(input->reader, (TlCsvPosition){.offset = mark_length, .line = 1});
}

void
tl_file_close_input(const TlFileInput *input)
{
	if (input->unzip != NULL)
		tl_unzip_close(input->unzip);
	if (input->path != NULL)
		CloseTransientFile(input->file);
}

uint64
tl_file_progress(const TlFileInput *input)
{
	return input->unzip != NULL ? tl_unzip_progress(input->unzip)
								: tl_csv_position(input->reader).offset;
}

/* An error may quote the file, and the database may lack some of its characters. */
static const char *
readable_part(const char *utf8)
{
	size_t whole = pg_encoding_verifymbstr(PG_UTF8, utf8, (int) strlen(utf8));

	return tl_file_readable(tl_text(pnstrdup(utf8, whole)));
}

void
tl_file_raise_with_hint(const TlError *error, const char *hint)
{
	ereport(ERROR, errcode(tl_sqlstate(error->status)), errmsg("%s", readable_part(error->message)),
			*error->detail ? errdetail("%s", readable_part(error->detail)) : 0,
			*hint ? errhint("%s", hint) : 0);
}

void
tl_file_raise(const TlFileInput *input, const TlCsvRecord *record, const TlError *error)
{
	if (record != NULL && record->fault == TL_CSV_BAD_BYTES &&
		error->status == TL_INVALID_CHARACTER)
		tl_raise_bad_bytes(
			input->encoding,
			(TlText){record->raw.bytes + record->bad_byte, record->raw.length - record->bad_byte},
			record->start.offset + record->bad_byte, true);
	if (error->status == TL_LIMIT_EXCEEDED)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("%s of %d MB for a record", error->message, TL_FILE_RECORD_LIMIT_MB));
	tl_file_raise_with_hint(error, readable_part(error->hint));
}

const char *
tl_file_readable(TlText utf8)
{
	TlBuffer out = {.arena = CurrentMemoryContext};

	if (GetDatabaseEncoding() == PG_UTF8 || GetDatabaseEncoding() == PG_SQL_ASCII)
		return utf8.bytes;
	tl_encode(tl_encoding_open(tl_text(GetDatabaseEncodingName())), utf8, true, &out);
	return tl_buffer_text(&out).bytes;
}

char *
tl_file_readable_raw(const TlFileInput *input, TlText raw)
{
	TlBuffer utf8 = {.arena = CurrentMemoryContext};

	tl_decode(input->encoding, raw, true, &utf8);
	return unconstify(char *, tl_file_readable(tl_buffer_text(&utf8)));
}
