#include <unicode/ucnv.h>

#include "clean/flaws.h"
#include "clean/mojibake.h"
#include "host.h"
#include "mojibake_check.h"

TlText
misread(TlText bytes, unsigned page, TlArena *arena)
{
	static const char *const names[MISREADING_COUNT] = {
		[TL_PAGE_1252] = "windows-1252",   [TL_PAGE_LATIN_1] = "ISO-8859-1",
		[TL_PAGE_1251] = "windows-1251",   [TL_PAGE_1250] = "windows-1250",
		[TL_PAGE_MAC_ROMAN] = "macintosh", [TL_PAGE_437] = "ibm-437",
		[TL_PAGE_850] = "ibm-850",         [TL_PAGE_LATIN_2] = "ISO-8859-2",
		[TL_PAGE_LATIN_9] = "ISO-8859-15", [TL_PAGE_1254] = "windows-1254",
		[TL_PAGE_LATIN_5] = "ISO-8859-9",  [TL_PAGE_1257] = "windows-1257"};
	static UConverter *converters[MISREADING_COUNT];
	UErrorCode status = U_ZERO_ERROR;
	TlBuffer out = {.arena = arena};

	if (converters[page] == NULL)
		converters[page] = ucnv_open(names[page], &status);
	for (const char *at = bytes.bytes; at < tl_text_end(bytes) && U_SUCCESS(status); at++)
	{
		uint8_t byte = (uint8_t) *at;
		UChar unit = byte;

		if (byte >= 0x80)
			ucnv_toUChars(converters[page], &unit, 1, at, 1, &status);
		tl_buffer_append_char(&out, unit != TL_REPLACEMENT_CHAR ? unit : byte);
	}
	CHECK(U_SUCCESS(status), "%s: %s", names[page], u_errorName(status));
	return tl_buffer_text(&out);
}

/* The copy has no byte to spare, so that the sanitizer sees any read beyond it. */
static TlText
tight_copy(TlText text, TlArena *arena)
{
	return (TlText){tl_copy(arena, text.bytes, text.length), text.length};
}

static TlText
mend(TlText text, TlArena *arena)
{
	TlText copy = tight_copy(text, arena);
	TlText mended;
	TlError error;

	CHECK(tl_fix_mojibake(copy, arena, &mended, &error), "%s", error.message);
	CHECK((mended.bytes == copy.bytes) == tl_text_equal(mended, text),
		  "\"%.*s\" came back as a copy", (int) text.length, text.bytes);
	return mended;
}

/* The next byte of ASCII other than a space, which may stand for a no-break space, or else -1. */
static int
next_ascii(TlText text, size_t *at)
{
	while (*at < text.length)
	{
		uint8_t byte = (uint8_t) text.bytes[(*at)++];

		if (byte < 0x80 && byte != ' ')
			return byte;
	}
	return -1;
}

static bool
have_same_ascii(TlText a, TlText b)
{
	size_t in_a = 0;
	size_t in_b = 0;

	for (int byte; (byte = next_ascii(a, &in_a)) == next_ascii(b, &in_b);)
		if (byte < 0)
			return true;
	return false;
}

TlText
check_mojibake(TlText text, TlArena *arena)
{
	TlText mended = mend(text, arena);
	int length = (int) text.length;

	CHECK(tl_utf8_is_valid(mended), "\"%.*s\" gives bad UTF-8", length, text.bytes);
	CHECK(tl_text_equal(mended, text) || tl_survey(text).flaws & TL_FLAW_MAY_BE_MOJIBAKE,
		  "\"%.*s\" is mended, but a survey passes it", length, text.bytes);
	CHECK(have_same_ascii(text, mended), "\"%.*s\" has its ASCII changed", length, text.bytes);
	CHECK(tl_text_equal(mend(mended, arena), mended), "\"%.*s\" changes twice", length, text.bytes);
	return mended;
}

/* The definition, slowly: at each place, the fewest characters whose bytes are valid UTF-8. */
static TlText
undo_naively(const TlPage *page, TlText text, TlArena *arena)
{
	TlBuffer out = {.arena = arena};

	for (const char *at = text.bytes; at < tl_text_end(text);)
	{
		char bytes[TL_UTF8_MAX_BYTES];
		TlText undone = {bytes, 0};
		const char *end = at;
		bool is_valid = false;

		while (!is_valid && undone.length < sizeof(bytes) && end < tl_text_end(text))
		{
			bytes[undone.length++] = (char) tl_page_byte(page, tl_utf8_next(&end));
			is_valid = bytes[0] != 0 && tl_utf8_is_valid(undone);
		}
		if (!is_valid)
			end = at + tl_utf8_width(*at);
		tl_buffer_append(&out, is_valid ? undone : tl_text_between(at, end));
		at = end;
	}
	return tl_buffer_text(&out);
}

void
check_named_page(TlText text, unsigned page, TlArena *arena)
{
	TlError error;

	CHECK(tl_load_pages(&error), "%s", error.message);

	TlPage *named = &tl_common_pages[page];
	TlText garbled = tight_copy(misread(text, page, arena), arena);
	int length = (int) text.length;

	CHECK(tl_text_equal(tl_undo_misreading(named, garbled, arena), text),
		  "\"%.*s\" does not come back through page %u", length, text.bytes, page);
	CHECK(tl_text_equal(tl_undo_misreading(named, tight_copy(text, arena), arena),
						undo_naively(named, text, arena)),
		  "\"%.*s\" is not undone as defined through page %u", length, text.bytes, page);
}
