/*
 * With no names to look for, the delimiter is the one that cuts the most fields into rows of one
 * width. A wrong delimiter can do well at that: under "id;tags", the rows "1;a,b,c" have three
 * fields by their commas. But it then has to take a row for the header, while the right delimiter
 * finds a header above that row. So a reading is out if another reads its header as a row.
 */
#include "csv/sample.h"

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

	for (size_t i = 0; i < TL_MIN(record->filled_count, TL_CSV_KEPT_FIELDS); i++)
	{
		TlText value = tl_csv_trimmed(record->fields[i]);

		if (value.length == 0)
			continue;
		shape.filled++;
		shape.reach = i + 1;
		shape.has_number |= tl_is_ascii_digit(value.bytes[0]);
	}

	/* The field that broke is not among the record's. */
	shape.filled += !shape.is_sound;
	return shape;
}

static bool
ends_with_header_and_row(const TlCsvSample *sample)
{
	if (sample->count < 2)
		return false;

	const TlCsvShape *header = &sample->shapes[sample->count - 2];

	return header->named > 2 && header->named == header->filled && header[1].named == 0 &&
		   header[1].width == header->width;
}

void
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
}

static size_t
count_of_width(const TlCsvSample *sample, size_t width)
{
	size_t count = 0;

	for (size_t i = 0; i < sample->count; i++)
		count += sample->shapes[i].is_sound && sample->shapes[i].width == width;
	return count;
}

/* Fields count, not records, or a long preamble of "key;value" would outvote a short table. */
size_t
tl_csv_usual_width(const TlCsvSample *sample)
{
	size_t best = 1;
	size_t best_weight = 0;

	for (size_t i = 0; i < sample->count; i++)
	{
		size_t width = sample->shapes[i].width;
		size_t count = count_of_width(sample, width);

		/* A width that only one record has wins only if no width is shared. */
		size_t weight = count > 1 ? 2 * count * width : count * TL_MIN(width, 2);

		if (weight > best_weight)
		{
			best = width;
			best_weight = weight;
		}
	}
	return best;
}

bool
tl_csv_is_as_full_as_half(const TlCsvSample *sample, const TlCsvShape *shape)
{
	size_t count = 0;

	for (size_t i = 0; i < sample->count; i++)
		count += sample->shapes[i].filled <= shape->filled;
	return 2 * count >= sample->count;
}

/* Whether a record that is as wide as the rows has too little in it to name them. */
static bool
is_padded_title(const TlCsvSample *sample, size_t index, size_t most_filled, size_t reach)
{
	const TlCsvShape *shape = &sample->shapes[index];

	if (index == 0 && sample->is_top_given && tl_csv_is_as_full_as_half(sample, shape))
		return false;
	if (shape->reach >= reach)
		return 2 * shape->filled < most_filled;
	return 2 * shape->filled <= most_filled || shape->has_number ||
		   (index + 1 < sample->count && shape[1].follows_blank);
}

size_t
tl_csv_header_by_width(const TlCsvSample *sample)
{
	size_t width = tl_csv_usual_width(sample);
	size_t rows = count_of_width(sample, width);
	size_t most_filled = 0;
	size_t reach = 0;
	size_t full_rows = 0;

	for (size_t i = 0; i < sample->count; i++)
		if (sample->shapes[i].is_sound && sample->shapes[i].width == width)
		{
			most_filled = TL_MAX(most_filled, sample->shapes[i].filled);
			reach = TL_MAX(reach, sample->shapes[i].reach);
			full_rows += sample->shapes[i].reach == width;
		}
	for (size_t i = 0; i < sample->count; i++)
	{
		const TlCsvShape *shape = &sample->shapes[i];

		/* The rows may end with empty fields that the header lacks. */
		bool is_wide_enough =
			shape->width >= reach || (shape->width == width - 1 && 10 * full_rows <= rows);
		bool is_too_wide = shape->reach > width && !sample->may_have_short_rows;

		if (shape->is_sound && is_wide_enough && !is_too_wide &&
			!is_padded_title(sample, i, most_filled, reach))
			return i;
	}
	return 0;
}

static Reading
reading_of(const TlCsvSample *sample, size_t width)
{
	Reading reading = {.sample = sample, .width = width > 0 ? width : tl_csv_usual_width(sample)};
	size_t header = width > 0 ? 0 : tl_csv_header_by_width(sample);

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
tl_csv_delimiter_in_sql(TlChar delimiter)
{
	return delimiter == '\t'  ? "E'\\t'"
		   : delimiter == ';' ? "';'"
		   : delimiter == '|' ? "'|'"
							  : "','";
}

const TlCsvSample *
tl_csv_best_sample(const TlCsvSample *samples, size_t count, size_t width, TlError *error)
{
	Reading readings[TL_CSV_USUAL_DELIMITERS] = {{0}};
	const Reading *best = &readings[0];
	const Reading *rival = NULL;

	for (size_t i = 0; i < count; i++)
		readings[i] = reading_of(&samples[i], width);
	for (size_t i = 1; i < count; i++)
	{
		size_t points = score(readings, count, &readings[i]);
		size_t to_beat = score(readings, count, best);

		if (points == 0 || points < to_beat)
			continue;
		if (points > to_beat || readings[i].misfits < best->misfits)
		{
			best = &readings[i];
			rival = NULL;
		}
		else if (readings[i].misfits == best->misfits)
			rival = &readings[i];
	}
	if (rival == NULL)
		return best->sample;
	tl_fail(error, TL_BAD_FILE, "the delimiter is ambiguous");
	tl_fail_detail(error, "Line %lld and the rows below it have %zu fields by %s, and %zu by %s.",
				   (long long) best->header_line, best->width,
				   tl_csv_delimiter_in_sql(best->sample->delimiter), rival->width,
				   tl_csv_delimiter_in_sql(rival->sample->delimiter));
	tl_fail_hint(error, "Pass delimiter => %s or delimiter => %s.",
				 tl_csv_delimiter_in_sql(best->sample->delimiter),
				 tl_csv_delimiter_in_sql(rival->sample->delimiter));
	return NULL;
}
