#include "csv/fields.h"

#include <unicode/uchar.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

TlCsvSymbol
tl_csv_symbol(TlChar c)
{
	TlCsvSymbol symbol = {0};

	if (c != 0)
		symbol.length = tl_utf8_put(symbol.bytes, c) - symbol.bytes;
	return symbol;
}

TlCsvSplitter
tl_csv_splitter(const TlCsvDialect *dialect)
{
	return (TlCsvSplitter){*dialect, tl_csv_symbol(dialect->delimiter),
						   tl_csv_symbol(dialect->quote), tl_csv_symbol(dialect->escape)};
}

static inline bool
is_white_space(TlChar c)
{
	return c < 0x80 ? c == ' ' || (c >= '\t' && c <= '\r') : u_isUWhiteSpace(c);
}

TlText
tl_csv_trimmed(TlText text)
{
	if (text.length == 0)
		return text;

	const char *start = text.bytes;
	const char *end = tl_text_end(text);

	for (const char *at = start; start < end && is_white_space(tl_utf8_next(&at));)
		start = at;
	for (const char *at = end; start < end && is_white_space(tl_utf8_previous(&at));)
		end = at;
	return tl_text_between(start, end);
}

/* The text has a terminator, so a comparison stops there. */
static inline bool
is_at(const TlCsvSymbol *symbol, const char *at)
{
	return *at == symbol->bytes[0] &&
		   (symbol->length == 1 ||
			(symbol->length > 1 && strncmp(at, symbol->bytes, symbol->length) == 0));
}

static inline char *
find(const TlCsvSymbol *symbol, char *at, char *end)
{
	while ((at = memchr(at, symbol->bytes[0], end - at)) != NULL && !is_at(symbol, at))
		at++;
	return at != NULL ? at : end;
}

static char *
find_quote_or_escape(const TlCsvSplitter *splitter, char *at, char *end)
{
	if (splitter->escape.length == 0)
		return find(&splitter->quote, at, end);
	while (at < end && !is_at(&splitter->quote, at) && !is_at(&splitter->escape, at))
		at++;
	return at;
}

/*
 * Finds the closing quote of a field whose text starts here, and returns what follows it, or NULL.
 * Unless `field` is NULL, it undoes doubled quotes and escapes in place, and sets that to the text.
 */
static inline char *
unquote(const TlCsvSplitter *splitter, char *start, char *end, TlText *field)
{
	const TlCsvSymbol *quote = &splitter->quote;
	const TlCsvSymbol *escape = &splitter->escape;
	char *to = start;

	for (char *at = start, *found; (found = find_quote_or_escape(splitter, at, end)) < end;)
	{
		bool is_quote = is_at(quote, found);
		char *next = found + (is_quote ? quote : escape)->length;
		const TlCsvSymbol *data = is_at(quote, next) ? quote : escape;

		if (field != NULL && to != at)
			memmove(to, at, found - at);
		to += found - at;
		if (field != NULL)
			*field = tl_text_between(start, to);
		if (is_quote && data != quote)
			return next;
		at = is_at(data, next) ? next + data->length : next;
		if (field != NULL)
			memcpy(to, data->bytes, data->length);
		to += data->length;
	}
	return NULL;
}

static char *
skip_blanks(const TlCsvSplitter *splitter, char *at)
{
	while ((*at == ' ' || *at == '\t') && !is_at(&splitter->delimiter, at))
		at++;
	return at;
}

/* Whether nothing but blanks follows its closing quote, which may be in a later line. */
static bool
is_wholly_quoted(const TlCsvSplitter *splitter, char *at, char *end)
{
	if (!is_at(&splitter->quote, at))
		return false;
	if ((at = unquote(splitter, at + splitter->quote.length, end, NULL)) == NULL)
		return true;
	at = skip_blanks(splitter, at);
	return at == end || is_at(&splitter->delimiter, at);
}

/* Skips as many spaces as the dialect puts before a value, or all blanks before a quoted field. */
static char *
skip_padding(const TlCsvSplitter *splitter, char *at, char *end, TlCsvRecord *record)
{
	char *value = skip_blanks(splitter, at);
	size_t spaces = splitter->dialect.delimiter == ' ' ? 0 : strspn(at, " ");

	if (record->field_count == 0)
		spaces = 0;
	else if (*at != '\0')
	{
		record->least_padding = TL_MIN(record->least_padding, spaces);
		record->most_padding = TL_MAX(record->most_padding, spaces);
	}
	if (value > at && is_wholly_quoted(splitter, value, end))
		return value;
	return at + TL_MIN(spaces, splitter->dialect.padding);
}

/* Whether it has an odd number of quotes, and the first is not like the one in: 5" disk */
static bool
opens_quotation(const TlCsvSymbol *quote, TlText field)
{
	const char *first = field.length > 0 ? strstr(field.bytes, quote->bytes) : NULL;
	bool is_open = false;

	for (const char *at = first; at != NULL; at = strstr(at + quote->length, quote->bytes))
		is_open = !is_open;
	return is_open && first[quote->length] != '\0' && first[quote->length] != ' ';
}

/* For an unquoted field that ends with a quote. Those from `first` on are unquoted too. */
static bool
closes_quotation(const TlCsvSymbol *quote, const TlCsvRecord *record, size_t first)
{
	for (size_t i = first; i < TL_MIN(record->field_count, TL_CSV_KEPT_FIELDS); i++)
		if (opens_quotation(quote, record->fields[i]))
			return true;
	return false;
}

TlCsvFault
tl_csv_split(const TlCsvSplitter *splitter, char *text, size_t length, bool may_hold_cr,
			 TlCsvRecord *record)
{
	const TlCsvSymbol *quote = &splitter->quote;
	TlCsvFault fault = TL_CSV_SOUND;
	char *end = text + length;
	char *at = text;
	size_t unquoted_from = 0;

	tl_csv_clear_fields(record);
	if (*at == BYTE_ORDER_MARK[0] && strncmp(at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
		at += strlen(BYTE_ORDER_MARK);
	for (char *after;; at = after + splitter->delimiter.length)
	{
		TlText field;

		if (*at == ' ' || *at == '\t' || splitter->dialect.padding > 0)
			at = skip_padding(splitter, at, end, record);
		if (is_at(quote, at))
		{
			if ((after = unquote(splitter, at + quote->length, end, &field)) == NULL)
				return TL_CSV_UNCLOSED_QUOTE;
			after = skip_blanks(splitter, after);
			if (after < end && !is_at(&splitter->delimiter, after))
				return TL_CSV_TEXT_AFTER_QUOTE;
			unquoted_from = record->field_count + 1;
		}
		else
		{
			after = find(&splitter->delimiter, at, end);
			field = tl_text_between(at, after);
			if (may_hold_cr && memchr(at, '\r', field.length) != NULL)
				fault = TL_CSV_LONE_CR;
			if (splitter->dialect.trims)
				field = tl_csv_trimmed(field);
			if (field.length == 0)
				field.bytes = NULL;
			else if (TL_UNLIKELY(field.length >= quote->length &&
								 is_at(quote, tl_text_end(field) - quote->length)))
			{
				record->has_cut_quotation |= closes_quotation(quote, record, unquoted_from);
				unquoted_from = record->field_count + 1;
			}
		}
		if (field.bytes != NULL)
			text[tl_text_end(field) - text] = '\0';
		tl_csv_add_field(record, field);
		if (after == end)
			return fault;
	}
}
