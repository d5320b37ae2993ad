/*
 * The leading records are sampled under each delimiter. With a table, the header is the record that
 * names the most of its columns, and the delimiter is the one under which it does. With no table,
 * only the shapes of the records can tell: see sample.c.
 */
#include "csv/sniff/header.h"

/* Until the header has shown how many spaces follow a delimiter, any number may. */
static TlCsvDialect
trial_dialect(const TlCsvSearch *search, TlChar delimiter)
{
	TlCsvDialect dialect = search->layout->dialect;

	dialect.delimiter = delimiter;
	dialect.padding = search->format->has_header ? SIZE_MAX : 0;
	return dialect;
}

static void
take_samples(TlCsvSearch *search, TlCsvPosition from)
{
	uint64_t end = UINT64_MAX;

	for (size_t i = 0; i < search->sample_count; i++)
	{
		TlCsvDialect dialect = trial_dialect(search, search->samples[i].delimiter);

		tl_csv_set_dialect(search->reader, &dialect);
		tl_csv_seek(search->reader, from);
		if (tl_csv_take_sample(search->reader, end, search->columns, &search->samples[i]))
			end = tl_csv_position(search->reader).offset;
	}
}

static bool
is_better_header(const TlCsvShape *shape, const TlCsvShape *best)
{
	if (shape->named != best->named)
		return shape->named > best->named;
	if (shape->start.line != best->start.line)
		return shape->start.line < best->start.line;
	return shape->is_sound && (!best->is_sound || shape->width > best->width);
}

/* Sets the delimiter and the header's position. False if none of so many records names a column. */
static bool
find_header_by_names(TlCsvSearch *search, size_t records)
{
	TlCsvShape best = {0};

	for (size_t i = 0; i < search->sample_count; i++)
		for (size_t k = 0; k < TL_MIN(search->samples[i].count, records); k++)
		{
			const TlCsvShape *shape = &search->samples[i].shapes[k];

			if (shape->named == 0 || !is_better_header(shape, &best))
				continue;
			best = *shape;
			search->layout->header = shape->start;
			search->layout->dialect.delimiter = search->samples[i].delimiter;
		}
	return best.named > 0;
}

static void
read_header(TlCsvSearch *search)
{
	TlCsvLayout *layout = search->layout;
	const TlCsvRecord *header = tl_csv_record_at(search->reader, layout->header,
												 trial_dialect(search, layout->dialect.delimiter));

	layout->first_row = tl_csv_position(search->reader);
	layout->width = header->field_count;
	if (header->most_padding > 0 && header->least_padding > 0)
		layout->dialect.padding = header->most_padding > 1 ? SIZE_MAX : 1;
	if (header->fault != TL_CSV_SOUND || header->filled_count > TL_CSV_KEPT_FIELDS)
		return;

	size_t kept = TL_MIN(layout->width, TL_CSV_KEPT_FIELDS);

	layout->names = tl_alloc(search->arena, kept * sizeof(TlText));
	for (size_t i = 0; i < kept; i++)
	{
		TlText name = tl_csv_trimmed(header->fields[i]);

		layout->names[i] = tl_text(name.length > 0 ? tl_text_copy(search->arena, name) : "");
		if (name.length > 0)
			layout->least_width = i + 1;
	}
}

/*
 * Punctuation does not count in a name, so the whole line "first,name" names the column first_name.
 * That is no evidence for a file of one column if another delimiter cuts it and its row alike.
 */
static bool
check_lone_name(const TlCsvSearch *search)
{
	long long line = search->layout->header.line;

	for (size_t i = 0; i < search->sample_count && search->layout->width == 1; i++)
		for (size_t k = 0; k + 1 < search->samples[i].count; k++)
		{
			const TlCsvShape *shape = &search->samples[i].shapes[k];

			if (shape->start.line != line || !shape->is_sound || shape->width == 1 ||
				shape[1].width != shape->width)
				continue;

			tl_fail(search->error, TL_BAD_FILE, "the delimiter is ambiguous");
			tl_fail_detail(search->error,
						   "Line %lld names a column as a whole, but may also be %zu fields.", line,
						   shape->width);
			return tl_fail_hint(search->error, "Pass %s, or for one column, %s.",
								tl_csv_delimiter_option(search->samples[i].delimiter),
								tl_csv_delimiter_option(search->layout->dialect.delimiter));
		}
	return true;
}

/* Whether the sample has one field in that line, and two in each of the rows below it. */
static bool
has_pairs_below(const TlCsvSample *sample, int64_t line)
{
	size_t pairs = 0;

	for (const TlCsvShape *shape = sample->shapes; shape < sample->shapes + sample->count; shape++)
	{
		if (shape->start.line < line)
			continue;
		if (!shape->is_sound || shape->width != (shape->start.line == line ? 1 : 2))
			return false;
		pairs += shape->start.line > line;
	}
	return pairs >= TL_CSV_ROWS_FOR_HABIT;
}

