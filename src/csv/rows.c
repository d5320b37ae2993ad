/*
 * Every row is asked whether it is a header, since exports get joined. That has to be cheap, so it
 * does not use the full matching of names.c. A rough key is enough: a name's ASCII letters and
 * digits in lower case, and its other characters as they are. Most values fail at their first byte.
 */
#include "csv/rows.h"

#define KEY_BYTES 64

struct TlCsvRows
{
	TlCsvReader *reader;
	const TlCsvFormat *format;
	const TlCsvLayout *layout;

	TlInterner keys; /* of the header's names and the table's */
	bool starts_key[UINT8_MAX + 1];
	bool has_numbers_as_names;
	size_t longest_key;
	uint64_t *last_seen; /* for each key, the number of the check that last met it */
	uint64_t checks;

	TlCsvSkipped skipped;
	uint64_t counted_until;
};

static inline bool
is_digit(char byte)
{
	return byte >= '0' && byte <= '9';
}

static inline bool
is_in_key(char byte)
{
	return (int8_t) byte < 0 || is_digit(byte) ||
		   (tl_ascii_lower(byte) >= 'a' && tl_ascii_lower(byte) <= 'z');
}

static TlText
rough_key(TlText name, size_t most_bytes, char key[KEY_BYTES])
{
	size_t length = 0;

	for (size_t i = 0; i < name.length && length < most_bytes; i++)
		if (is_in_key(name.bytes[i]))
			key[length++] = tl_ascii_lower(name.bytes[i]);
	return (TlText){key, length};
}

static void
add_key(TlCsvRows *rows, TlText name)
{
	char bytes[KEY_BYTES];
	TlText key = rough_key(name, KEY_BYTES, bytes);

	if (key.length == 0)
		return;
	tl_intern(&rows->keys, key);
	rows->starts_key[(uint8_t) key.bytes[0]] = true;
	rows->has_numbers_as_names |= is_digit(key.bytes[0]);
	rows->longest_key = TL_MAX(rows->longest_key, key.length);
}

TlCsvRows *
tl_csv_open_rows(TlArena *arena, TlCsvReader *reader, const TlCsvFormat *format,
				 const TlCsvLayout *layout, const TlCsvColumns *columns)
{
	TlCsvRows *rows = tl_alloc(arena, sizeof(*rows));

	*rows =
		(TlCsvRows){.reader = reader, .format = format, .layout = layout, .keys.pool.arena = arena};
	for (size_t i = 0; layout->names != NULL && i < layout->least_width; i++)
		add_key(rows, layout->names[i]);
	for (size_t i = 0; columns != NULL && i < columns->names.count; i++)
		add_key(rows, columns->names.items[i].keys[TL_CSV_EXACT]);
	rows->last_seen = tl_alloc_zero(arena, (rows->keys.strings.count + 1) * sizeof(uint64_t));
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
is_new_name(TlCsvRows *rows, TlText field)
{
	char bytes[KEY_BYTES];

	if (!rows->starts_key[(uint8_t) tl_ascii_lower(field.bytes[0])] && is_in_key(field.bytes[0]))
		return false;

	TlText key = rough_key(field, TL_MIN(rows->longest_key + 1, KEY_BYTES), bytes);
	uint32_t number =
		key.length > rows->longest_key ? TL_NOT_INTERNED : tl_intern_find(&rows->keys, key);

	if (number == TL_NOT_INTERNED || rows->last_seen[number] == rows->checks)
		return false;
	rows->last_seen[number] = rows->checks;
	return true;
}

/* Whether most of its values, and two at least, are different names, and none is a number. */
static bool
is_like_header(TlCsvRows *rows, const TlCsvRecord *record)
{
	size_t count = TL_MIN(record->filled_count, TL_CSV_KEPT_FIELDS);
	size_t named = 0;
	size_t others = 0;

	rows->checks++;
	for (size_t i = 0; i < count && 2 * others < count; i++)
	{
		if (record->fields[i].length == 0)
			continue;
		if (is_digit(record->fields[i].bytes[0]) && !rows->has_numbers_as_names)
			return false;
		if (is_new_name(rows, record->fields[i]))
			named++;
		else
			others++;
	}
	return named >= 2 && named > others;
}

/* In a file of one column, a word that differs from the header in any way is a value. */
static bool
repeats_header(const TlCsvLayout *layout, const TlCsvRecord *record)
{
	char bytes[2][KEY_BYTES];

	if (record->filled_count != layout->least_width)
		return false;
	for (size_t i = 0; i < layout->least_width; i++)
	{
		TlText field = record->fields[i].length > 0 ? record->fields[i] : tl_text("");
		TlText name = layout->names[i];

		/* This is the test that nearly every row fails. */
		if (is_in_key(field.bytes[0]) && is_in_key(name.bytes[0]) &&
			tl_ascii_lower(field.bytes[0]) != tl_ascii_lower(name.bytes[0]))
			return false;
		field = tl_csv_trimmed(field);
		if (tl_text_equal(field, name))
			continue;

		TlText key = rough_key(name, KEY_BYTES, bytes[0]);

		if (layout->least_width == 1 || key.length == 0 || key.length == KEY_BYTES ||
			!tl_text_equal(key, rough_key(field, KEY_BYTES, bytes[1])))
			return false;
	}
	return true;
}

/* A line of spaces is blank too, unless the file has one column, where it is a value. */
static inline bool
is_blank(const TlCsvLayout *layout, const TlCsvRecord *record)
{
	return record->is_blank ||
		   (record->field_count == 1 && layout->width > 1 && record->fault == TL_CSV_SOUND &&
			record->filled_count == 1 && tl_csv_trimmed(record->fields[0]).length == 0);
}

static inline bool
has_width(const TlCsvLayout *layout, const TlCsvRecord *record)
{
	if (record->field_count <= layout->width)
		return record->field_count >= layout->least_width;
	return record->field_count == layout->width + layout->surplus &&
		   record->filled_count <= layout->width;
}

/* These two read ahead, and then read the record again. */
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

		are_rows = is_blank(rows->layout, line) || has_width(rows->layout, line);
	}
	tl_csv_set_dialect(rows->reader, &rows->layout->dialect);
	tl_csv_seek(rows->reader, start);
	tl_csv_next(rows->reader);
	return are_rows;
}

