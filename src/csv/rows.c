#include "csv/rows.h"

#include "csv/landmarks.h"

/*
 * Each short row may start a footer. Looking only so far for its end keeps the time linear, and the
 * notes below a table take fewer lines.
 */
#define LONGEST_FOOTER 20

#define BY_POSITION ", and unless the fields are in the table's order, list them in \"columns\"."
#define WIDTHS_HINT "The option \"widths\" counts bytes in the encoding of the file."
#define QUOTE_HINT                                                                                 \
	"If the file writes \\\" for a quote, pass " TL_CSV_OPTION(                                    \
		"\"escape\": \"\\\\\"") ". If its quotes are all data, pass " TL_CSV_OPTION("\"quote\": \"\"") "."

struct TlCsvRows
{
	TlCsvReader *reader;
	const TlCsvFormat *format;
	const TlCsvLayout *layout;

	TlCsvLandmarks *landmarks;

	uint64_t numeric_fields; /* of the first row */
	bool has_row;
	bool has_gap; /* a blank record below that row */

	TlCsvSkipped skipped;
	uint64_t counted_until;
};

TlCsvRows *
tl_csv_open_rows(TlArena *arena, TlCsvReader *reader, const TlCsvFormat *format,
				 const TlCsvLayout *layout, const TlCsvColumns *columns)
{
	TlCsvRows *rows = tl_alloc(arena, sizeof(*rows));

	*rows = (TlCsvRows){.reader = reader,
						.format = format,
						.layout = layout,
						.landmarks = tl_csv_open_landmarks(arena, layout, columns)};
	tl_csv_set_dialect(reader, &layout->dialect);
	tl_csv_seek(reader, layout->first_row);
	return rows;
}

TlCsvSkipped
tl_csv_skipped(const TlCsvRows *rows)
{
	return rows->skipped;
}

static inline bool
has_width(const TlCsvLayout *layout, const TlCsvRecord *record)
{
	if (record->fault == TL_CSV_WRONG_LENGTH)
		return false;
	if (record->field_count <= layout->width)
		return record->field_count >= layout->least_width;
	return record->field_count == layout->width + layout->trailing_delimiters &&
		   record->filled_count <= layout->width;
}

static inline const TlCsvRecord *
next_above_footer(const TlCsvRows *rows)
{
	const TlCsvRecord *record = tl_csv_next(rows->reader);

	return record != NULL && record->start.offset < rows->layout->end.offset ? record : NULL;
}

/* The reader holds one record at a time, so after looking ahead the current one is read again. */
static void
read_again(const TlCsvRows *rows, TlCsvPosition start)
{
	tl_csv_seek(rows->reader, start);
	tl_csv_next(rows->reader);
}

static bool
is_each_line_a_row(const TlCsvRows *rows, TlCsvPosition start)
{
	TlCsvDialect unquoted = rows->layout->dialect;
	uint64_t end = tl_csv_position(rows->reader).offset;
	bool are_rows = true;

	unquoted.quote = unquoted.escape = 0;
	tl_csv_set_dialect(rows->reader, &unquoted);
	tl_csv_seek(rows->reader, start);
	while (are_rows && tl_csv_position(rows->reader).offset < end)
	{
		const TlCsvRecord *line = tl_csv_next(rows->reader);

		are_rows = tl_csv_is_blank(rows->layout, line) || has_width(rows->layout, line);
	}
	tl_csv_set_dialect(rows->reader, &rows->layout->dialect);
	read_again(rows, start);
	return are_rows;
}

/* The next record that is not blank, or NULL. */
static const TlCsvRecord *
next_filled(const TlCsvRows *rows)
{
	const TlCsvRecord *next;

	do
		next = next_above_footer(rows);
	while (next != NULL && tl_csv_is_blank(rows->layout, next));
	return next;
}

long long
tl_csv_footer_from(const TlCsvRows *rows, TlCsvPosition start)
{
	const TlCsvRecord *next;
	int count = 1;

	while ((next = next_filled(rows)) != NULL && count < LONGEST_FOOTER &&
		   next->fault != TL_CSV_LINE_TOO_LONG && !has_width(rows->layout, next))
		count++;
	read_again(rows, start);
	return next == NULL ? rows->format->footer + count : 0;
}

