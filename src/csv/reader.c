/*
 * A record is read in three steps: find its first line in the undecoded bytes, decode that, and cut
 * it into fields. If the line ends inside quotes, the lines after it are followed until the quote
 * closes, and the whole stretch is cut again. If it never closes properly, the record is just its
 * first line, marked as broken, and reading goes on at the second. So a stray quote costs one row.
 */
#include "csv/reader.h"

#include "csv/fixed.h"

/* Reads start small after a seek, which is often for one record. */
#define FIRST_READ_BYTES 1024
#define LARGEST_READ_BYTES 65536

typedef struct Line
{
	uint64_t start;
	uint64_t end;  /* of its text */
	uint64_t next; /* after its line end */
	int64_t number;
	bool holds_cr;
	bool ends_with_cr;
} Line;

/*
 * How far a quoted field has been followed: each line from `from` until `last` both starts and ends
 * in quotes. When reading resumes among them, another open quote need not follow them again.
 */
typedef struct Lookahead
{
	uint64_t from; /* 0 if nothing is known */
	Line last;
	TlCsvFault fault; /* of the last line */
} Lookahead;

struct TlCsvReader
{
	TlCsvInput input;
	TlCsvSplitter splitter;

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
	TlBuffer fixed_fields;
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
	TlCsvReader *reader = tl_alloc(arena, sizeof(*reader));
	size_t unit_bits = 8 * input->unit_bytes;

	/* Clearing the room for fields would take longer than reading a small file. */
	memset(reader, 0, offsetof(TlCsvReader, record.fields));
	reader->input = *input;
	reader->line_ends[0] = repeated_unit(input->carriage_return, input->unit_bytes);
	reader->line_ends[1] = repeated_unit(input->line_feed, input->unit_bytes);
	reader->line_ends[2] = repeated_unit(input->next_line, input->unit_bytes);
	reader->low_bits = UINT64_MAX / ((UINT64_C(1) << unit_bits) - 1);
	reader->high_bits = reader->low_bits << (unit_bits - 1);
	reader->window.arena = reader->decoded.arena = reader->fixed_fields.arena = arena;
	reader->read_bytes = FIRST_READ_BYTES;
	reader->position.line = 1;
	tl_csv_set_dialect(reader, &(TlCsvDialect){.delimiter = ',', .quote = '"'});
	return reader;
}

