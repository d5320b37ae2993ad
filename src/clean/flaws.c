#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include "clean/flaws.h"

#define CACHED_CHARS 0x10000

/* Bits beyond the flaws. Normalizing changes nothing between two characters unless both reach out.
 */
#define REACHES_BACK 0x20
#define REACHES_AHEAD 0x40
#define IS_SPACE 0x80
#define IS_CACHED 0x100
#define ALL_FLAWS (REACHES_BACK - 1)

/* Those that rules/base/compatibility.rules removes. A test holds the two lists together. */
static const struct
{
	TlChar first;
	TlChar last;
} invisible[] = {{0x00AD, 0x00AD},   {0x061C, 0x061C},   {0x200B, 0x200B},  {0x200E, 0x200F},
				 {0x202A, 0x202E},   {0x2060, 0x2064},   {0x2066, 0x206F},  {0xFEFF, 0xFEFF},
				 {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A}, {0xE0001, 0xE0001}};

static uint16_t cache[CACHED_CHARS];

static unsigned
look_up_normalization(TlChar c)
{
	UErrorCode status = U_ZERO_ERROR;
	const UNormalizer2 *nfc = unorm2_getNFCInstance(&status);

	if (U_FAILURE(status) || u_getIntPropertyValue(c, UCHAR_NFC_QUICK_CHECK) == UNORM_NO)
		return TL_FLAW_MAY_NOT_BE_NFC;
	return (unorm2_hasBoundaryBefore(nfc, c) ? 0 : REACHES_BACK) |
		   (unorm2_hasBoundaryAfter(nfc, c) ? 0 : REACHES_AHEAD);
}

static unsigned
look_up_flaws(TlChar c)
{
	unsigned flaws = c == 0xFFFD ? TL_FLAW_REPLACEMENT : 0;

	if (u_isUWhiteSpace(c))
		flaws |= c == ' ' ? IS_SPACE : TL_FLAW_WHITE_SPACE;
	else if (u_charType(c) == U_CONTROL_CHAR)
		flaws |= TL_FLAW_CONTROL;
	for (size_t i = 0; i < TL_LENGTH(invisible); i++)
		if (c >= invisible[i].first && c <= invisible[i].last)
			flaws |= TL_FLAW_INVISIBLE;
	return flaws | look_up_normalization(c);
}

static inline unsigned
flaws_of(TlChar c)
{
	if (TL_UNLIKELY(c >= CACHED_CHARS))
		return look_up_flaws(c);
	if (TL_UNLIKELY(cache[c] == 0))
		cache[c] = (uint16_t) (look_up_flaws(c) | IS_CACHED);
	return cache[c];
}

unsigned
tl_find_flaws(TlText text)
{
	unsigned flaws = 0;
	unsigned shared = 0; /* bits that a character has and the one before it asks for */
	unsigned asked = IS_SPACE;

	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll_at(at))
	{
		unsigned bits = flaws_of(tl_utf8_next(&at));

		flaws |= bits;
		shared |= bits & asked;
		asked = (bits & IS_SPACE) | (bits & REACHES_AHEAD ? REACHES_BACK : 0);
	}
	if (shared & REACHES_BACK)
		flaws |= TL_FLAW_MAY_NOT_BE_NFC;
	if (text.length > 0 && (shared | asked) & IS_SPACE)
		flaws |= TL_FLAW_WHITE_SPACE;
	return flaws & ALL_FLAWS;
}

void
tl_remove_flaws(TlText text, TlBuffer *out)
{
	char *start = tl_buffer_reserve(out, text.length);
	char *end = start;
	bool owes_space = false;

	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll_at(at))
	{
		TlChar c = tl_utf8_next(&at);
		unsigned flaws = flaws_of(c);

		if (flaws & (IS_SPACE | TL_FLAW_WHITE_SPACE))
			owes_space = end > start;
		else if (!(flaws & TL_REMOVABLE_FLAWS))
		{
			if (owes_space)
				*end++ = ' ';
			end = tl_utf8_put(end, c);
			owes_space = false;
		}
	}
	out->length += (size_t) (end - start);
}
