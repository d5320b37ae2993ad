/*
 * A number is groups of digits with a mark between each two. It has at most two readings: all its
 * marks group the digits, or all but the last, which is then the decimal mark. Groups have to be
 * valid, so "1.250" has both readings, while "0.250", "1.25" and "1.250,5" have one.
 */
#include "csv/values/numbers.h"

#include <stdlib.h>
#include <unicode/uchar.h>

#include "csv/values/currencies.h"

#define FULLWIDTH_FIRST 0xFF01
#define FULLWIDTH_LAST 0xFF5E
#define MINUS_SIGN 0x2212
#define EN_DASH 0x2013
#define RIGHT_QUOTE 0x2019
#define LEFT_TO_RIGHT_MARK 0x200E
#define RIGHT_TO_LEFT_MARK 0x200F
#define END 0

/* Excel rounds a longer integer, such as a card's number, and shows it with an exponent. */
#define LONGEST_UNROUNDED 11

typedef struct Scanner
{
	const char *next;
	const char *end;
	const char *at; /* of c */
	TlChar c;
} Scanner;

/* The groups so far, if all marks between them group digits. */
typedef struct Grouping
{
	TlChar mark;   /* 0 while there is one group */
	size_t first;  /* its digits */
	size_t middle; /* those of each group between the first and the last, or 0 */
	size_t last;
	bool is_broken;
} Grouping;

static TlChar
in_ascii(TlChar c)
{
	if (c >= FULLWIDTH_FIRST && c <= FULLWIDTH_LAST)
		return c - FULLWIDTH_FIRST + '!';
	if (c == MINUS_SIGN || c == EN_DASH)
		return '-';
	if (c == RIGHT_QUOTE)
		return '\'';
	return u_isUWhiteSpace(c) || c == LEFT_TO_RIGHT_MARK || c == RIGHT_TO_LEFT_MARK ? ' ' : c;
}

static inline void
advance(Scanner *scanner)
{
	scanner->at = scanner->next;
	scanner->c = scanner->next < scanner->end ? tl_utf8_next(&scanner->next) : END;
	if (TL_UNLIKELY(scanner->c >= 0x80))
		scanner->c = in_ascii(scanner->c);
}

static inline size_t
take_digits(Scanner *scanner, TlBuffer *digits)
{
	size_t before = digits->length;

	for (; tl_is_ascii_digit(scanner->c); advance(scanner))
		digits->bytes[digits->length++] = (char) scanner->c;
	return digits->length - before;
}

/* Takes what may stand on either side of the digits. False if it meets a second of a kind. */
static inline bool
take_affixes(Scanner *scanner, TlCsvNumber *number, bool *has_sign)
{
	for (; scanner->c != END && !tl_is_ascii_digit(scanner->c); advance(scanner))
	{
		TlChar c = scanner->c;

		if (c == '-' || c == '+')
		{
			/* A bank may write "12,50+", but "65+" is no amount. */
			if (*has_sign || (c == '+' && number->digits.length > 0 && number->last_group != 2))
				return false;
			*has_sign = true;
			number->is_negative = c == '-';
		}
		else if (c != ' ' && c != '\t')
		{
			TlText currency = tl_csv_leading_currency(tl_text_between(scanner->at, scanner->end));

			if (currency.length == 0)
				break;
			if (number->currency.length > 0)
				return false;
			number->currency = currency;
			scanner->next = tl_text_end(currency);
		}
	}
	return true;
}

static inline void
add_group(Grouping *grouping, TlChar mark, size_t digits)
{
	if (grouping->mark != 0)
	{
		grouping->is_broken |=
			mark != grouping->mark || (grouping->middle != 0 && grouping->middle != grouping->last);
		grouping->middle = grouping->last;
	}
	grouping->mark = mark;
	grouping->last = digits;
}

/* Threes, or as in India, twos before the last three. */
static inline bool
is_valid(const Grouping *grouping, const TlBuffer *digits)
{
	size_t size = grouping->middle != 0 ? grouping->middle : 3;

	return grouping->mark == 0 ||
		   (!grouping->is_broken && grouping->last == 3 && (size == 2 || size == 3) &&
			grouping->first > 0 && grouping->first <= size && digits->bytes[0] != '0');
}

static inline bool
is_at_mark(const Scanner *scanner)
{
	Scanner ahead = *scanner;

	if (scanner->c != ' ' && scanner->c != '\'')
		return scanner->c == '.' || scanner->c == ',';
	advance(&ahead);
	return tl_is_ascii_digit(ahead.c);
}

