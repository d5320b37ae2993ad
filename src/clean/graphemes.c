/*
 * ICU's break iterator cannot be cancelled, and reads back to the start of a grapheme however far
 * that is. So it gets the text a window at a time, and is believed only in the window's second
 * half. A rule could look back further than that only over thousands of marks on one character.
 */
#include <unicode/ubrk.h>
#include <unicode/uchar.h>

#include "clean/graphemes.h"

#define HALF_WINDOW_BYTES 16384

static int
kind_of(TlChar c)
{
	return u_getIntPropertyValue(c, UCHAR_GRAPHEME_CLUSTER_BREAK);
}

/* No rule joins two such characters, and they are nearly all that there are. */
static bool
stands_alone(TlChar c)
{
	int kind = kind_of(c);

	return kind == U_GCB_OTHER || kind == U_GCB_LV || kind == U_GCB_LVT;
}

static size_t
half_a_window_before(TlText text, size_t offset)
{
	return tl_utf8_clip(text, offset - TL_MIN(offset, HALF_WINDOW_BYTES)).length;
}

/*
 * A flag is two regional indicators, paired from the start of their run. A window keeps the pairs.
 */
static size_t
start_of_flag(TlText text, size_t offset)
{
	bool is_second = false;

	for (const char *at = text.bytes + offset;
		 at > text.bytes && kind_of(tl_utf8_previous(&at)) == U_GCB_REGIONAL_INDICATOR;
		 tl_poll_at(at))
		is_second = !is_second;
	return is_second ? offset - TL_UTF8_MAX_BYTES : offset;
}

/* Where the window's last grapheme starts. */
static bool
find_last_grapheme(TlText window, size_t *offset, TlError *error)
{
	static UBreakIterator *breaker;
	UErrorCode status = U_ZERO_ERROR;
	UText source = UTEXT_INITIALIZER;

	if (breaker == NULL)
		breaker = ubrk_open(UBRK_CHARACTER, "", NULL, 0, &status);
	utext_openUTF8(&source, window.bytes, (int64_t) window.length, &status);
	if (U_SUCCESS(status))
		ubrk_setUText(breaker, &source, &status);
	if (U_SUCCESS(status))
		*offset = (size_t) ubrk_preceding(breaker, (int32_t) window.length);
	utext_close(&source);
	return U_SUCCESS(status) || tl_fail(error, TL_LIBRARY_FAILED,
										"ICU could not find graphemes: %s", u_errorName(status));
}

bool
tl_grapheme_floor(TlText text, size_t least, size_t *offset, TlError *error)
{
	size_t at = tl_utf8_clip(text, *offset).length;
	const char *before = text.bytes + at;

	*offset = at;
	if (at == 0 || at == text.length ||
		(stands_alone(tl_utf8_peek(text.bytes + at)) && stands_alone(tl_utf8_previous(&before))))
		return true;
	for (; at > least; tl_poll())
	{
		size_t middle = half_a_window_before(text, at);
		size_t start = start_of_flag(text, half_a_window_before(text, middle));

		/* A boundary depends on one character after it. */
		size_t end = at + tl_utf8_width(text.bytes[at]);
		size_t found = 0;

		if (!find_last_grapheme((TlText){text.bytes + start, end - start}, &found, error))
			return false;
		*offset = at = TL_MAX(start + found, middle);
		if (start + found >= middle)
			break;
	}
	return true;
}
