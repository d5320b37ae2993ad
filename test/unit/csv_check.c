#include "csv_check.h"

#include "csv/reader.h"
#include "host.h"

#define END (-1)
#define BAD 0xFFFD

typedef struct File
{
	TlText data;
	size_t unit;
	TlCsvDialect dialect;
	size_t limit;
	size_t largest_read;
} File;

/* A record as the naive reader sees it. Each field ends with NUL, and starts with = unless NULL. */
typedef struct Expected
{
	size_t end;
	size_t next;
	int lines;
	TlCsvFault fault;
	TlBuffer fields;
} Expected;

static TlChar
char_at(TlText data, size_t unit, size_t at)
{
	if (at >= data.length)
		return END;
	if (at + unit > data.length || (int8_t) data.bytes[at] <= 0 ||
		memcmp(data.bytes + at + 1, "\0\0\0", unit - 1) != 0)
		return BAD;
	return data.bytes[at];
}

static size_t
read_file(void *context, uint64_t offset, char *into, size_t room)
{
	const File *file = context;
	size_t length = TL_MIN(TL_MIN(room, file->largest_read), file->data.length - offset);

	memcpy(into, file->data.bytes + offset, length);
	return length;
}

static size_t
decode_file(void *context, TlText raw, TlBuffer *out)
{
	const File *file = context;
	size_t first_bad = raw.length;

	for (size_t at = 0; at < raw.length; at += file->unit)
	{
		TlChar c = char_at(raw, file->unit, at);

		if (c == BAD)
			first_bad = TL_MIN(first_bad, at);
		tl_buffer_append_char(out, c);
	}
	return first_bad;
}

/* The code units of the line end at this place, or 0. */
static size_t
line_end_at(const File *file, size_t at)
{
	TlChar c = char_at(file->data, file->unit, at);
	TlChar second = char_at(file->data, file->unit, at + file->unit);

	if (c != '\r')
		return c == '\n';
	if (second == '\n')
		return 2;
	if (second == '\r' && char_at(file->data, file->unit, at + 2 * file->unit) == '\n')
		return 3;
	return file->dialect.cr_ends_record || second == END;
}

typedef enum State
{
	START,
	PLAIN,
	QUOTED,
	ESCAPED,
	CLOSED,
	AFTER_CLOSED,
	BROKEN
} State;

static State
next_state(const TlCsvDialect *dialect, State state, TlChar c, Expected *record)
{
	if (state == BROKEN)
		return BROKEN;
	if (state == QUOTED && (c == dialect->quote || c == dialect->escape))
		return c == dialect->quote ? CLOSED : ESCAPED;
	if (state == ESCAPED && c != dialect->quote && c != dialect->escape)
		tl_buffer_append_char(&record->fields, dialect->escape);
	if (state == QUOTED || state == ESCAPED || (state == CLOSED && c == dialect->quote))
	{
		tl_buffer_append_char(&record->fields, c);
		return QUOTED;
	}
	if (c == dialect->delimiter)
	{
		tl_buffer_append_char(&record->fields, '\0');
		return START;
	}
	if (state == CLOSED || state == AFTER_CLOSED)
		return c == ' ' || c == '\t' ? AFTER_CLOSED : BROKEN;
	if (state == START)
		tl_buffer_append_char(&record->fields, '=');
	if (state == START && c == dialect->quote)
		return QUOTED;
	if (c == '\r')
		record->fault = TL_CSV_LONE_CR;
	tl_buffer_append_char(&record->fields, c);
	return PLAIN;
}

/* How many bytes of blanks stand here before a field that is quoted but for them. */
static size_t
blanks_before_quotes(const File *file, size_t start, Expected *record)
{
	size_t kept = record->fields.length;
	TlCsvFault fault = record->fault;
	size_t at = start;
	State state = QUOTED;

	while (char_at(file->data, file->unit, at) == ' ' ||
		   char_at(file->data, file->unit, at) == '\t')
		at += file->unit;
	if (at == start || char_at(file->data, file->unit, at) != file->dialect.quote)
		return 0;
	for (size_t next = at + file->unit; next < file->data.length && state != START;
		 next += file->unit)
	{
		if (line_end_at(file, next) > 0)
			break;
		state = next_state(&file->dialect, state, char_at(file->data, file->unit, next), record);
		if (state == BROKEN)
			break;
	}
	record->fields.length = kept;
	record->fault = fault;
	return state == BROKEN ? 0 : at - start;
}