void
tl_csv_set_dialect(TlCsvReader *reader, const TlCsvDialect *dialect)
{
	reader->splitter = tl_csv_splitter(dialect);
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

/* Steps towards the next line end in the window, a word at a time. */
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
		if ((zero_units &= reader->high_bits) == 0)
			continue;

		/* The lowest mark is always a true one. It is the first where low bytes come first. */
		if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
			at += (__builtin_ctzll(zero_units) / 8) & -reader->input.unit_bytes;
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

/* Where the line end that starts with this CR stops: after CR LF or CR CR LF. 0 for a lone CR. */
static uint64_t
after_line_feed(TlCsvReader *reader, uint64_t at)
{
	size_t unit = reader->input.unit_bytes;

	at += unit;
	if (reach(reader, at + unit) && unit_is(reader, at, reader->input.carriage_return))
		at += unit;
	return reach(reader, at + unit) && unit_is(reader, at, reader->input.line_feed) ? at + unit : 0;
}

/* Sets its end if it is the usual line: of single bytes, all in the window, and ended by LF or CR
 * LF. */
static inline void
find_usual_line(const TlCsvReader *reader, Line *line)
{
	const TlCsvInput *input = &reader->input;

	if (input->unit_bytes > 1 || *input->next_line != *input->line_feed ||
		reader->splitter.dialect.cr_ends_record)
		return;

	const char *start = window_at(reader, line->start);
	const char *feed = memchr(start, *input->line_feed, window_end(reader) - line->start);

	if (feed == NULL)
		return;

	const char *cr = memchr(start, *input->carriage_return, feed - start);

	if (cr != NULL && cr + 1 != feed)
		return;
	line->end = line->start + ((cr != NULL ? cr : feed) - start);
	line->next = line->start + (feed + 1 - start);
}

/* False if the line is longer than a record may be. */
static bool
find_line(TlCsvReader *reader, uint64_t start, int64_t number, Line *line)
{
	const TlCsvInput *input = &reader->input;
	size_t unit = input->unit_bytes;
	size_t record_length = reader->splitter.dialect.record_length;

	*line = (Line){.start = start, .number = number};
	if (record_length > 0)
		line->end = line->next =
			reach(reader, start + record_length) ? start + record_length : window_end(reader);
	else
		find_usual_line(reader, line);
	for (uint64_t at = start; line->next == 0; at += unit)
	{
		line->end = at = skip_words(reader, at);
		if (at - start > input->record_limit)
			break;
		if (!reach(reader, at + unit))
			line->end = line->next = window_end(reader);
		else if (unit_is(reader, at, input->line_feed) || unit_is(reader, at, input->next_line))
			line->next = at + unit;
		else if (unit_is(reader, at, input->carriage_return) &&
				 (line->next = after_line_feed(reader, at)) == 0)
		{
			/* As the last character of the file, it can only be a line end. */
			line->ends_with_cr =
				reader->splitter.dialect.cr_ends_record || !reach(reader, at + unit + 1);
			if (line->ends_with_cr)
				line->next = at + unit;
			else
				line->holds_cr = true;
		}
	}
	return line->end - start <= input->record_limit;
}

/* Makes a stretch of the window the record: decodes it and cuts it into fields. */
static TlCsvFault
parse(TlCsvReader *reader, Line stretch, bool starts_in_quotes)
{
	TlCsvRecord *record = &reader->record;
	TlBuffer *decoded = &reader->decoded;

	record->raw = (TlText){window_at(reader, stretch.start), stretch.end - stretch.start};
	decoded->length = 0;
	if (starts_in_quotes)
		tl_buffer_append_char(decoded, reader->splitter.dialect.quote);
	record->bad_byte = reader->input.decode(reader->input.context, record->raw, decoded);

	TlText text = tl_buffer_text(decoded);

	if (reader->splitter.dialect.width_count > 0)
		return tl_csv_cut_fixed(&reader->input, &reader->splitter.dialect, text,
								&reader->fixed_fields, record);
	return tl_csv_split(&reader->splitter, decoded->bytes, text.length, stretch.holds_cr, record);
}

/* The last line of a record whose first ends in quotes, or that first if they never close. */
static Line
find_last_line(TlCsvReader *reader, Line first)
{
	Lookahead *ahead = &reader->lookahead;
	uint64_t limit = first.start + reader->input.record_limit;

	if (ahead->from == 0 || first.next < ahead->from || first.next > ahead->last.start)
		*ahead = (Lookahead){.from = first.next, .last = first, .fault = TL_CSV_UNCLOSED_QUOTE};
	while (ahead->fault == TL_CSV_UNCLOSED_QUOTE && ahead->last.next <= limit &&
		   reach(reader, ahead->last.next + 1))
	{
		Line *line = &ahead->last;

		ahead->fault = find_line(reader, line->next, line->number + 1, line)
						   ? parse(reader, *line, true)
						   : TL_CSV_LINE_TOO_LONG;
	}

	bool closes = ahead->fault == TL_CSV_SOUND || ahead->fault == TL_CSV_LONE_CR;

	return closes && ahead->last.end <= limit ? ahead->last : first;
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
		parse(reader, (Line){.start = start.offset, .end = start.offset}, false);
		record->fault = TL_CSV_LINE_TOO_LONG;
		record->is_blank = false;
		return record;
	}

	record->fault = parse(reader, last, false);
	if (record->fault == TL_CSV_UNCLOSED_QUOTE)
	{
		last = find_last_line(reader, last);
		record->fault =
			parse(reader, (Line){.start = start.offset, .end = last.end, .holds_cr = true}, false);
	}
	if (record->bad_byte < record->raw.length)
		record->fault = TL_CSV_BAD_BYTES;
	record->spans_lines = last.number > start.line;
	record->ends_with_cr = last.ends_with_cr;
	record->is_blank &= record->fault == TL_CSV_SOUND;
	reader->position = (TlCsvPosition){last.next, last.number + 1};
	return record;
}

const TlCsvRecord *
tl_csv_record_at(TlCsvReader *reader, TlCsvPosition position, TlCsvDialect dialect)
{
	tl_csv_set_dialect(reader, &dialect);
	tl_csv_seek(reader, position);
	return tl_csv_next(reader);
}
