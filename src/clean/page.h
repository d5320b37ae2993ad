/*
 * A code page, backwards: from a character to the bytes that it was read from. "é" is the bytes
 * C3 A9 in UTF-8, and Windows-1252 reads those as "Ã©". We call "Ã©" a *sequence*: the fewest
 * characters whose bytes in a page are valid UTF-8 outside ASCII.
 */
#ifndef TL_CLEAN_PAGE_H
#define TL_CLEAN_PAGE_H

#include "base/buffer.h"

#define TL_BYTE_VALUES 256

/* Up to four bytes, the first in the lowest bits. None is 0, so 0 means that a page lacks them. */
typedef uint32_t TlPageBytes;

/* Starts zeroed. */
typedef struct TlPage
{
	/* For a page that has characters of several bytes, which are too many to list. Else NULL. */
	TlPageBytes (*encode)(void *state, TlChar c);
	void *state;

	bool keeps_ascii;
	TlPageBytes bytes[TL_BMP_CHARS];
} TlPage;

/* Vendors' tables disagree on a few characters, so either stands for the byte. Else it is c. */
TlChar tl_twin_of(TlChar c);

/* Takes the character that each byte is by itself, or 0 if it is none. Set encode() first. */
void tl_page_fill(TlPage *page, const TlChar chars[TL_BYTE_VALUES]);

/* If the text starts with a sequence, appends what it means and returns its end. Else NULL. */
const char *tl_undo_sequence(TlPage *page, TlText text, TlBuffer *out);

/* Undoes every sequence. The result is the text itself if it has none. */
TlText tl_undo_misreading(TlPage *page, TlText text, TlArena *arena);

/* For a page of one byte a character. */
static inline uint8_t
tl_page_byte(const TlPage *page, TlChar c)
{
	return c < TL_BMP_CHARS ? (uint8_t) page->bytes[c] : 0;
}

/* The first character from this place on that is not ASCII, or else the end. */
static inline const char *
tl_skip_ascii_from(TlText text, const char *at)
{
	const char *found = text.bytes + tl_skip_ascii(text, (size_t) (at - text.bytes));

	/* The caller's tl_poll_at() would miss the start of a 64 kB that was skipped. */
	if (TL_UNLIKELY(((uintptr_t) at ^ (uintptr_t) found) > UINT16_MAX))
		tl_poll();
	return found;
}

static inline bool
tl_is_c1_control(TlChar c)
{
	return c >= 0x80 && c < 0xA0;
}

#endif
