/* Reading and writing UTF-8 that tl_utf8_is_valid() has passed. */
#ifndef TL_UTF8_H
#define TL_UTF8_H

#include <string.h>

#include "base/host.h"

#define TL_UTF8_MAX_BYTES 4
#define TL_CODE_POINTS 0x110000
#define TL_BMP_CHARS 0x10000
#define TL_REPLACEMENT_CHAR 0xFFFD

typedef int32_t TlChar;

/* Bytes that someone else owns, with no terminator. */
typedef struct TlText
{
	const char *bytes;
	size_t length;
} TlText;

static inline TlText
tl_text(const char *terminated)
{
	return (TlText){terminated, strlen(terminated)};
}

static inline TlText
tl_text_between(const char *start, const char *end)
{
	return (TlText){start, (size_t) (end - start)};
}

static inline const char *
tl_text_end(TlText text)
{
	return text.bytes + text.length;
}

static inline bool
tl_text_equal(TlText a, TlText b)
{
	return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static inline bool
tl_text_starts_with(TlText text, TlText start)
{
	return text.length >= start.length && memcmp(text.bytes, start.bytes, start.length) == 0;
}

/* Whether any bytes are well-formed UTF-8. The lower layers otherwise take that for granted. */
bool tl_utf8_is_valid(TlText text);

/* Whether one of any bytes starts a character that would reach past their end. */
static inline bool
tl_utf8_is_cut_short(TlText text)
{
	const uint8_t *end = (const uint8_t *) tl_text_end(text);

	return (text.length >= 1 && end[-1] >= 0xC0) || (text.length >= 2 && end[-2] >= 0xE0) ||
		   (text.length >= 3 && end[-3] >= 0xF0);
}

static inline bool
tl_utf8_is_continuation(char byte)
{
	return ((uint8_t) byte & 0xC0) == 0x80;
}

static inline size_t
tl_utf8_width(char first_byte)
{
	uint8_t byte = (uint8_t) first_byte;

	return byte < 0x80 ? 1 : byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : 4;
}

/* The whole characters among the first bytes of a text. */
static inline TlText
tl_utf8_clip(TlText text, size_t max_bytes)
{
	size_t length = TL_MIN(text.length, max_bytes);

	while (length < text.length && tl_utf8_is_continuation(text.bytes[length]))
		length--;
	return (TlText){text.bytes, length};
}

/* Returns the character at *cursor and steps over it. */
static inline TlChar
tl_utf8_next(const char **cursor)
{
	const uint8_t *at = (const uint8_t *) *cursor;

	if (at[0] < 0x80)
	{
		*cursor += 1;
		return at[0];
	}
	if (at[0] < 0xE0)
	{
		*cursor += 2;
		return (at[0] & 0x1F) << 6 | (at[1] & 0x3F);
	}
	if (at[0] < 0xF0)
	{
		*cursor += 3;
		return (at[0] & 0x0F) << 12 | (at[1] & 0x3F) << 6 | (at[2] & 0x3F);
	}
	*cursor += 4;
	return (at[0] & 0x07) << 18 | (at[1] & 0x3F) << 12 | (at[2] & 0x3F) << 6 | (at[3] & 0x3F);
}

static inline TlChar
tl_utf8_peek(const char *at)
{
	return tl_utf8_next(&at);
}

/* Returns the character before *cursor and steps back over it. */
static inline TlChar
tl_utf8_previous(const char **cursor)
{
	do
		(*cursor)--;
	while (tl_utf8_is_continuation(**cursor));
	return tl_utf8_peek(*cursor);
}

/* Writes at most TL_UTF8_MAX_BYTES and returns their end. */
static inline char *
tl_utf8_put(char *out, TlChar c)
{
	if (c < 0x80)
	{
		*out++ = (char) c;
		return out;
	}
	if (c < 0x800)
		*out++ = (char) (0xC0 | c >> 6);
	else
	{
		if (c < 0x10000)
			*out++ = (char) (0xE0 | c >> 12);
		else
		{
			*out++ = (char) (0xF0 | c >> 18);
			*out++ = (char) (0x80 | (c >> 12 & 0x3F));
		}
		*out++ = (char) (0x80 | (c >> 6 & 0x3F));
	}
	*out++ = (char) (0x80 | (c & 0x3F));
	return out;
}

static inline bool
tl_is_ascii_digit(TlChar c)
{
	return c >= '0' && c <= '9';
}

static inline bool
tl_is_ascii_letter(TlChar c)
{
	return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

/* Unlike tolower(), the same in every locale. */
static inline char
tl_ascii_lower(char byte)
{
	return byte >= 'A' && byte <= 'Z' ? (char) (byte - 'A' + 'a') : byte;
}

static inline char
tl_ascii_upper(char byte)
{
	return byte >= 'a' && byte <= 'z' ? (char) (byte - 'a' + 'A') : byte;
}

#define TL_HIGH_BITS UINT64_C(0x8080808080808080)

/* Eight bytes, with the first in the lowest bits. Compilers make one load of it. */
static inline uint64_t
tl_load_word(const char *bytes)
{
	const uint8_t *at = (const uint8_t *) bytes;

	return (uint64_t) at[0] | (uint64_t) at[1] << 8 | (uint64_t) at[2] << 16 |
		   (uint64_t) at[3] << 24 | (uint64_t) at[4] << 32 | (uint64_t) at[5] << 40 |
		   (uint64_t) at[6] << 48 | (uint64_t) at[7] << 56;
}

/* The offset of the first byte from the given one on that is not ASCII, a word at a time. */
static inline size_t
tl_skip_ascii(TlText text, size_t at)
{
	const size_t width = sizeof(uint64_t);
	uint64_t found;

	if (text.length < width)
	{
		while (at < text.length && (uint8_t) text.bytes[at] < 0x80)
			at++;
		return at;
	}
	for (; at + width <= text.length; at += width)
		if ((found = tl_load_word(text.bytes + at) & TL_HIGH_BITS) != 0)
			return at + (size_t) __builtin_ctzll(found) / 8;

	/* The last word overlaps bytes that were already checked, so those are shifted out. */
	found = (tl_load_word(tl_text_end(text) - width) & TL_HIGH_BITS) >> 8 >>
			8 * (at + width - 1 - text.length);
	return found != 0 ? at + (size_t) __builtin_ctzll(found) / 8 : text.length;
}

static inline size_t
tl_ascii_prefix(TlText text)
{
	return tl_skip_ascii(text, 0);
}

#endif
