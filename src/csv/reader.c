/*
 * A record is read in three steps: find its first line in the undecoded bytes, decode that, and cut
 * it into fields. If the line ends inside quotes, the lines after it are followed until the quote
 * closes, and the whole stretch is cut again. If it never closes properly, the record is just its
 * first line, marked as broken, and reading goes on at the second. So a stray quote costs one row.
 */
#include "csv/reader.h"

/* Reads start small after a seek, which is often for one record. */
#define FIRST_READ_BYTES 1024
#define LARGEST_READ_BYTES 65536

typedef struct Line
{
	uint64_t start;
	uint64_t end;  /* of its text */
	uint64_t next; /* after its line end */
	int64_t number;
} Line;

typedef enum Ending
{
	ENDS_RECORD,
	ENDS_IN_QUOTES,
	ENDS_BADLY
} Ending;

/*
 * How far a quoted field has been followed: each line from `from` until `last` both starts and ends
 * in quotes. When reading resumes among them, another open quote need not follow them again.
 */
typedef struct Lookahead
{
	uint64_t from; /* 0 if nothing is known */
	Line last;
	Ending ending;
} Lookahead;

struct TlCsvReader
{
	TlCsvInput input;
	char delimiter[TL_UTF8_MAX_BYTES];
	size_t delimiter_length;

	/*
	 * For testing eight bytes at once: words filled with each kind of line end, and words with just
	 * the lowest or the highest bit of each code unit.
	 */
	uint64_t line_ends[3];
	uint64_t low_bits;
	uint64_t high_bits;

	TlBuffer window; /* undecoded, and from the start of the current record at least */
	uint64_t window_offset;
	size_t read_bytes;

	TlCsvPosition position;
	Lookahead lookahead;
	TlBuffer decoded;
	TlCsvRecord record;
};

static uint64_t
repeated_unit(const char *unit, size_t unit_bytes)
{
	uint64_t word;

	for (size_t at = 0; at < sizeof(word); at += unit_bytes)
		memcpy((char *) &word + at, unit, unit_bytes);
	return word;
}

TlCsvReader *
tl_csv_open(TlArena *arena, const TlCsvInput *input)
{
	TlCsvReader *reader = tl_alloc_zero(arena, sizeof(*reader));
	size_t unit_bits = 8 * input->unit_bytes;

	reader->input = *input;
	reader->line_ends[0] = repeated_unit(input->carriage_return, input->unit_bytes);
	reader->line_ends[1] = repeated_unit(input->line_feed, input->unit_bytes);
	reader->line_ends[2] = repeated_unit(input->next_line, input->unit_bytes);
	reader->low_bits = UINT64_MAX / ((UINT64_C(1) << unit_bits) - 1);
	reader->high_bits = reader->low_bits << (unit_bits - 1);
	reader->window.arena = reader->decoded.arena = arena;
	reader->read_bytes = FIRST_READ_BYTES;
	reader->position.line = 1;
	tl_csv_set_delimiter(reader, ',');
	return reader;
}

void
tl_csv_set_delimiter(TlCsvReader *reader, TlChar delimiter)
{
	reader->delimiter_length = tl_utf8_put(reader->delimiter, delimiter) - reader->delimiter;
	reader->lookahead.from = 0;
}

TlCsvPosition
tl_csv_position(const TlCsvReader *reader)
{
	return reader->position;
}

static uint64_t
window_end(const TlCsvReader *reader)
{
	return reader->window_offset + reader->window.length;
}

static const char *
window_at(const TlCsvReader *reader, uint64_t offset)
{
	return reader->window.bytes + (offset - reader->window_offset);
}

static void
empty_window(TlCsvReader *reader)
{
	reader->window_offset = reader->position.offset;
	reader->window.length = 0;
	reader->read_bytes = FIRST_READ_BYTES;
	reader->lookahead.from = 0;
}

void
tl_csv_seek(TlCsvReader *reader, TlCsvPosition position)
{
	reader->position = position;
	if (position.offset < reader->window_offset || position.offset > window_end(reader))
		empty_window(reader);
}