static bool
is_last_row(const TlCsvRows *rows, TlCsvPosition start)
{
	const TlCsvRecord *next;

	do
		next = tl_csv_next(rows->reader);
	while (next != NULL && is_blank(rows->layout, next));
	tl_csv_seek(rows->reader, start);
	tl_csv_next(rows->reader);
	return next == NULL;
}

static bool
is_word_for_total(TlText label)
{
	static const char *const words[] = {
		"total",  "totals", "grandtotal", "sum",  "summe",  "gesamt", "gesamtsumme", "totaal",
		"totale", "totalt", "summa",      "suma", "toplam", "razem",  "celkem",      "Итого",
		"ИТОГО",  "Всего",  "合计",       "总计", "合計",   "総計",   "합계"};
	char bytes[KEY_BYTES];
	TlText key = rough_key(label, KEY_BYTES, bytes);

	for (size_t i = 0; i < TL_LENGTH(words) && key.length > 0; i++)
		if (words[i][0] == key.bytes[0] && tl_text_equal(key, tl_text(words[i])))
			return true;
	return false;
}

/* Whether it is a word for "total", and then only numbers. */
static inline bool
is_like_total(const TlCsvRecord *record)
{
	size_t count = TL_MIN(record->filled_count, TL_CSV_KEPT_FIELDS);
	size_t label = 0;

	while (label < count && record->fields[label].length == 0)
		label++;
	if (label + 1 >= count || record->fields[label].length > sizeof("Grand total: ") ||
		(uint8_t) record->fields[label].bytes[0] <= '9' ||
		!is_word_for_total(record->fields[label]))
		return false;
	for (size_t i = label + 1; i < count; i++)
		if (record->fields[i].length > 0 && strpbrk(record->fields[i].bytes, "0123456789") == NULL)
			return false;
	return true;
}

void
tl_csv_explain_fault(const TlCsvRecord *record, TlError *error)
{
	if (record->fault == TL_CSV_UNCLOSED_QUOTE)
	{
		tl_fail(error, TL_BAD_FILE, "quoted field is never closed");
		tl_fail_detail(error, "It has to end before a delimiter or a line end, within the limit "
							  "for a record.");
	}
	else if (record->fault == TL_CSV_TEXT_AFTER_QUOTE)
		tl_fail(error, TL_BAD_FILE, "text follows the closing quote of a field");
	else if (record->fault == TL_CSV_LONE_CR)
	{
		tl_fail(error, TL_BAD_FILE, "carriage return outside quotes");
		tl_fail_detail(error, "It ends a record only in a file whose first line ends with one.");
		return;
	}
	else
	{
		if (record->fault == TL_CSV_BAD_BYTES)
			tl_fail(error, TL_INVALID_CHARACTER, "invalid byte sequence");
		else
			tl_fail(error, TL_LIMIT_EXCEEDED, "line %lld is longer than the limit",
					(long long) record->start.line);
		return;
	}
	tl_fail_hint(
		error, "If the file writes \\\" for a quote, pass %s. If its quotes are all data, pass %s.",
		TL_CSV_OPTION("\"escape\": \"\\\\\""), TL_CSV_OPTION("\"quote\": \"\""));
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
	tl_csv_explain_fault(record, error);

	/* A line that is too long cannot be set aside whole. */
	return record->fault == TL_CSV_LINE_TOO_LONG ? TL_CSV_REFUSED : TL_CSV_BAD;
}

