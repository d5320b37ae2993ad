#include <unicode/ubrk.h>
#include <unicode/uchar.h>

#include "clean/graphemes.h"

/* No rule joins two such characters, and they are nearly all that there are. */
static bool
stands_alone(TlChar c)
{
	int kind = u_getIntPropertyValue(c, UCHAR_GRAPHEME_CLUSTER_BREAK);

	return kind == U_GCB_OTHER || kind == U_GCB_LV || kind == U_GCB_LVT;
}

bool
tl_grapheme_floor(TlText text, size_t *offset, TlError *error)
{
	static UBreakIterator *breaker;
	size_t at = tl_utf8_clip(text, *offset).length;
	const char *before = text.bytes + at;

	*offset = at;
	if (at == 0 || at == text.length ||
		(stands_alone(tl_utf8_peek(text.bytes + at)) && stands_alone(tl_utf8_previous(&before))))
		return true;

	UErrorCode status = U_ZERO_ERROR;
	UText source = UTEXT_INITIALIZER;

	/* A boundary depends on one character after it. */
	size_t end = at + tl_utf8_width(text.bytes[at]);

	if (breaker == NULL)
		breaker = ubrk_open(UBRK_CHARACTER, "", NULL, 0, &status);
	utext_openUTF8(&source, text.bytes, (int64_t) end, &status);
	if (U_SUCCESS(status))
		ubrk_setUText(breaker, &source, &status);
	if (U_SUCCESS(status))
		*offset = (size_t) ubrk_preceding(breaker, (int32_t) end);
	utext_close(&source);
	return U_SUCCESS(status) || tl_fail(error, TL_LIBRARY_FAILED,
										"ICU could not find graphemes: %s", u_errorName(status));
}
