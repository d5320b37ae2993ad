#include <unicode/ucnv.h>

#include "clean/flaws.h"
#include "clean/mojibake.h"
#include "host.h"
#include "mojibake_check.h"

TlText
misread(TlText bytes, unsigned page, TlArena *arena)
{
	static const char *const names[MISREADING_COUNT] = {
		"windows-1252", "ISO-8859-1", "windows-1250", "windows-1251", "macintosh", "ibm-437"};
	UErrorCode status = U_ZERO_ERROR;
	int32_t room = (int32_t) bytes.length * 3 + 1;
	char *utf8 = tl_alloc(arena, (size_t) room);
	int32_t length = ucnv_convert("UTF-8", names[page], utf8, room, bytes.bytes,
								  (int32_t) bytes.length, &status);

	CHECK(U_SUCCESS(status), "%s: %s", names[page], u_errorName(status));
	return (TlText){utf8, (size_t) length};
}

static TlText
mend(TlText text, TlArena *arena)
{
	/* The copy has no byte to spare, so that the sanitizer sees any read beyond it. */
	TlText copy = {tl_copy(arena, text.bytes, text.length), text.length};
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