/* For a hint: looks below the line that "skip" points at, and then above it. */
static bool
find_missed_header(TlCsvSearch *search)
{
	if (find_header_by_names(search, TL_CSV_SAMPLE_RECORDS))
		return true;
	take_samples(search, search->start);
	return find_header_by_names(search, TL_CSV_SAMPLE_RECORDS);
}

static bool
find_named_header(TlCsvSearch *search)
{
	TlCsvLayout *layout = search->layout;

	if (find_header_by_names(search, search->format->is_skip_given ? 1 : TL_CSV_SAMPLE_RECORDS))
	{
		read_header(search);

		/* One name shows no delimiter. The rows may, and the header then lacks its first name. */
		for (size_t i = 0; i < search->sample_count && layout->width == 1; i++)
			if (has_pairs_below(&search->samples[i], layout->header.line))
				layout->dialect.delimiter = search->samples[i].delimiter;
	}
	else if (search->format->is_skip_given && find_missed_header(search))
	{
		tl_fail(search->error, TL_BAD_FILE,
				"no header found: the first record after the lines to skip names no column");
		return tl_fail_hint(search->error,
							"If the header is line %lld, pass " TL_CSV_SKIP_OPTION ".",
							(long long) layout->header.line, (long long) layout->header.line - 1);
	}
	return check_lone_name(search);
}

static bool
find_header(TlCsvSearch *search, size_t width)
{
	TlCsvLayout *layout = search->layout;

	layout->dialect.delimiter = search->samples[0].delimiter;
	layout->header = layout->first_row = layout->top;
	layout->names = NULL;
	layout->width = layout->least_width = layout->dialect.padding = 0;
	take_samples(search, layout->top);
	if (search->columns != NULL)
		return find_named_header(search);
	if (layout->dialect.width_count > 0)
		width = layout->dialect.width_count;

	bool may_be_wider =
		search->format->has_header || search->format->ignores_extra_columns || width == 0;
	const TlCsvSample *sample =
		tl_csv_best_sample(search->samples, search->sample_count, search->format,
						   may_be_wider ? 0 : width, search->error);

	if (sample == NULL)
		return false;
	layout->dialect.delimiter = sample->delimiter;
	if (!search->format->has_header)
	{
		layout->width = may_be_wider ? TL_MAX(width, tl_csv_usual_width(sample)) : width;
		layout->least_width = layout->width;
	}
	else if (sample->count > 0)
	{
		layout->header = sample->shapes[tl_csv_first_of_table(sample, search->format)].start;
		read_header(search);
	}
	return true;
}

/* A header of 'id','name' would match as it is, and every value would keep its apostrophes. */
static bool
adopt_single_quotes(TlCsvSearch *search, size_t width)
{
	TlCsvLayout *layout = search->layout;
	size_t quoted = 0;
	size_t bare = 0;

	if (layout->names == NULL || search->format->is_quote_given ||
		layout->dialect.width_count > 0 || layout->dialect.delimiter == '\'' ||
		layout->dialect.escape == '\'')
		return true;
	for (size_t i = 0; i < layout->least_width; i++)
	{
		TlText name = layout->names[i];

		if (name.length > 1 && name.bytes[0] == '\'' && name.bytes[name.length - 1] == '\'')
			quoted++;
		else if (name.length > 0)
			bare++;
	}
	if (quoted == 0)
		return true;
	if (bare == 0)
	{
		layout->dialect.quote = '\'';
		return find_header(search, width);
	}
	tl_fail(search->error, TL_BAD_FILE, "the quote character is ambiguous");
	tl_fail_detail(search->error,
				   "Some names in line %lld are between apostrophes, which may be quotes or data.",
				   (long long) layout->header.line);
	return tl_fail_hint(search->error, "Pass %s or %s.", TL_CSV_OPTION("\"quote\": \"''\""),
						TL_CSV_OPTION("\"quote\": \"\\\"\""));
}

/* A spreadsheet that did not know a file's delimiter pads each line with its own: "a,b;;". */
static bool
check_foreign_padding(const TlCsvSearch *search)
{
	const TlCsvLayout *layout = search->layout;

	if (layout->names == NULL || layout->least_width < 2 || search->sample_count == 1)
		return true;
	if (layout->dialect.delimiter != ',' ||
		tl_text_end(layout->names[layout->least_width - 1])[-1] != ';')
		return true;
	tl_fail(search->error, TL_BAD_FILE, "the delimiter is ambiguous");
	tl_fail_detail(search->error,
				   "Line %lld has commas between its names, but ends with a semicolon.",
				   (long long) layout->header.line);
	return tl_fail_hint(
		search->error,
		"If a spreadsheet saved it, load the original. If the semicolons are data, pass %s.",
		tl_csv_delimiter_option(','));
}

bool
tl_csv_find_header(TlCsvSearch *search, size_t width)
{
	return find_header(search, width) && adopt_single_quotes(search, width) &&
		   check_foreign_padding(search);
}
