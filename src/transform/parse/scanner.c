#include "transform/parse/scanner.h"

#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include "transform/limits.h"

#define EXCERPT_BYTES 40

/* Pattern_White_Space, which Unicode never changes. */
bool
tl_is_blank(TlChar c)
{
	return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0x200E || c == 0x200F ||
		   c == 0x2028 || c == 0x2029;
}

TlChar
tl_scan_blanks(TlScanner *scanner)
{
	TlChar c;

	while (tl_is_blank(c = tl_scan_peek(scanner)))
		tl_scan_next(scanner);
	return c;
}

bool
tl_scan_sees(const TlScanner *scanner, const char *text)
{
	TlText rest = tl_scan_rest(scanner);

	for (size_t i = 0; text[i] != '\0'; i++)
		if (i == rest.length || rest.bytes[i] != text[i])
			return false;
	return true;
}

bool
tl_scan_accept(TlScanner *scanner, const char *text)
{
	tl_scan_blanks(scanner);
	if (!tl_scan_sees(scanner, text))
		return false;
	scanner->at += strlen(text);
	return true;
}

TlText
tl_scan_name(TlScanner *scanner)
{
	const char *start = scanner->at;

	if (u_isIDStart(tl_scan_peek(scanner)))
		while (u_isIDPart(tl_scan_peek(scanner)))
			tl_scan_next(scanner);
	return tl_text_between(start, scanner->at);
}

/* Returns -1 for too few digits or no code point. */
static TlChar
scan_digits(TlScanner *scanner, int8_t base, int least, int most)
{
	int64_t value = 0;
	int count = 0;

	for (; count < most; count++)
	{
		TlChar c = tl_scan_peek(scanner);
		int digit = c < 0x80 ? u_digit(c, base) : -1;

		if (digit < 0)
			break;
		value = value * base + digit;
		scanner->at++;
	}
	return count >= least && value < TL_CODE_POINTS ? (TlChar) value : -1;
}

/* One escape, without regard to surrogate pairs; -1 if it is malformed. */
static TlChar
scan_single_escape(TlScanner *scanner)
{
	static const char letters[] = "abefnrtv";
	static const char controls[] = "\a\b\033\f\n\r\t\v";
	TlChar c = tl_scan_peek(scanner);

	if (c >= '0' && c <= '7')
		return scan_digits(scanner, 8, 1, 3);
	tl_scan_next(scanner);
	if (c == 'u')
		return scan_digits(scanner, 16, 4, 4);
	if (c == 'U')
		return scan_digits(scanner, 16, 8, 8);
	if (c == 'x' && tl_scan_peek(scanner) == '{')
	{
		scanner->at++;
		c = scan_digits(scanner, 16, 1, 8);
		return tl_scan_next(scanner) == '}' ? c : -1;
	}
	if (c == 'x')
		return scan_digits(scanner, 16, 1, 2);
	if (c == 'c' && tl_scan_peek(scanner) != TL_END_OF_SOURCE)
		return tl_scan_next(scanner) & 0x1F;

	const char *letter = c > 0 && c < 0x80 ? strchr(letters, c) : NULL;

	return letter != NULL ? controls[letter - letters] : c;
}

bool
tl_scan_escape(TlScanner *scanner, TlChar *c)
{
	*c = scan_single_escape(scanner);
	if (*c < 0)
		return tl_syntax_error(scanner, "malformed escape");
	if (U16_IS_LEAD(*c) && tl_scan_peek(scanner) == '\\')
	{
		const char *backslash = scanner->at++;
		TlChar trail = scan_single_escape(scanner);

		if (trail >= 0 && U16_IS_TRAIL(trail))
			*c = U16_GET_SUPPLEMENTARY(*c, trail);
		else
			scanner->at = backslash;
	}
	return true;
}

bool
tl_scan_check_size(TlScanner *scanner)
{
	if (scanner->source.length + scanner->added_bytes <= TL_MAX_RULE_BYTES)
		return true;
	tl_fail(scanner->error, TL_LIMIT_EXCEEDED, "rules are longer than the limit of 1 MB");
	return tl_fail_detail(scanner->error, "Each use of a variable counts as its value.");
}

bool
tl_scan_expand(TlScanner *scanner, TlText name, TlPattern *value)
{
	uint32_t number = tl_intern_find(&scanner->variable_names, name);

	if (number == TL_NOT_INTERNED)
	{
		scanner->at = name.bytes - 1;
		return tl_syntax_error(scanner, "undefined variable");
	}

	const TlVariable *variable = &scanner->variables.items[number];
	size_t written_bytes = name.length + 1;

	*value = variable->value;
	scanner->added_bytes += TL_MAX(variable->expanded_bytes, written_bytes) - written_bytes;
	return tl_scan_check_size(scanner);
}

bool
tl_syntax_error(TlScanner *scanner, const char *problem)
{
	TlText excerpt = tl_utf8_clip(tl_scan_rest(scanner), EXCERPT_BYTES);
	const char *line_end = memchr(excerpt.bytes, '\n', excerpt.length);
	int line = 1;
	int column = 1;

	for (const char *at = scanner->source.bytes; at < scanner->at; column++)
		if (tl_utf8_next(&at) == '\n' && !scanner->is_id)
		{
			line++;
			column = 0;
		}
	if (line_end != NULL)
		excerpt = tl_text_between(excerpt.bytes, line_end);

	if (scanner->is_id)
	{
		tl_fail(scanner->error, TL_INVALID_ARGUMENT, "invalid transform id \"%.*s\"",
				TL_QUOTED(scanner->source));
		tl_fail_detail(scanner->error, "At character %d: %s.", column, problem);
		return tl_fail_hint(scanner->error,
							"An id is one or more steps with semicolons between them, such as "
							"\"Any-Latin; Latin-ASCII\". translit_ids() lists the steps.");
	}
	tl_fail(scanner->error, TL_INVALID_ARGUMENT, "syntax error in rules at line %d, column %d: %s",
			line, column, problem);
	if (excerpt.length > 0)
		tl_fail_detail(scanner->error, "The rules go on with \"%.*s\".", TL_QUOTED(excerpt));
	return false;
}

bool
tl_nesting_error(TlScanner *scanner)
{
	return tl_fail(scanner->error, TL_LIMIT_EXCEEDED,
				   "brackets are nested deeper than the limit of %d levels", TL_MAX_NESTING);
}
