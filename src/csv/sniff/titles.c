/*
 * Passing over a title loses nothing. Passing over a row does, and so does taking one for the
 * header. So each check here can only refuse a file, and its hint has the "skip" that settles it.
 */
#include "csv/sniff/titles.h"

#include "csv/sniff/sample.h"
#include "csv/values/cells.h"

/* The leading records. Those before `header` are passed over. */
typedef struct Top
{
	TlCsvSample sample;
	size_t header;
} Top;

/* Whether it is as full as the header, or is a header itself: mostly names, and a row below. */
static bool
may_be_data(const Top *top, size_t index)
{
	const TlCsvShape *shape = &top->sample.shapes[index];
	bool has_row = index + 1 < top->header && shape[1].reach <= shape->width &&
				   shape[1].width >= shape->reach && shape[1].filled > shape[1].named;

	return shape->filled >= top->sample.shapes[top->header].filled ||
		   (2 * shape->named > shape->filled && has_row);
}

/*
 * Whether it starts a table: it may be a header and a record follows at once, or it starts a run of
 * rows with no header. A bank's preamble, such as "Account;12345" above "Holder;Ann", is no such
 * run: its records have two cells each, and not all of them have figures.
 */
static bool
starts_table(const Top *top, size_t index)
{
	const TlCsvShape *shapes = top->sample.shapes;
	bool are_pairs = shapes[index].filled == 2;
	bool all_have_figures = true;
	size_t end = index + 1;

	if (shapes[index].filled == 1 ||
		(index > 0 && shapes[index - 1].filled > 1 && !shapes[index].follows_blank))
		return false;
	if (!shapes[index].has_figures)
		return end < top->header && !shapes[end].follows_blank;
	for (; end < top->header && shapes[end].filled > 1 && !shapes[end].follows_blank; end++)
	{
		are_pairs &= shapes[end].filled == 2;
		all_have_figures &= shapes[end].has_figures;
	}
	return end > index + 1 && (all_have_figures || !are_pairs);
}

/*
 * Whether it stands right above the header, and most records are no fuller. The file may then be a
 * list of names, and the "header" just the first of them to have a remark beside it.
 */
static bool
is_like_most(const Top *top, size_t index)
{
	const TlCsvShape *shapes = top->sample.shapes;
	size_t count = 0;

	for (size_t i = 0; i < top->sample.count; i++)
		count += shapes[i].filled <= shapes[index].filled;
	return index + 1 == top->header && !shapes[top->header].follows_blank &&
		   2 * count > top->sample.count;
}

static bool
check_titles(const Top *top, bool has_names, TlError *error)
{
	long long header = top->sample.shapes[top->header].start.line;

	for (size_t i = 0; i < top->header; i++)
	{
		bool is_table = may_be_data(top, i) || (!has_names && starts_table(top, i));
		long long first = top->sample.shapes[is_table ? i : 0].start.line;

		if (!is_table && (has_names || !is_like_most(top, i)))
			continue;
		tl_fail(error, TL_BAD_FILE, "line %lld is ambiguous: it may be a title or part of a table",
				first);
		tl_fail_detail(error,
					   "The header seems to be line %lld. All that is above it would be skipped.",
					   header);
		return tl_fail_hint(error,
							"To skip it, pass " TL_CSV_SKIP_OPTION
							". If it is the header, pass " TL_CSV_SKIP_OPTION
							". If the file has no header, pass " TL_CSV_NO_HEADER_OPTION ".",
							header - 1, first - 1, first - 1);
	}
	return true;
}

static bool
is_year(TlText text)
{
	return text.length == 4 && strspn(text.bytes, "0123456789") == 4 &&
		   (strncmp(text.bytes, "19", 2) == 0 || strncmp(text.bytes, "20", 2) == 0);
}

/* Whether it is a date, a time or an amount. */
static bool
is_value(TlCsvScratch *scratch, TlText name)
{
	TlCsvDate date;

	if (strpbrk(name.bytes, "0123456789") == NULL)
		return false;
	tl_csv_scan_date(name, &(TlCsvStyle){0}, &scratch->months, &date);
	return date.fits != 0 || tl_csv_scan_number(name, &scratch->number) ||
		   strspn(name.bytes, "0123456789:./- ") == name.length;
}