static inline bool
is_repeated_header(const TlCsvRows *rows, const TlCsvRecord *record)
{
	return rows->format->has_header && record->fault == TL_CSV_SOUND &&
		   tl_csv_repeats_header(rows->layout, record);
}

/* Whether it is the last row of an export that another has been joined to. */
static bool
is_above_header(const TlCsvRows *rows, TlCsvPosition start)
{
	const TlCsvRecord *next = next_filled(rows);
	bool is_header = next != NULL && is_repeated_header(rows, next);

	read_again(rows, start);
	return is_header;
}

/*
 * A second table may have other names altogether. It shows by words alone after the first blank
 * line, in a column that has numbers both in the first row and in the next.
 */
static bool
starts_other_table(const TlCsvRows *rows, const TlCsvRecord *record)
{
	TlCsvPosition start = record->start;

	if (!tl_csv_is_all_words(record) || !has_width(rows->layout, record))
		return false;

	const TlCsvRecord *next = next_above_footer(rows);
	bool has_numbers = next != NULL && (tl_csv_numeric_fields(next) & rows->numeric_fields) != 0;

	read_again(rows, start);
	return has_numbers;
}

void
tl_csv_explain_fault(const TlCsvRecord *record, TlError *error)
{
	switch (record->fault)
	{
		case TL_CSV_UNCLOSED_QUOTE:
			tl_fail(error, TL_BAD_FILE, "quoted field is never closed");
			tl_fail_detail(
				error,
				"It has to end before a delimiter or a line end, within the limit for a record.");
			tl_fail_hint(error, "%s", QUOTE_HINT);
			break;
		case TL_CSV_TEXT_AFTER_QUOTE:
			tl_fail(error, TL_BAD_FILE, "text follows the closing quote of a field");
			tl_fail_hint(error, "%s", QUOTE_HINT);
			break;
		case TL_CSV_WRONG_LENGTH:
			tl_fail(error, TL_BAD_FILE, "record of %zu bytes does not fit the widths",
					record->raw.length);
			tl_fail_hint(error, WIDTHS_HINT);
			break;
		case TL_CSV_CUT_CHARACTER:
			tl_fail(error, TL_INVALID_CHARACTER, "field %zu ends in the middle of a character",
					record->field_count + 1);
			tl_fail_hint(error, WIDTHS_HINT);
			break;
		case TL_CSV_LONE_CR:
			tl_fail(error, TL_BAD_FILE, "carriage return outside quotes");
			tl_fail_detail(error,
						   "It ends a record only in a file whose first line ends with one.");
			break;
		case TL_CSV_BAD_BYTES:
			tl_fail(error, TL_INVALID_CHARACTER, "invalid byte sequence");
			break;
		default:
			tl_fail(error, TL_LIMIT_EXCEEDED, "line %lld is longer than the limit",
					(long long) record->start.line);
	}
}

static void
explain_short_row(const TlCsvRows *rows, const TlCsvRecord *record, TlError *error)
{
	static const char fill[] = TL_CSV_OPTION("\"short_rows\": \"fill\"");
	long long footer = tl_csv_footer_from(rows, record->start);

	if (!rows->format->has_header && !rows->has_row)
		tl_fail_hint(error,
					 "If it is a title, pass " TL_CSV_SKIP_OPTION
					 ". To fill short rows with NULLs, pass %s.",
					 (long long) tl_csv_position(rows->reader).line - 1, fill);
	else if (footer > 0)
		tl_fail_hint(error,
					 "If a footer starts here, pass " TL_CSV_FOOTER_OPTION
					 ". To fill short rows with NULLs, pass %s.",
					 footer, fill);
	else
		tl_fail_hint(error, "To fill short rows with NULLs, pass %s.", fill);
}

static void
explain_length(const TlCsvRows *rows, const TlCsvRecord *record, TlError *error)
{
	const TlCsvDialect *dialect = &rows->layout->dialect;

	tl_fail(error, TL_BAD_FILE, "wrong length of record: expected %zu bytes, found %zu",
			dialect->total_width, record->raw.length);
	if (record->raw.length < dialect->total_width)
		explain_short_row(rows, record, error);
	else if (record->raw.length % dialect->total_width == 0)
		tl_fail_hint(
			error,
			"If the file has no line ends, pass " TL_CSV_OPTION("\"record_length\": %zu") ".",
			dialect->total_width);
}

