/*
 * The layout is settled in steps, each of which reads the top of the file again: the line ends, a
 * declared delimiter, the lines to skip, the header under each delimiter that may be the file's,
 * and the habits of the rows. A step is passed over where an option settles it. Only a footer needs
 * a pass over the whole file.
 */
#include "csv/sniff/layout.h"

#include "csv/landmarks.h"
#include "csv/sniff/sample.h"

/* What one row has may be its own fault. From two on, it is the habit of the file. */
#define ROWS_FOR_HABIT 2

typedef struct Search
{
	TlArena *arena;
	TlCsvReader *reader;
	const TlCsvFormat *format;
	const TlCsvColumns *columns;
	TlCsvLayout *layout;
	TlError *error;

	TlCsvSample *samples; /* one for each possible delimiter */
	size_t sample_count;
} Search;

static const TlCsvRecord *
record_at(TlCsvReader *reader, TlCsvPosition position, TlCsvDialect dialect)
{
	tl_csv_set_dialect(reader, &dialect);
	tl_csv_seek(reader, position);
	return tl_csv_next(reader);
}

static void
list_delimiters(Search *search, TlChar known)
{
	static const TlChar usual[TL_CSV_USUAL_DELIMITERS] = {',', ';', '\t', '|'};
	const TlCsvDialect *dialect = &search->layout->dialect;

	search->sample_count = 0;
	if (known != 0)
		search->samples[search->sample_count++].delimiter = known;
	for (size_t i = 0; i < TL_LENGTH(usual) && known == 0; i++)
		if (usual[i] != dialect->quote && usual[i] != dialect->escape)
			search->samples[search->sample_count++].delimiter = usual[i];
}

/* A wrong delimiter misses a quoted line break, so the longest reading of the record counts. */
static bool
first_record_ends_with_cr(const Search *search)
{
	TlCsvDialect dialect = search->layout->dialect;
	size_t longest = 0;
	bool ends_with_cr = false;

	dialect.cr_ends_record = true;
	for (size_t i = 0; i < search->sample_count; i++)
	{
		dialect.delimiter = search->samples[i].delimiter;

		const TlCsvRecord *record = record_at(search->reader, search->layout->top, dialect);

		if (record != NULL && record->raw.length >= longest)
		{
			longest = record->raw.length;
			ends_with_cr = record->ends_with_cr;
		}
	}
	return ends_with_cr;
}

/* The delimiter of a line such as "sep=;", which Excel follows, or 0. */
static TlChar
declared_delimiter(const TlCsvRecord *line, const TlCsvDialect *dialect)
{
	static const char prefix[] = "sep=";
	TlText text = line->fields[0];

	if (line->field_count != 1 || text.length != sizeof(prefix))
		return 0;
	for (size_t i = 0; i < strlen(prefix); i++)
		if (tl_ascii_lower(text.bytes[i]) != prefix[i])
			return 0;

	char c = text.bytes[strlen(prefix)];
	bool is_alphanumeric = tl_is_ascii_letter(c) || tl_is_ascii_digit(c);

	return is_alphanumeric || c == '\r' || c == dialect->quote || c == dialect->escape ? 0 : c;
}

static void
skip_lines(Search *search)
{
	TlCsvLayout *layout = search->layout;

	/* No line holds this delimiter, so each is one field. */
	TlCsvDialect lines = {.delimiter = '\n',
						  .cr_ends_record = layout->dialect.cr_ends_record,
						  .record_length = layout->dialect.record_length};
	const TlCsvRecord *line = record_at(search->reader, layout->top, lines);
	TlChar declared = line != NULL ? declared_delimiter(line, &layout->dialect) : 0;
	int64_t skip = TL_MAX(search->format->skip, declared != 0);

	if (declared != 0 && search->sample_count > 1)
		list_delimiters(search, declared);
	for (; line != NULL && line->start.line <= skip && line->fault != TL_CSV_LINE_TOO_LONG;
		 line = tl_csv_next(search->reader))
		layout->top = tl_csv_position(search->reader);
}

/* Until the header has shown how many spaces follow a delimiter, any number may. */
static TlCsvDialect
trial_dialect(const Search *search, TlChar delimiter)
{
	TlCsvDialect dialect = search->layout->dialect;

	dialect.delimiter = delimiter;
	dialect.padding = search->format->has_header ? SIZE_MAX : 0;
	return dialect;
}