/* A name of the header that is a value, or NULL. Years may name columns, unless years are below. */
static const TlText *
find_value(TlArena *arena, TlCsvReader *reader, const TlCsvLayout *layout)
{
	TlCsvScratch scratch = tl_csv_scratch(arena);

	tl_csv_seek(reader, layout->first_row);

	const TlCsvRecord *row = tl_csv_next(reader);

	for (size_t i = 0; i < layout->least_width; i++)
	{
		bool is_above_year = row != NULL && i < row->filled_count && is_year(row->fields[i]);

		tl_poll();
		if (is_value(&scratch, layout->names[i]) &&
			(i == 0 || is_above_year || !is_year(layout->names[i])))
			return &layout->names[i];
	}
	return NULL;
}

static bool
refuse_value(const Top *top, const TlCsvLayout *layout, TlText value, TlError *error)
{
	long long line = layout->header.line;

	tl_fail(error, TL_BAD_FILE, "line %lld is ambiguous: it may be a header or the first row",
			line);
	tl_fail_detail(error, "Its \"%.*s\" is more like a value than a name.", TL_CSV_EXCERPT(value));

	/* "amount" above "1,50" is a file of one column. */
	bool may_be_one_column = top->header > 0 && layout->dialect.delimiter == ',' &&
							 top->sample.shapes[top->header - 1].width == 1;

	return tl_fail_hint(error,
						"If the file has no header, pass " TL_CSV_NO_HEADER_OPTION
						". If the line is the header, pass " TL_CSV_SKIP_OPTION
						". If it is a title, pass " TL_CSV_SKIP_OPTION ".%s",
						line - 1, line - 1, (long long) layout->first_row.line - 1,
						may_be_one_column ? " If the commas are data, pass " TL_CSV_OPTION(
												"\"delimiter\": \";\"") "."
										  : "");
}

/*
 * Whether the next record would make a better header. It has only words, and names columns that
 * this one does not. One more name is not enough, since pandas leaves its first column unnamed.
 */
static bool
is_above_better(const TlCsvShape *header)
{
	const TlCsvShape *next = header + 1;

	return !next->has_figures && (next->filled > header->filled + 1 || next->reach > header->reach);
}

static bool
check_header(TlArena *arena, TlCsvReader *reader, const Top *top, const TlCsvLayout *layout,
			 TlError *error)
{
	const TlText *value = find_value(arena, reader, layout);
	size_t width = tl_csv_usual_width(&top->sample);
	bool is_too_wide = layout->least_width > width && !layout->dialect.fills_short_rows;
	bool is_too_narrow = layout->width + layout->trailing_delimiters < width;
	long long line = layout->header.line;

	if (value != NULL)
		return refuse_value(top, layout, *value, error);

	/* A header that lacks its first name is refused later, with a hint of its own. */
	if (layout->lacks_first_name || top->header + 1 == top->sample.count ||
		!(is_too_wide || is_too_narrow || is_above_better(&top->sample.shapes[top->header])))
		return true;

	long long next = top->sample.shapes[top->header + 1].start.line;

	tl_fail(error, TL_BAD_FILE, "line %lld is ambiguous: it may be a title or the header", line);
	tl_fail_detail(error, "It does not have one name for each field of the rows.");
	return tl_fail_hint(error,
						"If the header is line %lld, pass " TL_CSV_SKIP_OPTION
						". If it is line %lld, pass " TL_CSV_OPTION("\"skip\": %lld%s") ".",
						next, next - 1, line, line - 1,
						is_too_wide ? ", \"short_rows\": \"fill\"" : "");
}

bool
tl_csv_check_top(TlArena *arena, TlCsvReader *reader, const TlCsvLayout *layout,
				 const TlCsvColumns *columns, TlError *error)
{
	Top top = {0};

	/* With names to go by, the rows below the header do not matter. */
	tl_csv_seek(reader, layout->top);
	tl_csv_take_sample(reader, columns != NULL ? layout->first_row.offset : layout->end.offset,
					   columns, &top.sample);
	while (top.header < top.sample.count &&
		   top.sample.shapes[top.header].start.offset < layout->header.offset)
		top.header++;

	/* The header was found among the same records, but a file of the server may change. */
	if (top.header == top.sample.count)
		return tl_fail(error, TL_BAD_FILE, "the file has changed while it was read");
	return check_titles(&top, columns != NULL, error) &&
		   (columns != NULL || check_header(arena, reader, &top, layout, error));
}
