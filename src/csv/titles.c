#include "csv/titles.h"

#include "csv/sample.h"

#define MOST_MARKS 8

/* The first record above the header that may be data, or the header of data. NULL if none is. */
static const TlCsvShape *
first_doubtful(const TlCsvSample *above, size_t header_filled)
{
	for (size_t i = 0; i < above->count; i++)
	{
		const TlCsvShape *shape = &above->shapes[i];
		bool has_row = i + 1 < above->count && shape[1].reach <= shape->width &&
					   shape[1].width >= shape->reach && shape[1].filled > shape[1].named;

		if (shape->filled >= header_filled || (2 * shape->named > shape->filled && has_row))
			return shape;
	}
	return NULL;
}

/*
 * With no names to go by, the record right above the header is doubtful in two more cases. "amount"
 * above "1,50" may be a file of one column. And a sparse record that is like the rows may be one,
 * above the first to fill more columns, as in a list with a remark beside one entry.
 */
static bool
may_be_row_or_header(TlArena *arena, TlCsvReader *reader, const TlCsvLayout *layout,
					 const TlCsvShape *title)
{
	TlCsvSample *rows = tl_alloc(arena, sizeof(*rows));

	tl_csv_seek(reader, layout->first_row);
	tl_csv_take_sample(reader, layout->end.offset, NULL, rows);
	return tl_is_ascii_digit(layout->names[0].bytes[0]) ||
		   (title->width == layout->width && tl_csv_is_as_full_as_half(rows, title));
}

bool
tl_csv_check_titles(TlArena *arena, TlCsvReader *reader, const TlCsvLayout *layout,
					const TlCsvColumns *columns, TlError *error)
{
	TlCsvSample *above = tl_alloc(arena, sizeof(*above));
	size_t header_filled = 0;

	for (size_t i = 0; i < layout->least_width; i++)
		header_filled += layout->names[i].length > 0;
	tl_csv_seek(reader, layout->top);
	tl_csv_take_sample(reader, layout->header.offset, columns, above);

	const TlCsvShape *doubtful = first_doubtful(above, header_filled);
	long long header = layout->header.line;

	if (doubtful == NULL && columns == NULL && above->count > 0 &&
		may_be_row_or_header(arena, reader, layout, &above->shapes[above->count - 1]))
		doubtful = &above->shapes[above->count - 1];
	if (doubtful == NULL)
		return true;
	tl_fail(error, TL_BAD_FILE, "line %lld is ambiguous: it may be a title or part of a table",
			(long long) doubtful->start.line);
	tl_fail_detail(
		error, "The header seems to be line %lld. All that is above it would be skipped.", header);
	if (columns == NULL && doubtful->width == layout->width && doubtful->filled < header_filled)
		return tl_fail_hint(error,
							"Give the number of lines above the header, such as " TL_CSV_SKIP_OPTION
							" or " TL_CSV_SKIP_OPTION ".",
							(long long) above->shapes[0].start.line - 1, header - 1);
	if (columns == NULL && doubtful->width != layout->width)
		return tl_fail_hint(
			error, "To skip it, pass " TL_CSV_SKIP_OPTION ". If it is the header, pass %s.",
			header - 1,
			doubtful->width > layout->width ? TL_CSV_OPTION("\"short_rows\": \"fill\"")
											: "the file's delimiter");
	return tl_fail_hint(
		error,
		"To skip it, pass " TL_CSV_SKIP_OPTION
		". If the file has no header, pass header => false. If it holds two tables, load them one by one.",
		header - 1);
}

static TlText
without_digits(TlText value, char marks[MOST_MARKS])
{
	size_t count = 0;

	for (size_t i = value.bytes[0] == '-'; i < value.length && count < MOST_MARKS; i++)
		if (!tl_is_ascii_digit(value.bytes[i]))
			marks[count++] = value.bytes[i];
	return (TlText){marks, count};
}

static bool
starts_as_number(TlText value)
{
	return value.length > 0 && strspn(value.bytes + (value.bytes[0] == '-'), "0123456789") > 0;
}

/* Whether both are numbers, dates or times of one form. Years may name any column but the first. */
static bool
is_like_value(TlText name, TlText value, size_t field)
{
	char bytes[2][MOST_MARKS];

	if (!starts_as_number(name) || !starts_as_number(value))
		return false;

	TlText marks = without_digits(name, bytes[0]);

	return (marks.length > 0 || field == 0) &&
		   tl_text_equal(marks, without_digits(value, bytes[1]));
}

bool
tl_csv_check_header(TlCsvReader *reader, const TlCsvLayout *layout, TlError *error)
{
	tl_csv_seek(reader, layout->first_row);

	const TlCsvRecord *row = tl_csv_next(reader);

	for (size_t i = 0; row != NULL && i < TL_MIN(layout->least_width, row->filled_count); i++)
	{
		if (!is_like_value(layout->names[i], tl_csv_trimmed(row->fields[i]), i))
			continue;
		tl_fail(error, TL_BAD_FILE, "line %lld is ambiguous: it may be a header or the first row",
				(long long) layout->header.line);
		tl_fail_detail(error, "Its \"%.*s\" is like the value below it.",
					   TL_CSV_EXCERPT(layout->names[i]));
		return tl_fail_hint(
			error,
			"If it is a header, pass " TL_CSV_SKIP_OPTION
			". If the file has none, load it into a table of your own with header => false.",
			(long long) layout->header.line - 1);
	}
	return true;
}