static inline void
take_groups(Scanner *scanner, TlCsvNumber *number)
{
	Grouping all = {.first = take_digits(scanner, &number->digits)};
	Grouping but_last = all;

	while (is_at_mark(scanner))
	{
		TlChar mark = scanner->c;

		advance(scanner);
		but_last = all;
		add_group(&all, mark, take_digits(scanner, &number->digits));
	}

	unsigned own = all.mark == '.' ? TL_CSV_POINT : all.mark == ',' ? TL_CSV_COMMA : 0;

	number->last_group = all.last;
	number->has_points = all.mark == '.' || but_last.mark == '.';
	number->decimal_in =
		but_last.mark != all.mark && is_valid(&but_last, &number->digits) ? own : 0;
	number->fits = number->decimal_in;
	if (is_valid(&all, &number->digits))
		number->fits |= TL_CSV_ANY_DECIMAL & ~own;

	/* The dashes of "12,-" and "12.--" stand for no cents. They are no minus. */
	while (own != 0 && all.last == 0 && scanner->c == '-')
		advance(scanner);
}

static void
take_exponent(Scanner *scanner, TlCsvNumber *number)
{
	const char *start = scanner->at;
	const char *digits = start + 1 + (start[1] == '+' || start[1] == '-');
	size_t count = strspn(digits, "0123456789");

	if (count == 0)
		return;
	scanner->next = digits + count;
	advance(scanner);
	number->exponent = tl_text_between(start, scanner->at);

	/* Nobody groups the digits before an exponent. */
	if (number->decimal_in != 0)
		number->fits = number->decimal_in;
}

bool
tl_csv_scan_number(TlText text, TlCsvNumber *number)
{
	Scanner scanner = {.next = text.bytes, .end = tl_text_end(text)};
	bool has_sign = false;

	number->is_negative = false;
	number->currency.length = number->exponent.length = number->digits.length = 0;
	tl_buffer_reserve(&number->digits, text.length);
	advance(&scanner);
	if (!take_affixes(&scanner, number, &has_sign))
		return false;

	/* A spreadsheet's accounting format writes zero as "$ -". */
	if (scanner.c == END && number->is_negative && number->currency.length > 0)
	{
		number->is_negative = false;
		number->digits.bytes[number->digits.length++] = '0';
	}

	bool is_bracketed = scanner.c == '(' && !has_sign;

	if (is_bracketed)
	{
		has_sign = number->is_negative = true;
		advance(&scanner);
		if (!take_affixes(&scanner, number, &has_sign))
			return false;
	}
	take_groups(&scanner, number);
	if (*scanner.at == 'e' || *scanner.at == 'E')
		take_exponent(&scanner, number);
	if (!take_affixes(&scanner, number, &has_sign) || (is_bracketed && scanner.c != ')'))
		return false;
	if (is_bracketed)
	{
		advance(&scanner);
		if (!take_affixes(&scanner, number, &has_sign))
			return false;
	}
	return scanner.c == END && number->digits.length > 0 && number->fits != 0;
}

bool
tl_csv_number_has_fraction(const TlCsvNumber *number)
{
	if (number->decimal_in == 0 || number->exponent.length > 0)
		return false;
	for (size_t i = number->digits.length - number->last_group; i < number->digits.length; i++)
		if (number->digits.bytes[i] != '0')
			return true;
	return false;
}

void
tl_csv_write_number(const TlCsvNumber *number, unsigned convention, TlBuffer *out)
{
	size_t fraction = number->decimal_in == convention ? number->last_group : 0;
	size_t whole = number->digits.length - fraction;
	char *to = tl_buffer_reserve(out, number->digits.length + strlen("-0."));

	if (number->is_negative)
		*to++ = '-';
	if (whole == 0)
		*to++ = '0';
	for (size_t i = 0; i < whole; i++)
		*to++ = number->digits.bytes[i];
	if (fraction > 0)
	{
		*to++ = '.';
		for (size_t i = whole; i < number->digits.length; i++)
			*to++ = number->digits.bytes[i];
	}
	out->length = to - out->bytes;
	if (number->exponent.length > 0)
		tl_buffer_append(out, number->exponent);
}

bool
tl_csv_write_integer(const TlCsvNumber *number, unsigned convention, TlBuffer *out)
{
	long count = (long) number->digits.length;
	long whole = count - (number->decimal_in == convention ? (long) number->last_group : 0);

	/* Programs write "1e+05", while "12E3" is rather a code. */
	if (number->exponent.length > strlen("e+00") ||
		(number->exponent.length > 0 && tl_is_ascii_digit(number->exponent.bytes[1])))
		return false;
	if (number->exponent.length > 0)
		whole += strtol(number->exponent.bytes + 1, NULL, 10);
	if (whole > count && whole > LONGEST_UNROUNDED)
		return false;
	for (long i = TL_MAX(whole, 0); i < count; i++)
		if (number->digits.bytes[i] != '0')
			return false;
	if (number->is_negative)
		tl_buffer_append_char(out, '-');
	for (long i = 0; i < TL_MAX(whole, 1); i++)
		tl_buffer_append_char(out, i < count ? number->digits.bytes[i] : '0');
	return true;
}
