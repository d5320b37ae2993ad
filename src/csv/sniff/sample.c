/*
 * With no names to look for, the delimiter is the one that cuts the most fields into rows of one
 * width. A wrong delimiter can do well at that: under "id;tags", the rows "1;a,b,c" have three
 * fields by their commas. But it then has to take a row for the header, while the right delimiter
 * finds a header above that row. So a reading is out if another reads its header as a row. If two
 * readings are left that nothing tells apart, the user is asked.
 */
#include "csv/sniff/sample.h"

/* A file as one delimiter reads it. */
typedef struct Reading
{
	const TlCsvSample *sample;
	size_t width;
	size_t rows;    /* of that width */
	size_t misfits; /* below the header */
	int64_t header_line;
} Reading;

static TlCsvShape
shape_of(const TlCsvRecord *record)
{
	TlCsvShape shape = {.start = record->start,
						.width = record->field_count,
						.is_sound =
							record->fault == TL_CSV_SOUND || record->fault == TL_CSV_BAD_BYTES};

	for (size_t i = 0; i < tl_csv_filled_fields(record); i++)
	{
		TlText value = tl_csv_trimmed(record->fields[i]);

		if (value.length == 0)
			continue;
		shape.filled++;
		shape.reach = i + 1;
		shape.has_figures |= tl_is_ascii_digit(value.bytes[value.bytes[0] == '-']);
	}

	/* The field that broke is not among the record's. */
	shape.filled += !shape.is_sound;
	return shape;
}

/*
 * Two names and nothing else, above a row as wide, start a table. If a better header followed, the
 * file would hold two tables, and be refused for that.
 */
static bool
ends_with_header_and_row(const TlCsvSample *sample)
{
	if (sample->count < 2)
		return false;

	const TlCsvShape *header = &sample->shapes[sample->count - 2];

	return header->named >= 2 && header->named == header->filled && header[1].named == 0 &&
		   header[1].width == header->width;
}

bool
tl_csv_take_sample(TlCsvReader *reader, uint64_t end, const TlCsvColumns *columns,
				   TlCsvSample *sample)
{
	const TlCsvRecord *record;
	bool follows_blank = false;

	sample->count = 0;
	while (sample->count < TL_CSV_SAMPLE_RECORDS && !ends_with_header_and_row(sample) &&
		   (record = tl_csv_next(reader)) != NULL && record->start.offset < end)
	{
		TlCsvShape shape = shape_of(record);

		shape.follows_blank = follows_blank;
		follows_blank = shape.filled == 0;
		if (shape.filled == 0)
			continue;
		if (columns != NULL)
			shape.named = tl_csv_count_named(columns, record);
		sample->shapes[sample->count++] = shape;
		if (record->fault == TL_CSV_LINE_TOO_LONG)
			break;
	}
	return ends_with_header_and_row(sample);
}

static size_t
count_of_width(const TlCsvSample *sample, size_t width)
{
	size_t count = 0;

	for (size_t i = 0; i < sample->count; i++)
		count += sample->shapes[i].is_sound && sample->shapes[i].width == width;
	return count;
}

/* Fields count, not records, or a long preamble of "key;value" would pass for the table. */
size_t
tl_csv_usual_width(const TlCsvSample *sample)
{
	size_t best = 1;
	size_t best_weight = 0;

	for (size_t i = 0; i < sample->count; i++)
	{
		size_t width = sample->shapes[i].width;
		size_t count = count_of_width(sample, width);

		/*
		 * One record alone is no table, however wide. It only shows that there are delimiters, so
		 * it weighs 2 at most. The doubling puts any two records of one width above that.
		 */
		size_t weight = count > 1 ? 2 * count * width : count * TL_MIN(width, 2);

		if (weight > best_weight)
		{
			best = width;
			best_weight = weight;
		}
	}
	return best;
}

/*
 * The first record that reaches the table's last column. Where rows fill three cells or more, a
 * record with one cell is a title wherever that cell stands, as a date at the top right is.
 */
static size_t
first_of_full_width(const TlCsvSample *sample)
{
	const TlCsvShape *shapes = sample->shapes;
	size_t width = tl_csv_usual_width(sample);
	size_t most_filled = 0;
	size_t reach = 0;
	size_t first = 0;

	for (size_t i = 0; i < sample->count; i++)
		if (shapes[i].is_sound && shapes[i].width == width)
		{
			most_filled = TL_MAX(most_filled, shapes[i].filled);
			reach = TL_MAX(reach, shapes[i].reach);
		}
	while (first + 1 < sample->count &&
		   (shapes[first].reach < reach || (shapes[first].filled == 1 && most_filled > 2)))
		first++;
	return first;
}