static void
explain_width(const TlCsvRows *rows, const TlCsvRecord *record, TlError *error)
{
	const TlCsvLayout *layout = rows->layout;
	bool is_short = record->field_count < layout->least_width;

	tl_fail(error, TL_BAD_FILE, "wrong number of fields: expected %zu, found %zu",
			is_short ? layout->least_width : layout->width, record->field_count);
	if (is_short)
	{
		explain_short_row(rows, record, error);
		return;
	}
	tl_fail_detail(error, "A value that holds the delimiter has to be quoted.");
	if (record->filled_count <= layout->width)
		tl_fail_hint(error,
					 "If the rows end with a delimiter, pass " TL_CSV_OPTION(
						 "\"trailing_delimiters\": %zu") ".",
					 record->field_count - layout->width);
	else if (layout->width == 1 && rows->format->dialect.delimiter == 0)
		tl_fail_hint(error, "If the commas are data, name another delimiter: %s.",
					 TL_CSV_OPTION("\"delimiter\": \";\""));
	else if (!rows->format->has_header && !rows->format->ignores_extra_columns)
		tl_fail_hint(error, "If the file has more columns than the table, pass %s.",
					 TL_CSV_OPTION("\"extra_columns\": \"ignore\""));
}

/* The value of "footer" that leaves out a second table, whose header the reader has just read. */
static long long
footer_of_table(const TlCsvRows *rows, TlCsvPosition start)
{
	long long count = rows->format->footer + 1;

	for (const TlCsvRecord *next;
		 (next = next_filled(rows)) != NULL && next->fault != TL_CSV_LINE_TOO_LONG;)
		count++;
	read_again(rows, start);
	return count;
}

/* Files with tabs or bars are often written with no quoting, so their quotes may be data. */
static inline TlCsvVerdict
judge_record(const TlCsvRows *rows, const TlCsvRecord *record, TlError *error)
{
	TlChar delimiter = rows->layout->dialect.delimiter;

	if (TL_UNLIKELY(record->spans_lines) && (delimiter == '\t' || delimiter == '|') &&
		!rows->format->is_quote_given && rows->layout->least_width > 1 &&
		is_each_line_a_row(rows, record->start))
	{
		tl_fail(error, TL_BAD_FILE, "the quote in line %lld is ambiguous",
				(long long) record->start.line);
		tl_fail_detail(error, "It may open a field of several lines, or be data, since each of "
							  "those lines is a whole row.");
		tl_fail_hint(error, "If quotes are data, pass %s. If they enclose fields, pass %s.",
					 TL_CSV_OPTION("\"quote\": \"\""), TL_CSV_OPTION("\"quote\": \"\\\"\""));
		return TL_CSV_REFUSED;
	}
	if (TL_LIKELY(record->fault == TL_CSV_SOUND))
		return TL_CSV_GOOD;
	if (record->fault == TL_CSV_WRONG_LENGTH)
		explain_length(rows, record, error);
	else
		tl_csv_explain_fault(record, error);

	/* A line that is too long cannot be set aside whole. */
	return record->fault == TL_CSV_LINE_TOO_LONG ? TL_CSV_REFUSED : TL_CSV_BAD;
}

/* For a row that is labelled as a total. It is one only at the end of its table. */
static TlCsvVerdict
judge_total(const TlCsvRows *rows, TlCsvPosition start, TlError *error)
{
	static const char keep[] = TL_CSV_OPTION("\"footer\": 0");
	const TlCsvFormat *format = rows->format;
	long long footer = format->is_footer_given ? 0 : tl_csv_footer_from(rows, start);

	if (footer > 0)
	{
		tl_fail(error, TL_BAD_FILE, "the last row seems to be a total of the others");
		tl_fail_hint(error, "To leave it out, pass " TL_CSV_FOOTER_OPTION ". To load it, pass %s.",
					 footer, keep);
		return TL_CSV_BAD;
	}
	if ((format->is_footer_given && format->footer == 0) || !is_above_header(rows, start))
		return TL_CSV_GOOD;
	tl_fail(error, TL_BAD_FILE, "the row above a repeated header seems to be a total");
	tl_fail_hint(error,
				 "To leave it out, load each of the joined files by itself. To load it, pass %s.",
				 keep);
	return TL_CSV_BAD;
}