static void
take_samples(Search *search)
{
	uint64_t end = UINT64_MAX;

	for (size_t i = 0; i < search->sample_count; i++)
	{
		TlCsvDialect dialect = trial_dialect(search, search->samples[i].delimiter);

		tl_csv_set_dialect(search->reader, &dialect);
		tl_csv_seek(search->reader, search->layout->top);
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
find_header_by_names(Search *search, size_t records)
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
read_header(Search *search)
{
	TlCsvLayout *layout = search->layout;
	const TlCsvRecord *header =
		record_at(search->reader, layout->header, trial_dialect(search, layout->dialect.delimiter));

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
check_lone_name(const Search *search)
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
	return pairs >= ROWS_FOR_HABIT;
}

static bool
find_named_header(Search *search)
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
	else if (search->format->is_skip_given && find_header_by_names(search, TL_CSV_SAMPLE_RECORDS))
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
find_header(Search *search, size_t width)
{
	TlCsvLayout *layout = search->layout;

	layout->dialect.delimiter = search->samples[0].delimiter;
	layout->header = layout->first_row = layout->top;
	layout->names = NULL;
	layout->width = layout->least_width = layout->dialect.padding = 0;
	take_samples(search);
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
adopt_single_quotes(Search *search, size_t width)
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
check_foreign_padding(const Search *search)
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

/* Keeps the starts of the latest records in a ring. Blank ones do not count. */
static void
find_footer(const Search *search)
{
	TlCsvLayout *layout = search->layout;
	uint64_t wanted = search->format->footer;
	TL_ARRAY(TlCsvPosition) latest = {0};
	uint64_t seen = 0;

	if (wanted == 0)
		return;

	for (const TlCsvRecord *record = record_at(search->reader, layout->first_row, layout->dialect);
		 record != NULL; record = tl_csv_next(search->reader))
	{
		/* The load ends there with an error. */
		if (record->fault == TL_CSV_LINE_TOO_LONG)
			return;
		if (tl_csv_is_blank(layout, record))
			continue;
		if (seen < wanted)
			TL_PUSH(search->arena, latest, record->start);
		else
			latest.items[seen % wanted] = record->start;
		seen++;
	}
	if (latest.count > 0)
		layout->end = latest.items[seen % latest.count];
}

static bool
has_field_after_space(const TlCsvRecord *record)
{
	for (size_t i = 0; i < TL_MIN(record->filled_count, TL_CSV_KEPT_FIELDS); i++)
		if (record->fields[i].length > 0 && record->fields[i].bytes[0] == ' ')
			return true;
	return false;
}

/*
 * If all leading rows are wider than the header, there are three causes. Some programs end each row
 * with a delimiter. R leaves out the header's first name. Or a value such as "Lee, Ann" lacks its
 * quotes, and pushes an empty last field out. That one shows by its space, and its rows are bad.
 */
static void
find_surplus(const Search *search)
{
	TlCsvLayout *layout = search->layout;
	const TlCsvRecord *row = record_at(search->reader, layout->first_row, layout->dialect);
	size_t least = SIZE_MAX;
	size_t count = 0;
	size_t filled = 0;
	bool has_space = false;

	for (int seen = 0; seen < TL_CSV_SAMPLE_RECORDS && row != NULL && least > layout->width &&
					   row->start.offset < layout->end.offset;
		 seen++, row = tl_csv_next(search->reader))
	{
		/* A broken or short record, such as a footer, is no row. */
		if (row->fault != TL_CSV_SOUND || row->field_count < layout->least_width ||
			tl_csv_is_blank(layout, row) ||
			(layout->names != NULL && tl_csv_repeats_header(layout, row)))
			continue;
		count++;
		least = TL_MIN(least, row->field_count);
		filled = TL_MAX(filled, row->filled_count);
		has_space |= has_field_after_space(row);
	}
	if (count == 0 || least <= layout->width)
		return;
	if (filled <= layout->width && count >= ROWS_FOR_HABIT && !has_space)
		layout->trailing_delimiters = least - layout->width;
	layout->lacks_first_name = layout->names != NULL && least == layout->width + 1 &&
							   filled >= least && (count >= ROWS_FOR_HABIT || !has_space);
}

bool
tl_csv_find_layout(TlArena *arena, TlCsvReader *reader, const TlCsvFormat *format,
				   const TlCsvColumns *columns, size_t width, TlCsvLayout *layout, TlError *error)
{
	TlCsvSample samples[TL_CSV_USUAL_DELIMITERS];
	Search *search = &(Search){.arena = arena,
							   .reader = reader,
							   .format = format,
							   .columns = columns,
							   .layout = layout,
							   .error = error,
							   .samples = samples};

	*layout = (TlCsvLayout){.dialect = format->dialect,
							.top = tl_csv_position(reader),
							.end.offset = UINT64_MAX,
							.trailing_delimiters = format->trailing_delimiters};

	/* Fixed widths have no delimiter, so any one will do. */
	list_delimiters(search, format->dialect.width_count > 0 ? ',' : format->dialect.delimiter);
	layout->dialect.cr_ends_record = first_record_ends_with_cr(search);
	skip_lines(search);
	if (!find_header(search, width) || !adopt_single_quotes(search, width) ||
		!check_foreign_padding(search))
		return false;
	find_footer(search);
	if (!format->is_trailing_given)
		find_surplus(search);
	return true;
}
