#include <unicode/utf8.h>

#include "clean/page.h"

/* In the table of a page with encode(), where 0 means "not asked yet". No UTF-8 has this byte. */
#define KNOWN_TO_LACK 0xFF

TlChar
tl_twin_of(TlChar c)
{
	/* The signs for micro and ohm, each with the Greek letter that looks like it. */
	static const TlChar pairs[] = {0x00B5, 0x03BC, 0x2126, 0x03A9};

	for (size_t i = 0; i < TL_LENGTH(pairs); i++)
		if (c == pairs[i])
			return pairs[i ^ 1];
	return c;
}

void
tl_page_fill(TlPage *page, const TlChar chars[TL_BYTE_VALUES])
{
	page->keeps_ascii = true;
	for (TlChar byte = 1; byte < 0x80; byte++)
		page->keeps_ascii &= chars[byte] == byte;

	/*
	 * Most programs read a byte that the page lacks as Latin-1 does, which nearly always gives a C1
	 * control. Where characters have several bytes, the bytes above those are not lacking.
	 */
	for (TlChar byte = 0x80; byte < TL_BYTE_VALUES; byte++)
		if (chars[byte] == 0 && (page->encode == NULL || tl_is_c1_control(byte)))
			page->bytes[byte] = (TlPageBytes) byte;

	for (TlPageBytes byte = 1; byte < TL_BYTE_VALUES; byte++)
	{
		TlChar c = chars[byte];

		if (c == 0 || c >= TL_BMP_CHARS)
			continue;
		page->bytes[c] = byte;
		if (page->bytes[tl_twin_of(c)] == 0)
			page->bytes[tl_twin_of(c)] = byte;
	}
}

static inline TlPageBytes
bytes_of(TlPage *page, TlChar c)
{
	if (c >= TL_BMP_CHARS)
		return page->encode != NULL ? page->encode(page->state, c) : 0;
	if (page->bytes[c] == 0 && page->encode != NULL)
	{
		TlPageBytes bytes = page->encode(page->state, c);

		page->bytes[c] = bytes != 0 ? bytes : KNOWN_TO_LACK;
	}
	return page->bytes[c];
}

/*
 * Where characters have several bytes, a sequence can be long, since it must end where both a
 * character of the page and one of UTF-8 do: in GBK, three characters are "你好". If a long one
 * fails, each character inside it starts with a trail byte and fails at once, so time stays linear.
 */
const char *
tl_undo_sequence(TlPage *page, TlText text, TlBuffer *out)
{
	size_t start = out->length;
	size_t valid = start; /* the output is UTF-8 up to here */

	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll_at(at))
	{
		TlPageBytes bytes = bytes_of(page, tl_utf8_next(&at));
		char *end = tl_buffer_reserve(out, sizeof(bytes));
		TlChar c;

		if (bytes == 0)
			break;
		for (; bytes != 0; bytes >>= 8)
			*end++ = (char) bytes;
		out->length = (size_t) (end - out->bytes);
		for (size_t next = valid; next == valid && valid < out->length;)
		{
			U8_NEXT(out->bytes, next, out->length, c);
			valid = c >= 0 ? next : valid;
		}
		if (valid == out->length)
			return at;

		/* What is left must be the start of a character, which the next one may finish. */
		if (!U8_IS_LEAD(out->bytes[valid]) ||
			out->length - valid >= tl_utf8_width(out->bytes[valid]))
			break;
	}
	out->length = start;
	return NULL;
}

/* Skips what plainly stays, so that correct text is read once and never copied. */
static const char *
find_candidate(TlPage *page, TlText text, const char *at)
{
	if (!page->keeps_ascii)
		return at;
	at = tl_skip_ascii_from(text, at);
	if (page->encode != NULL)
		return at;

	uint8_t last = 0;

	for (const char *start = at; at < tl_text_end(text); tl_poll_at(at))
	{
		const char *here = at;
		uint8_t byte = tl_page_byte(page, tl_utf8_next(&at));

		if (U8_IS_TRAIL(byte) & U8_IS_LEAD(last))
			return start;
		start = here;
		last = byte;
	}
	return at;
}

TlText
tl_undo_misreading(TlPage *page, TlText text, TlArena *arena)
{
	TlBuffer out = {.arena = arena};
	const char *end = tl_text_end(text);
	const char *copied = text.bytes;

	for (const char *at = text.bytes; (at = find_candidate(page, text, at)) < end; tl_poll_at(at))
	{
		tl_buffer_reserve(&out, (size_t) (end - copied));
		tl_buffer_append(&out, tl_text_between(copied, at));
		for (const char *next;
			 (next = tl_undo_sequence(page, tl_text_between(at, end), &out)) != NULL;)
			tl_poll_at(at = next);
		copied = at;
		if (at < end)
			tl_utf8_next(&at);
	}
	if (copied == text.bytes)
		return text;
	tl_buffer_append(&out, tl_text_between(copied, end));
	return tl_text_equal(tl_buffer_text(&out), text) ? text : tl_buffer_text(&out);
}