void
tl_csv_free_buffers(TlCsvReader *reader)
{
	tl_free(reader->window.bytes);
	tl_free(reader->decoded.bytes);
	reader->window = reader->decoded = (TlBuffer){.arena = reader->window.arena};
	empty_window(reader);
}

static bool
read_more(TlCsvReader *reader)
{
	TlBuffer *window = &reader->window;
	size_t spent = reader->position.offset - reader->window_offset;
	size_t kept = window->length - spent;

	/* Waiting until a fair part is spent keeps the moving linear. */
	if (spent > kept / 4)
	{
		memmove(window->bytes, window->bytes + spent, kept);
		window->length = kept;
		reader->window_offset += spent;
	}
	tl_poll();

	char *into = tl_buffer_reserve(window, reader->read_bytes);
	size_t got =
		reader->input.read(reader->input.context, window_end(reader), into, reader->read_bytes);

	window->length += got;
	reader->read_bytes = TL_MIN(reader->read_bytes * 2, LARGEST_READ_BYTES);
	return got > 0;
}

/* Reads until the window reaches the offset. False if the file ends before it. */
static inline bool
reach(TlCsvReader *reader, uint64_t offset)
{
	while (window_end(reader) < offset)
		if (!read_more(reader))
			return false;
	return true;
}

/* Steps over the whole words of the window that hold no line end. */
static uint64_t
skip_words(const TlCsvReader *reader, uint64_t at)
{
	for (uint64_t word; at + sizeof(word) <= window_end(reader); at += sizeof(word))
	{
		uint64_t zero_units = 0;

		memcpy(&word, window_at(reader, at), sizeof(word));
		for (size_t i = 0; i < TL_LENGTH(reader->line_ends); i++)
		{
			uint64_t difference = word ^ reader->line_ends[i];

			zero_units |= (difference - reader->low_bits) & ~difference;
		}
		if (zero_units & reader->high_bits)
			break;
	}
	return at;
}

static inline bool
unit_is(const TlCsvReader *reader, uint64_t at, const char *unit)
{
	const char *bytes = window_at(reader, at);

	for (size_t i = 0; i < reader->input.unit_bytes; i++)
		if (bytes[i] != unit[i])
			return false;
	return true;
}

/* False if the line is longer than a record may be. */
static bool
find_line(TlCsvReader *reader, uint64_t start, int64_t number, Line *line)
{
	const TlCsvInput *input = &reader->input;
	size_t unit = input->unit_bytes;

	*line = (Line){.start = start, .number = number};
	for (uint64_t at = start; line->next == 0; at += unit)
	{
		line->end = at = skip_words(reader, at);
		if (at - start > input->record_limit)
			break;
		if (!reach(reader, at + unit))
			line->end = line->next = window_end(reader);
		else if (unit_is(reader, at, input->line_feed) || unit_is(reader, at, input->next_line))
			line->next = at + unit;
		else if (unit_is(reader, at, input->carriage_return))
		{
			line->next = at + unit;
			if (reach(reader, at + 2 * unit) && unit_is(reader, at + unit, input->line_feed))
				line->next += unit;
		}
	}
	return line->end - start <= input->record_limit;
}

/* The text has a terminator, so a comparison stops there. */
static inline bool
is_delimiter(const TlCsvReader *reader, const char *at)
{
	return *at == reader->delimiter[0] &&
		   (reader->delimiter_length == 1 ||
			strncmp(at, reader->delimiter, reader->delimiter_length) == 0);
}

static char *
find_delimiter(const TlCsvReader *reader, char *at, char *end)
{
	while ((at = memchr(at, reader->delimiter[0], end - at)) != NULL && !is_delimiter(reader, at))
		at++;
	return at != NULL ? at : end;
}

/* Undoes doubled quotes in place. Returns the place after the closing quote, or NULL. */
static char *
unquote(char *start, const char *end, TlText *field)
{
	char *to = start;

	for (char *at = start, *quote; (quote = memchr(at, '"', end - at)) != NULL; at = quote + 2)
	{
		memmove(to, at, quote - at);
		to += quote - at;
		if (quote[1] != '"')
		{
			*to = '\0';
			*field = (TlText){start, to - start};
			return quote + 1;
		}
		*to++ = '"';
	}
	return NULL;
}