static inline TlCsvVerdict
judge_row(const TlCsvRows *rows, const TlCsvRecord *record, bool follows_first_gap, TlError *error)
{
	const TlCsvFormat *format = rows->format;

	if (format->has_header && (tl_csv_is_like_header(rows->landmarks, record) ||
							   (follows_first_gap && starts_other_table(rows, record))))
	{
		tl_fail(error, TL_BAD_FILE, "line %lld is a header that differs from the one in line %lld",
				(long long) record->start.line, (long long) rows->layout->header.line);

		long long footer = footer_of_table(rows, record->start);

		tl_fail_hint(error,
					 "Load each table by itself: the first with " TL_CSV_FOOTER_OPTION
					 ", and this one with " TL_CSV_SKIP_OPTION
					 ". If the line is data, pass " TL_CSV_NO_HEADER_OPTION BY_POSITION,
					 footer, (long long) record->start.line - 1,
					 (long long) rows->layout->first_row.line - 1);
		return TL_CSV_REFUSED;
	}
	if (!has_width(rows->layout, record) &&
		!(format->dialect.fills_short_rows && record->field_count < rows->layout->width))
	{
		explain_width(rows, record, error);
		return TL_CSV_BAD;
	}
	if (record->has_cut_quotation && !format->is_quote_given)
	{
		tl_fail(error, TL_BAD_FILE,
				"a quotation starts in the middle of one field and ends in another");
		tl_fail_detail(error, "A delimiter may be missing before it.");
		tl_fail_hint(error, "If those quotes are data, pass %s.",
					 TL_CSV_OPTION("\"quote\": \"\\\"\""));
		return TL_CSV_BAD;
	}
	if (tl_csv_is_underline(rows->layout, record))
	{
		long long line = record->start.line;

		tl_fail(error, TL_BAD_FILE, "the first row seems to underline the header");
		tl_fail_hint(error,
					 "To leave it out, pass " TL_CSV_NO_HEADER_OPTION BY_POSITION
					 " To load it, pass " TL_CSV_NO_HEADER_OPTION ".",
					 line, line - 1);
		return TL_CSV_BAD;
	}
	return tl_csv_is_like_total(record) ? judge_total(rows, record->start, error) : TL_CSV_GOOD;
}

const TlCsvRecord *
tl_csv_next_record(TlCsvRows *rows, TlCsvVerdict *verdict, TlError *error)
{
	const TlCsvRecord *record;

	do
		record = next_above_footer(rows);
	while (record != NULL && (record->field_count == 1 || record->raw.length == 0) &&
		   tl_csv_is_blank(rows->layout, record));
	if (record != NULL)
		*verdict = judge_record(rows, record, error);
	return record;
}

const TlCsvRecord *
tl_csv_next_row(TlCsvRows *rows, TlCsvVerdict *verdict, TlError *error)
{
	const TlCsvRecord *record;
	bool had_gap = rows->has_gap;

	while ((record = next_above_footer(rows)) != NULL)
	{
		bool is_new = record->start.offset >= rows->counted_until;

		if (is_new)
			rows->counted_until = record->start.offset + 1;
		if (tl_csv_is_blank(rows->layout, record))
		{
			rows->skipped.blank_rows += is_new;
			rows->has_gap = rows->has_row;
		}
		else if (is_repeated_header(rows, record))
		{
			if (is_new && rows->skipped.headers++ == 0)
				rows->skipped.first_header_line = record->start.line;
		}
		else
		{
			*verdict = judge_record(rows, record, error);
			if (*verdict == TL_CSV_GOOD)
				*verdict = judge_row(rows, record, rows->has_gap && !had_gap, error);
			if (!rows->has_row)
				rows->numeric_fields = tl_csv_numeric_fields(record);
			rows->has_row = true;
			break;
		}
	}
	return record;
}
