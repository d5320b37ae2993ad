#include "csv/writer.h"

#include "csv/values/scanner.h"

#define BYTE_ORDER_MARK 0xFEFF

static void
add_special(TlCsvWriter *writer, TlChar c)
{
	if (c == 0)
		return;
	writer->special[writer->special_count++] = c;
	writer->is_suspect[(uint8_t) tl_csv_symbol(c).bytes[0]] = true;
}

TlCsvWriter
tl_csv_writer(const TlCsvDialect *dialect, const char *more)
{
	TlCsvWriter writer = {.dialect = *dialect};

	add_special(&writer, '\n');
	add_special(&writer, '\r');
	add_special(&writer, dialect->delimiter);
	add_special(&writer, dialect->width_count == 0 ? dialect->quote : 0);
	while (*more != '\0')
		add_special(&writer, tl_utf8_next(&more));
	return writer;
}

static bool
is_special(const TlCsvWriter *writer, TlChar c)
{
	for (size_t i = 0; i < writer->special_count; i++)
		if (writer->special[i] == c)
			return true;
	return false;
}

/*
 * The reader drops a byte order mark there, and takes "sep=;" for the name of the delimiter. COPY
 * takes "\." for the end of the data.
 */
static bool
is_special_at_start(TlText value)
{
	TlCsvScanner scanner = {value.bytes, tl_text_end(value)};

	return tl_utf8_peek(value.bytes) == BYTE_ORDER_MARK || tl_csv_take(&scanner, "sep=") ||
		   tl_text_equal(value, tl_text("\\."));
}

bool
tl_csv_needs_quotes(const TlCsvWriter *writer, TlText value, bool starts_record)
{
	if (value.length == 0 || (starts_record && is_special_at_start(value)))
		return true;
	for (const char *at = value.bytes; at < tl_text_end(value); at++)
		if (TL_UNLIKELY(writer->is_suspect[(uint8_t) *at]) && is_special(writer, tl_utf8_peek(at)))
			return true;
	return false;
}

void
tl_csv_write_quoted(const TlCsvWriter *writer, TlText value, TlBuffer *out)
{
	const TlCsvDialect *dialect = &writer->dialect;
	TlChar escape = dialect->escape != 0 ? dialect->escape : dialect->quote;
	const char *copied = value.bytes;

	tl_buffer_append_char(out, dialect->quote);
	for (const char *at = value.bytes; at < tl_text_end(value);)
	{
		const char *start = at;
		TlChar c = tl_utf8_next(&at);

		if (c != dialect->quote && c != escape)
			continue;
		tl_buffer_append(out, tl_text_between(copied, start));
		tl_buffer_append_char(out, escape);
		copied = start;
	}
	tl_buffer_append(out, tl_text_between(copied, tl_text_end(value)));
	tl_buffer_append_char(out, dialect->quote);
}

bool
tl_csv_is_formula(TlText value)
{
	const char *end = tl_text_end(value);
	const char *at = value.bytes;

	while (at < end && (uint8_t) *at <= ' ')
		at++;
	if (at == end || (*at != '+' && *at != '-'))
		return at < end && (*at == '=' || *at == '@');

	/* With no letter, it can call nothing and name no cell. The "e" of "-1e5" is no such letter. */
	for (at++; at < end; at++)
	{
		bool is_exponent = tl_ascii_lower(*at) == 'e' && tl_is_ascii_digit(at[-1]) && at + 1 < end;

		if (!tl_is_ascii_digit(*at) && strchr(" ().,/'+-", *at) == NULL && !is_exponent)
			return true;
	}
	return false;
}
