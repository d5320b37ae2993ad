/*
 * The layout is settled in steps, each of which reads the top of the file again: the line ends, a
 * declared delimiter, the lines to skip, the header under each delimiter that may be the file's,
 * and the habits of the rows. A step is passed over where an option settles it. Only a footer needs
 * a pass over the whole file.
 */
#include "csv/sniff/layout.h"

#include "csv/landmarks.h"
#include "csv/sniff/header.h"

static void
list_delimiters(TlCsvSearch *search, TlChar known)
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
first_record_ends_with_cr(const TlCsvSearch *search)
{
	TlCsvDialect dialect = search->layout->dialect;
	size_t longest = 0;
	bool ends_with_cr = false;

	dialect.cr_ends_record = true;
	for (size_t i = 0; i < search->sample_count; i++)
	{
		dialect.delimiter = search->samples[i].delimiter;

		const TlCsvRecord *record = tl_csv_record_at(search->reader, search->layout->top, dialect);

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

	if (dialect->width_count > 0 || line->field_count != 1 || text.length != sizeof(prefix))
		return 0;
	for (size_t i = 0; i < strlen(prefix); i++)
		if (tl_ascii_lower(text.bytes[i]) != prefix[i])
			return 0;

	char c = text.bytes[strlen(prefix)];
	bool is_alphanumeric = tl_is_ascii_letter(c) || tl_is_ascii_digit(c);

	return is_alphanumeric || c == '\r' || c == dialect->quote || c == dialect->escape ? 0 : c;
}

static void
skip_lines(TlCsvSearch *search)
{
	TlCsvLayout *layout = search->layout;

	/* No line holds this delimiter, so each is one field. */
	TlCsvDialect lines = {.delimiter = '\n',
						  .cr_ends_record = layout->dialect.cr_ends_record,
						  .record_length = layout->dialect.record_length};
	const TlCsvRecord *line = tl_csv_record_at(search->reader, layout->top, lines);
	TlChar declared = line != NULL ? declared_delimiter(line, &layout->dialect) : 0;
	int64_t skip = TL_MAX(search->format->skip, declared != 0);

	if (declared != 0 && search->sample_count > 1)
		list_delimiters(search, declared);
	for (; line != NULL && line->start.line <= skip && line->fault != TL_CSV_LINE_TOO_LONG;
		 line = tl_csv_next(search->reader))
		layout->top = tl_csv_position(search->reader);
}

/* Keeps the starts of the latest records in a ring. Blank ones do not count. */
static void
find_footer(const TlCsvSearch *search)
{
	TlCsvLayout *layout = search->layout;
	uint64_t wanted = search->format->footer;
	TL_ARRAY(TlCsvPosition) latest = {0};
	uint64_t seen = 0;

	if (wanted == 0)
		return;

	for (const TlCsvRecord *record =
			 tl_csv_record_at(search->reader, layout->first_row, layout->dialect);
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
	for (size_t i = 0; i < tl_csv_filled_fields(record); i++)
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
find_surplus(const TlCsvSearch *search)
{
	TlCsvLayout *layout = search->layout;
	const TlCsvRecord *row = tl_csv_record_at(search->reader, layout->first_row, layout->dialect);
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
	if (filled <= layout->width && count >= TL_CSV_ROWS_FOR_HABIT && !has_space)
		layout->trailing_delimiters = least - layout->width;
	layout->lacks_first_name = layout->names != NULL && least == layout->width + 1 &&
							   filled >= least && (count >= TL_CSV_ROWS_FOR_HABIT || !has_space);
}

bool
tl_csv_find_layout(TlArena *arena, TlCsvReader *reader, const TlCsvFormat *format,
				   const TlCsvColumns *columns, size_t width, TlCsvLayout *layout, TlError *error)
{
	TlCsvSample samples[TL_CSV_USUAL_DELIMITERS];
	TlCsvSearch *search = &(TlCsvSearch){.arena = arena,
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
	search->start = layout->top;
	skip_lines(search);
	if (!tl_csv_find_header(search, width))
		return false;
	find_footer(search);
	if (!format->is_trailing_given)
		find_surplus(search);
	return true;
}