/* Whether it has only words, and something sets it off from what is above or from the rows. */
static bool
stands_out(const TlCsvSample *sample, size_t index)
{
	const TlCsvShape *shape = &sample->shapes[index];

	return !shape->has_figures && (shape->follows_blank || shape[-1].filled == 1 ||
								   (index + 1 < sample->count && shape[1].has_figures));
}

/*
 * That is the first record of full width, if it stands out as a header. If it does not, it may be a
 * row, below a header that leaves its last columns unnamed. Such a header has several cells and no
 * figures, and no blank line follows it.
 */
size_t
tl_csv_first_of_table(const TlCsvSample *sample, const TlCsvFormat *format)
{
	const TlCsvShape *shapes = sample->shapes;
	size_t full = format->is_skip_given ? 0 : first_of_full_width(sample);

	if (full == 0 || stands_out(sample, full))
		return full;
	for (size_t i = 0; i < full; i++)
		if (shapes[i].filled > 1 && !shapes[i].has_figures && !shapes[i + 1].follows_blank)
			return i;
	return full;
}

static Reading
reading_of(const TlCsvSample *sample, const TlCsvFormat *format, size_t width)
{
	Reading reading = {.sample = sample, .width = width > 0 ? width : tl_csv_usual_width(sample)};
	size_t header = width > 0 ? 0 : tl_csv_first_of_table(sample, format);

	if (width == 0 && format->is_skip_given && sample->count > 0)
		reading.width = sample->shapes[0].width;
	for (size_t i = header; i < sample->count; i++)
	{
		const TlCsvShape *shape = &sample->shapes[i];
		bool fits =
			shape->is_sound && shape->width >= reading.width && shape->reach <= reading.width;

		if (i == header)
			reading.header_line = shape->start.line;
		if (fits || (i == header && width == 0))
			reading.rows++;
		else
			reading.misfits++;
	}
	return reading;
}

/* A reading that fits at most half as many rows is a chance match among the titles. */
static bool
reads_header_as_row(const Reading *reading, const Reading *other)
{
	if (reading->width < 2 || reading->header_line >= other->header_line ||
		2 * reading->rows <= other->rows)
		return false;
	for (size_t i = 0; i < reading->sample->count; i++)
		if (reading->sample->shapes[i].start.line == other->header_line)
			return reading->sample->shapes[i].width == reading->width;
	return false;
}

/* 0 for a reading that is out. */
static size_t
score(const Reading *readings, size_t count, const Reading *reading)
{
	for (size_t i = 0; i < count; i++)
		if (reads_header_as_row(&readings[i], reading))
			return 0;
	return reading->rows * (reading->width - 1);
}

const char *
tl_csv_delimiter_option(TlChar delimiter)
{
	return delimiter == '\t'  ? TL_CSV_OPTION("\"delimiter\": \"\\t\"")
		   : delimiter == ';' ? TL_CSV_OPTION("\"delimiter\": \";\"")
		   : delimiter == '|' ? TL_CSV_OPTION("\"delimiter\": \"|\"")
							  : TL_CSV_OPTION("\"delimiter\": \",\"");
}

/*
 * Whether another reading is as good as the best. More fields are no advantage for the comma, which
 * is often data: "1,5;2,5" has three fields by its commas, and two by its semicolon.
 */
static bool
is_rival(const Reading *readings, size_t count, const Reading *other, const Reading *best)
{
	size_t points = score(readings, count, other);

	if (other == best || points == 0 || other->misfits > best->misfits)
		return false;
	return points == score(readings, count, best) ||
		   (best->sample->delimiter == ',' && other->rows >= best->rows);
}

const TlCsvSample *
tl_csv_best_sample(const TlCsvSample *samples, size_t count, const TlCsvFormat *format,
				   size_t width, TlError *error)
{
	Reading readings[TL_CSV_USUAL_DELIMITERS] = {{0}};
	const Reading *best = &readings[0];

	for (size_t i = 0; i < count; i++)
		readings[i] = reading_of(&samples[i], format, width);
	for (size_t i = 1; i < count; i++)
	{
		size_t points = score(readings, count, &readings[i]);
		size_t to_beat = score(readings, count, best);

		if (points > to_beat ||
			(points == to_beat && points > 0 && readings[i].misfits < best->misfits))
			best = &readings[i];
	}
	for (const Reading *other = readings; other < readings + count; other++)
	{
		if (!is_rival(readings, count, other, best))
			continue;
		tl_fail(error, TL_BAD_FILE, "the delimiter is ambiguous");
		tl_fail_detail(
			error, "Line %lld and the rows below it have %zu fields by one, and %zu by another.",
			(long long) best->header_line, best->width, other->width);
		tl_fail_hint(error, "Pass %s or %s.", tl_csv_delimiter_option(best->sample->delimiter),
					 tl_csv_delimiter_option(other->sample->delimiter));
		return NULL;
	}
	return best->sample;
}
