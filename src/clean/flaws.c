#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include "clean/flaws.h"

#define CACHED_CHARS 0x10000
#define IS_CACHED 0x80

/* Those that rules/base/compatibility.rules removes. A test holds the two lists together. */
static const struct
{
	TlChar first;
	TlChar last;
} invisible[] = {{0x00AD, 0x00AD},   {0x061C, 0x061C},   {0x200B, 0x200B},  {0x200E, 0x200F},
				 {0x202A, 0x202E},   {0x2060, 0x2064},   {0x2066, 0x206F},  {0xFEFF, 0xFEFF},
				 {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A}, {0xE0001, 0xE0001}};

static uint8_t cache[CACHED_CHARS];

static unsigned
look_up_flaws(TlChar c)
{
	unsigned flaws = c == 0xFFFD ? TL_FLAW_REPLACEMENT : 0;

	if (u_isUWhiteSpace(c))
		flaws |= c == ' ' ? 0 : TL_FLAW_WHITE_SPACE;
	else if (u_charType(c) == U_CONTROL_CHAR)
		flaws |= TL_FLAW_CONTROL;
	for (size_t i = 0; i < TL_LENGTH(invisible); i++)
		if (c >= invisible[i].first && c <= invisible[i].last)
			flaws |= TL_FLAW_INVISIBLE;
	if (u_getCombiningClass(c) != 0 || u_getIntPropertyValue(c, UCHAR_NFC_QUICK_CHECK) != UNORM_YES)
		flaws |= TL_FLAW_MAY_NOT_BE_NFC;
	return flaws;
}

static inline unsigned
flaws_of(TlChar c)
{
	if (TL_UNLIKELY(c >= CACHED_CHARS))
		return look_up_flaws(c);
	if (TL_UNLIKELY(cache[c] == 0))
		cache[c] = (uint8_t) (look_up_flaws(c) | IS_CACHED);
	return cache[c] & ~IS_CACHED;
}

unsigned
tl_find_flaws(TlText text)
{
	unsigned flaws = 0;
	TlChar previous = ' ';

	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll_at(at))
	{
		TlChar c = tl_utf8_next(&at);

		flaws |= flaws_of(c) | ((c == ' ') & (previous == ' ')) * TL_FLAW_WHITE_SPACE;
		previous = c;
	}
	return text.length > 0 && previous == ' ' ? flaws | TL_FLAW_WHITE_SPACE : flaws;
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

		if (c == ' ' || flaws & TL_FLAW_WHITE_SPACE)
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