static void
add_field(TlCsvRecord *record, TlText field)
{
	if (record->field_count < TL_CSV_KEPT_FIELDS)
		record->fields[record->field_count] = field;
	record->field_count++;
	if (field.length > 0)
		record->filled_count = record->field_count;
	if (field.bytes != NULL)
		record->is_blank = false;
}

/* Makes a stretch of the window the record: decodes it and cuts it into fields. */
static Ending
parse(TlCsvReader *reader, uint64_t from, uint64_t to, bool starts_in_quotes)
{
	TlCsvRecord *record = &reader->record;
	TlBuffer *decoded = &reader->decoded;

	record->raw = (TlText){window_at(reader, from), to - from};
	record->field_count = record->filled_count = 0;
	record->is_blank = true;
	decoded->length = 0;
	if (starts_in_quotes)
		tl_buffer_append_char(decoded, '"');
	record->bad_byte = reader->input.decode(reader->input.context, record->raw, decoded);

	size_t length = tl_buffer_text(decoded).length;
	char *end = decoded->bytes + length;

	for (char *at = decoded->bytes, *after;; at = after + reader->delimiter_length)
	{
		TlText field;

		if (*at != '"')
		{
			after = find_delimiter(reader, at, end);
			field = (TlText){after > at ? at : NULL, after - at};
		}
		else if ((after = unquote(at + 1, end, &field)) == NULL)
			return ENDS_IN_QUOTES;
		else if (after < end && !is_delimiter(reader, after))
			return ENDS_BADLY;
		*after = '\0';
		add_field(record, field);
		if (after == end)
			return ENDS_RECORD;
	}
}

/* The last line of a record whose first ends in quotes, or that first if they never close. */
static Line
find_last_line(TlCsvReader *reader, Line first)
{
	Lookahead *ahead = &reader->lookahead;
	uint64_t limit = first.start + reader->input.record_limit;

	if (ahead->from == 0 || first.next < ahead->from || first.next > ahead->last.start)
		*ahead = (Lookahead){.from = first.next, .last = first, .ending = ENDS_IN_QUOTES};
	while (ahead->ending == ENDS_IN_QUOTES && ahead->last.next <= limit &&
		   reach(reader, ahead->last.next + 1))
	{
		Line *line = &ahead->last;

		ahead->ending = find_line(reader, line->next, line->number + 1, line)
							? parse(reader, line->start, line->end, true)
							: ENDS_BADLY;
	}
	return ahead->ending == ENDS_RECORD && ahead->last.end <= limit ? ahead->last : first;
}

const TlCsvRecord *
tl_csv_next(TlCsvReader *reader)
{
	TlCsvRecord *record = &reader->record;
	TlCsvPosition start = reader->position;
	Line last;

	if (!reach(reader, start.offset + 1))
		return NULL;
	record->start = start;
	if (!find_line(reader, start.offset, start.line, &last))
	{
		parse(reader, start.offset, start.offset, false);
		record->fault = TL_CSV_LINE_TOO_LONG;
		record->is_blank = false;
		return record;
	}

	Ending ending = parse(reader, start.offset, last.end, false);

	if (ending == ENDS_IN_QUOTES)
	{
		last = find_last_line(reader, last);
		ending = parse(reader, start.offset, last.end, false);
	}
	record->fault = record->bad_byte < record->raw.length ? TL_CSV_BAD_BYTES
					: ending == ENDS_IN_QUOTES            ? TL_CSV_UNCLOSED_QUOTE
					: ending == ENDS_BADLY                ? TL_CSV_TEXT_AFTER_QUOTE
														  : TL_CSV_SOUND;
	record->is_blank &= record->fault == TL_CSV_SOUND;
	reader->position = (TlCsvPosition){last.next, last.number + 1};
	return record;
}