/* Reads a character at a time, to the end of the record or of its first line. */
static void
read_naively(const File *file, size_t at, bool one_line, Expected *record)
{
	State state = START;
	size_t line_end = 0;
	size_t counted_until = 0;

	record->fault = TL_CSV_SOUND;
	record->fields.length = 0;
	record->lines = 1;
	for (; at < file->data.length; at += file->unit)
	{
		/* Whether such a field is quoted is decided within its line. */
		at += state == START ? blanks_before_quotes(file, at, record) : 0;

		size_t found = at >= counted_until ? line_end_at(file, at) * file->unit : 0;

		if (found > 0 && ((state != QUOTED && state != ESCAPED) || one_line))
		{
			line_end = found;
			break;
		}
		if (found > 0)
		{
			counted_until = at + found;
			record->lines++;
		}
		state = next_state(&file->dialect, state, char_at(file->data, file->unit, at), record);
	}
	tl_buffer_append_char(&record->fields, '\0');
	record->end = TL_MIN(at, file->data.length);
	record->next = record->end + line_end;
	if (state == QUOTED || state == ESCAPED)
		record->fault = TL_CSV_UNCLOSED_QUOTE;
	else if (state == BROKEN)
		record->fault = TL_CSV_TEXT_AFTER_QUOTE;
}

static void
check_fields(const TlCsvRecord *record, TlText expected)
{
	size_t count = 0;
	size_t filled = 0;

	for (const char *at = expected.bytes; at < expected.bytes + expected.length;
		 at += strlen(at) + 1)
	{
		TlText field = tl_text(at + (*at == '='));

		if (count < TL_CSV_KEPT_FIELDS)
		{
			TlText found = record->fields[count];

			CHECK(*at == '\0' ? found.bytes == NULL
							  : tl_text_equal(found, field) && found.bytes[found.length] == '\0',
				  "field %zu differs", count);
		}
		count++;
		filled = field.length > 0 ? count : filled;
	}
	CHECK(record->field_count == count && record->filled_count == filled, "counts differ");
	CHECK(record->is_blank == (expected.length == count), "blankness differs");
}

/* Returns where the next record starts. */
static TlCsvPosition
check_record(const File *file, TlCsvPosition at, const TlCsvRecord *record, Expected *expected)
{
	CHECK(record != NULL, "the reader ends early");
	CHECK(record->start.offset == at.offset && record->start.line == at.line, "wrong start");
	read_naively(file, at.offset, false, expected);
	if ((expected->fault != TL_CSV_SOUND && expected->fault != TL_CSV_LONE_CR) ||
		expected->end - at.offset > file->limit)
		read_naively(file, at.offset, true, expected);

	TlText raw = {file->data.bytes + at.offset, expected->end - at.offset};

	if (raw.length > file->limit)
	{
		CHECK(record->fault == TL_CSV_LINE_TOO_LONG, "the limit is not kept");
		return (TlCsvPosition){expected->next, at.line + 1};
	}
	for (size_t i = 0; i < raw.length; i += file->unit)
		if (char_at(raw, file->unit, i) == BAD)
			expected->fault = TL_CSV_BAD_BYTES;
	CHECK(tl_text_equal(record->raw, raw), "wrong bytes in line %d", (int) at.line);
	CHECK(record->fault == expected->fault, "wrong fault in line %d", (int) at.line);
	if (record->fault == TL_CSV_SOUND)
		check_fields(record, tl_buffer_text(&expected->fields));
	return (TlCsvPosition){expected->next, at.line + expected->lines};
}

void
check_csv_reader(TlText data, uint8_t shape, uint8_t quoting, uint8_t limit)
{
	static const size_t units[] = {1, 1, 2, 4};
	static const TlChar delimiters[] = {',', ',', ';', BAD};
	static const size_t reads[] = {1, 3, 17, SIZE_MAX};
	static const TlChar quotes[] = {'"', '"', '"', 0};
	TlCsvDialect dialect = {.delimiter = delimiters[shape / 4 % 4],
							.quote = quotes[quoting % 4],
							.escape = quoting % 4 == 0 ? '\\' : 0,
							.cr_ends_record = quoting / 4 % 2};
	File file = {data, units[shape % 4], dialect, limit > 0 ? limit : 1 << 20,
				 reads[shape / 16 % 4]};
	TlCsvInput input = {&file,    read_file, decode_file, file.unit,
						"\r\0\0", "\n\0\0",  "\n\0\0",    file.limit};
	TlArena *arena = tl_arena_create(NULL, "csv check");
	TlCsvReader *reader = tl_csv_open(arena, &input);
	Expected expected = {.fields.arena = arena};
	TL_ARRAY(TlCsvPosition) starts = {0};
	TlCsvPosition at = {.line = 1};

	tl_csv_set_dialect(reader, &dialect);
	while (at.offset < data.length)
	{
		const TlCsvRecord *record = tl_csv_next(reader);

		TL_PUSH(arena, starts, at);
		at = check_record(&file, at, record, &expected);
		if (record->fault == TL_CSV_LINE_TOO_LONG)
			tl_csv_seek(reader, at);
		if (shape / 64 == 3)
			tl_csv_free_buffers(reader);
	}
	CHECK(tl_csv_next(reader) == NULL, "the reader goes on past the end");

	/* Each record reads the same after a seek. */
	uint64_t seed = shape;

	for (size_t i = 0; i < starts.count; i++)
	{
		at = starts.items[random_below(&seed, starts.count)];
		tl_csv_seek(reader, at);
		check_record(&file, at, tl_csv_next(reader), &expected);
	}
	tl_arena_destroy(arena);
}
