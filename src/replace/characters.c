#include "replace/characters.h"

#include <unicode/uchar.h>
#include <unicode/ustring.h>

#define STRETCH_BYTES 4096
#define LONGEST_FOLDING 3 /* in UTF-16 units, and as a multiple of the bytes folded */

/* The foldings met so far that are one character of the same length. ICU is asked for the rest. */
static uint16_t plain_foldings[TL_BMP_CHARS];

static char *
fold_by_icu(TlFolded *folded, TlChar c, size_t bytes, size_t original_end, char *out)
{
	UChar given[U16_MAX_LENGTH];
	UChar units[LONGEST_FOLDING];
	UErrorCode status = U_ZERO_ERROR;
	int32_t given_count = 0;
	int characters = 0;
	const char *start = out;

	U16_APPEND_UNSAFE(given, given_count, c);

	int32_t count =
		u_strFoldCase(units, LONGEST_FOLDING, given, given_count, U_FOLD_CASE_DEFAULT, &status);

	for (int32_t i = 0; i < count; characters++)
	{
		TlChar part;

		U16_NEXT(units, i, count, part);
		out = tl_utf8_put(out, part);
	}
	if (characters > 1 || (size_t) (out - start) != bytes)
		TL_PUSH(folded->buffer.arena, folded->shifts,
				(TlFoldShift){(uint32_t) (start - folded->buffer.bytes),
							  (uint32_t) (out - folded->buffer.bytes), (uint32_t) original_end});
	else if (c < TL_BMP_CHARS)
		plain_foldings[c] = units[0];
	return out;
}

TlText
tl_fold(TlFolded *folded, TlText text)
{
	const char *at = text.bytes;
	const char *end = text.bytes + text.length;

	folded->buffer.length = folded->shifts.count = 0;
	while (at < end)
	{
		size_t stretch = TL_MIN((size_t) (end - at), STRETCH_BYTES);
		char *out =
			tl_buffer_reserve(&folded->buffer, (stretch + TL_UTF8_MAX_BYTES) * LONGEST_FOLDING);

		for (const char *stop = at + stretch; at < stop;)
		{
			const char *start = at;
			TlChar c = tl_utf8_next(&at);

			if (c < 0x80)
				*out++ = tl_ascii_lower((char) c);
			else if (c < TL_BMP_CHARS && plain_foldings[c] != 0)
				out = tl_utf8_put(out, plain_foldings[c]);
			else
				out =
					fold_by_icu(folded, c, (size_t) (at - start), (size_t) (at - text.bytes), out);
		}
		folded->buffer.length = (size_t) (out - folded->buffer.bytes);
		tl_poll();
	}
	return tl_buffer_text(&folded->buffer);
}

size_t
tl_unfolded_offset(const TlFolded *folded, size_t offset)
{
	size_t before = 0;

	for (size_t end = folded->shifts.count; before < end;)
	{
		size_t middle = (before + end) / 2;

		if (folded->shifts.items[middle].folded_start < offset)
			before = middle + 1;
		else
			end = middle;
	}
	if (before == 0)
		return offset;

	const TlFoldShift *last = &folded->shifts.items[before - 1];

	if (offset < last->folded_end)
		return TL_INSIDE_CHARACTER;
	return last->original_end + (offset - last->folded_end);
}

bool
tl_is_word_character(TlChar c)
{
	if (c < 0x80)
		return c == '_' || tl_is_ascii_digit(c) || tl_is_ascii_letter(c);
	return (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_ND_MASK)) != 0;
}

static bool
is_blank(TlChar c)
{
	if (c > ' ' && c < 0x80)
		return false;
	tl_poll();
	return u_isUWhiteSpace(c) || u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

TlText
tl_trim_blanks(TlText text)
{
	const char *start = text.bytes;
	const char *end = text.bytes + text.length;

	for (const char *at = start; start < end && is_blank(tl_utf8_next(&at));)
		start = at;
	for (const char *at = end; start < end && is_blank(tl_utf8_previous(&at));)
		end = at;
	return (TlText){start, (size_t) (end - start)};
}
