/*
 * Only known currencies count, since other words change an amount: "5k", "5 Mio", "5 DR". Nor does
 * the cent sign count.
 */
#include "csv/values/currencies.h"

#include <unicode/uchar.h>
#include <unicode/ucurr.h>

#define CENT_SIGN 0xA2
#define CODE_LETTERS 3

static bool
is_sign(TlChar c)
{
	return c != CENT_SIGN && u_charType(c) == U_CURRENCY_SYMBOL;
}

static bool
is_iso_code(TlText word)
{
	UChar code[] = {word.bytes[0], word.bytes[1], word.bytes[2], 0};
	UErrorCode status = U_ZERO_ERROR;

	return ucurr_isAvailable(code, U_DATE_MIN, U_DATE_MAX, &status);
}

static bool
is_abbreviation(TlText word)
{
	static const char *const known[] = {
		"kr", "Kr", "zł", "Kč", "Ft",  "lei", "Fr",  "TL", "Rs",  "Rp",  "RM",  "руб", "грн", "лв",
		"円", "元", "원", "R$", "US$", "A$",  "AU$", "C$", "CA$", "HK$", "MX$", "NT$", "NZ$", "S$"};

	for (size_t i = 0; i < TL_LENGTH(known); i++)
		if (tl_text_equal(word, tl_text(known[i])))
			return true;
	return false;
}

TlText
tl_csv_leading_currency(TlText text)
{
	const char *end = tl_text_end(text);
	const char *at = text.bytes;

	while (at < end && *at >= 'A' && *at <= 'Z')
		at++;

	size_t capitals = at - text.bytes;
	const char *next = at;

	if (capitals == 0 && at < end && is_sign(tl_utf8_next(&next)))
		return tl_text_between(text.bytes, next);
	if (at < end && *at == '$')
		at++;
	for (next = at; next < end && u_isalpha(tl_utf8_next(&next));)
		at = next;

	TlText word = tl_text_between(text.bytes, at);

	/* "PEN001" and "RM12" are rather the codes of things. */
	if (capitals == word.length && at < end && tl_is_ascii_digit(*at))
		return (TlText){0};
	if (capitals == CODE_LETTERS && word.length == capitals)
		return is_iso_code(word) ? word : (TlText){0};
	if (!is_abbreviation(word))
		return (TlText){0};
	word.length += at < end && *at == '.';
	return word;
}
