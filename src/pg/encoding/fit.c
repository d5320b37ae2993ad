/*
 * Neither library says reliably which characters an encoding has: a converter may map a character
 * to a look-alike, or drop it. So we encode each character, decode the result, and compare. The
 * answers for the Basic Multilingual Plane are remembered in two bitmaps.
 */
#include "postgres.h"

#include "mb/pg_wchar.h"
#include "miscadmin.h"

#include <unicode/uchar.h>

#include "pg/encoding/convert.h"
#include "pg/encoding/fit.h"

/* How much to scan or copy between two checks for a cancel. */
#define STEP_BYTES ((size_t) 16 << 20)

static bool
comes_back(TlEncoding *encoding, TlText text)
{
	TlBuffer there = {.arena = CurrentMemoryContext};
	TlBuffer back = {.arena = CurrentMemoryContext};

	tl_encode_unchecked(encoding, text, &there);

	bool same = tl_decode(encoding, tl_buffer_text(&there), false, &back) == there.length &&
				tl_text_equal(tl_buffer_text(&back), text);

	tl_free(there.bytes);
	tl_free(back.bytes);
	return same;
}

static bool
try_char(TlEncoding *encoding, TlChar c)
{
	char utf8[TL_UTF8_MAX_BYTES];

	return !U_IS_SURROGATE(c) &&
		   (encoding->has_all_chars ||
			comes_back(encoding, (TlText){utf8, tl_utf8_put(utf8, c) - utf8}));
}

bool
tl_encoding_has_char(TlEncoding *encoding, TlChar c)
{
	int byte = c / 8;
	uint8 bit = 1 << c % 8;

	if (c >= TL_BMP_CHARS)
		return try_char(encoding, c);
	if (unlikely(!(encoding->tried[byte] & bit)))
	{
		if (try_char(encoding, c))
			encoding->fitting[byte] |= bit;
		encoding->tried[byte] |= bit;
	}
	return encoding->fitting[byte] & bit;
}

/* JIS X 0213 has letters such as "ka" with a semi-voiced mark, but not that mark alone. */
static bool
fits_with_base(TlEncoding *encoding, TlChar c, const char *start, const char *end)
{
	if (encoding->is_single_byte || !(U_GET_GC_MASK(c) & U_GC_M_MASK))
		return false;
	tl_utf8_previous(&start);
	return comes_back(encoding, (TlText){start, end - start});
}

size_t
tl_encoding_fitting_prefix(TlEncoding *encoding, TlText text)
{
	const char *cursor = text.bytes;
	const char *end = text.bytes + text.length;

	if (encoding->has_all_chars)
		return text.length;
	if (encoding->has_ascii)
		cursor += tl_ascii_prefix((TlText){cursor, Min(text.length, STEP_BYTES)});
	while (cursor < end)
	{
		const char *start = cursor;
		TlChar c = tl_utf8_next(&cursor);

		CHECK_FOR_INTERRUPTS();
		if (!tl_encoding_has_char(encoding, c) &&
			!(start > text.bytes && fits_with_base(encoding, c, start, cursor)))
			return start - text.bytes;
	}
	return text.length;
}

bool
tl_collect_misfits(TlEncoding *encoding, TlText string, TlMisfits *misfits)
{
	const char *cursor = string.bytes;
	const char *end = string.bytes + string.length;
	bool found = false;

	while ((cursor += tl_encoding_fitting_prefix(encoding, (TlText){cursor, end - cursor})) < end)
	{
		TlChar c = tl_utf8_next(&cursor);

		found = true;
		if (!bms_is_member(c, misfits->seen))
		{
			misfits->seen = bms_add_member(misfits->seen, c);
			tl_buffer_append_char(&misfits->chars, c);
		}
	}
	return found;
}

bool
tl_encoding_is_subset(TlEncoding *source, TlEncoding *target)
{
	TlChar limit = source->is_single_byte ? TL_BMP_CHARS : TL_CODE_POINTS;

	if (source == target || target->has_all_chars)
		return true;
	for (TlChar c = 1; c < limit; c++)
		if (tl_encoding_has_char(source, c) && !tl_encoding_has_char(target, c))
			return false;
	return true;
}

static __attribute__((noreturn)) void
raise_misfit(const TlEncoding *encoding, TlText text, size_t at)
{
	const char *cursor = text.bytes + at;
	int position = 1;

	for (size_t i = 0; i < at; i++)
	{
		CHECK_FOR_INTERRUPTS();
		position += !tl_utf8_is_continuation(text.bytes[i]);
	}
	ereport(ERROR, errcode(ERRCODE_UNTRANSLATABLE_CHARACTER),
			errmsg("character U+%04X at position %d does not fit encoding \"%s\"",
				   (unsigned) tl_utf8_next(&cursor), position, encoding->name),
			errhint("fit_encoding() spells such characters in ASCII."));
}

static void
replace_misfits(TlEncoding *encoding, TlText text, TlBuffer *out)
{
	const char *cursor = text.bytes;
	const char *end = text.bytes + text.length;

	while (cursor < end)
	{
		size_t fitting = tl_encoding_fitting_prefix(encoding, (TlText){cursor, end - cursor});

		for (size_t at = 0; at < fitting; at += STEP_BYTES)
		{
			CHECK_FOR_INTERRUPTS();
			tl_buffer_append(out, (TlText){cursor + at, Min(fitting - at, STEP_BYTES)});
		}
		cursor += fitting;
		if (cursor < end)
		{
			tl_utf8_next(&cursor);
			tl_buffer_append_char(out, '?');
		}
	}
}

void
tl_encode(TlEncoding *encoding, TlText text, bool replace, TlBuffer *out)
{
	size_t fitting = tl_encoding_fitting_prefix(encoding, text);
	TlBuffer replaced = {.arena = CurrentMemoryContext};

	if (fitting < text.length)
	{
		if (!replace || !tl_encoding_has_char(encoding, '?'))
			raise_misfit(encoding, text, fitting);
		replace_misfits(encoding, text, &replaced);
		text = tl_buffer_text(&replaced);
	}
	tl_encode_unchecked(encoding, text, out);
	tl_free(replaced.bytes);
}