static void
explain_width(const TlCsvRows *rows, const TlCsvRecord *record, TlError *error)
{
	const TlCsvLayout *layout = rows->layout;
	bool is_short = record->field_count < layout->least_width;

	tl_fail(error, TL_BAD_FILE, "wrong number of fields: expected %zu, found %zu",
			is_short ? layout->least_width : layout->width, record->field_count);
	if (is_short)
		tl_fail_hint(
			error, "To fill short rows with NULLs, pass %s. To leave out the last record, pass %s.",
			TL_CSV_OPTION("\"short_rows\": \"fill\""), TL_CSV_OPTION("\"footer\": 1"));
	else if (layout->width == 1 && rows->format->delimiter == 0)
		tl_fail_hint(error, "If the commas are data, name another delimiter: delimiter => ';'.");
	else if (!rows->format->has_header && !rows->format->ignores_extra_columns)
		tl_fail_hint(error, "If the file has more columns than the table, pass %s.",
					 TL_CSV_OPTION("\"extra_columns\": \"ignore\""));
	else
		tl_fail_detail(error, "A value that holds the delimiter has to be quoted.");
}

static inline TlCsvVerdict
judge_row(TlCsvRows *rows, const TlCsvRecord *record, TlError *error)
{
	const TlCsvFormat *format = rows->format;

	if (format->has_header && is_like_header(rows, record))
	{
		tl_fail(error, TL_BAD_FILE, "line %lld is a header that differs from the one in line %lld",
				(long long) record->start.line, (long long) rows->layout->header.line);
		tl_fail_hint(
			error,
			"Load each table by itself: " TL_CSV_OPTION(
				"\"skip\": %lld") " starts at this one, "
								  "and \"footer\" leaves it out. If the line is data, pass header => false and " TL_CSV_OPTION(
									  "\"skip\": %lld") ".",
			(long long) record->start.line - 1, (long long) rows->layout->first_row.line - 1);
		return TL_CSV_REFUSED;
	}
	if (!has_width(rows->layout, record) &&
		!(format->fills_short_rows && record->field_count < rows->layout->width))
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
	if (!format->is_footer_given && is_like_total(record) && is_last_row(rows, record->start))
	{
		tl_fail(error, TL_BAD_FILE, "the last row seems to be a total of the others");
		tl_fail_hint(error, "To leave it out, pass %s. To load it, pass %s.",
					 TL_CSV_OPTION("\"footer\": 1"), TL_CSV_OPTION("\"footer\": 0"));
		return TL_CSV_BAD;
	}
	return TL_CSV_GOOD;
}

static inline const TlCsvRecord *
next_above_footer(const TlCsvRows *rows)
{
	const TlCsvRecord *record = tl_csv_next(rows->reader);

	return record != NULL && record->start.offset < rows->layout->end.offset ? record : NULL;
}

const TlCsvRecord *
tl_csv_next_record(TlCsvRows *rows, TlCsvVerdict *verdict, TlError *error)
{
	const TlCsvRecord *record;

	do
		record = next_above_footer(rows);
	while (record != NULL && record->field_count == 1 && is_blank(rows->layout, record));
	if (record != NULL)
		*verdict = judge_record(rows, record, error);
	return record;
}

const TlCsvRecord *
tl_csv_next_row(TlCsvRows *rows, TlCsvVerdict *verdict, TlError *error)
{
	const TlCsvRecord *record;

	while ((record = next_above_footer(rows)) != NULL)
	{
		bool is_new = record->start.offset >= rows->counted_until;

		if (is_new)
			rows->counted_until = record->start.offset + 1;
		if (is_blank(rows->layout, record))
			rows->skipped.blank_rows += is_new;
		else if (rows->format->has_header && record->fault == TL_CSV_SOUND &&
				 repeats_header(rows->layout, record))
		{
			if (is_new && rows->skipped.headers++ == 0)
				rows->skipped.first_header_line = record->start.line;
		}
		else
		{
			*verdict = judge_record(rows, record, error);
			if (*verdict == TL_CSV_GOOD)
				*verdict = judge_row(rows, record, error);
			break;
		}
	}
	return record;
}
