/*
 * The code pages as which UTF-8 gets misread, backwards: from a character to the byte that it was.
 * A *sequence* is two to four characters whose bytes in one page are one character of UTF-8.
 */
#ifndef TL_CLEAN_MISREADING_H
#define TL_CLEAN_MISREADING_H

#include <unicode/utf8.h>

#include "base/error.h"
#include "base/utf8.h"

#define TL_LAST_OF_LATIN_1 0xFF
#define TL_DAGGER 0x2020
#define TL_ELLIPSIS 0x2026
#define TL_OPENING_QUOTE 0x201C
#define TL_CLOSING_QUOTE 0x201D

/* The likeliest first. Latin-1 and Windows-1252 never disagree on a character, so they are one. */
typedef enum TlPage
{
	TL_PAGE_WESTERN,
	TL_PAGE_1251,
	TL_PAGE_1250,
	TL_PAGE_MAC_ROMAN,
	TL_PAGE_437,
	TL_PAGE_COUNT
} TlPage;

typedef struct TlSequence
{
	const char *end;
	TlChar meant;
	bool has_lost_space; /* a space stands for the no-break space that byte 0xA0 was read as */
} TlSequence;

/* What one pass over a text shows. A set of pages has the bit 1 << page for each. */
typedef struct TlSuspects
{
	unsigned with_sequence; /* may include a page that turns out to have none */
	unsigned with_all_chars;
	bool has_c1_control;
	bool has_small_ascii; /* known only if there is a sequence */
} TlSuspects;

/* What a character can do in a sequence of any page. */
typedef struct TlPlaces
{
	bool leads;
	bool leads_space;
	bool continues;
} TlPlaces;

static inline bool
tl_is_ascii(char byte)
{
	return (uint8_t) byte < 0x80;
}

/* Must have succeeded before any of the others is called. */
bool tl_load_pages(TlError *error);

TlPlaces tl_places_of(TlChar c);
TlSuspects tl_find_suspects(TlText text);

/* The byte of each character: 0 where the page lacks it, and for ASCII but the space. */
extern uint8_t tl_page_bytes[TL_PAGE_COUNT][TL_BMP_CHARS];

static inline uint8_t
tl_next_byte(TlPage page, const char **cursor)
{
	TlChar c = tl_utf8_next(cursor);

	return c < TL_BMP_CHARS ? tl_page_bytes[page][c] : 0;
}

/* Like tl_read_sequence(), but it takes a surrogate too. */
static TL_ALWAYS_INLINE bool
tl_read_code_point(TlPage page, TlText text, TlSequence *sequence)
{
	static const TlChar least[] = {0, 0x80, 0x800, 0x10000};
	const char *at = text.bytes;
	uint8_t lead = tl_next_byte(page, &at);

	if (!U8_IS_LEAD(lead))
		return false;

	int trails = U8_COUNT_TRAIL_BYTES_UNSAFE(lead);
	TlChar meant = lead & (0x3F >> trails);
	bool has_lost_space = false;

	for (int i = 0; i < trails; i++)
	{
		if (at == tl_text_end(text))
			return false;
		has_lost_space |= *at == ' ';

		uint8_t byte = tl_next_byte(page, &at);

		if (!U8_IS_TRAIL(byte))
			return false;
		meant = meant << 6 | (byte & 0x3F);
	}
	*sequence = (TlSequence){at, meant, has_lost_space};
	return meant >= least[trails] && meant < TL_CODE_POINTS;
}

/* Java and Oracle write each half of a surrogate pair as if it were a character. */
bool tl_join_surrogates(TlPage page, TlText text, TlSequence *sequence);

/* Whether the text, which is not empty, starts with a sequence. */
static TL_ALWAYS_INLINE bool
tl_read_sequence(TlPage page, TlText text, TlSequence *sequence)
{
	if (!tl_read_code_point(page, text, sequence))
		return false;
	if (TL_UNLIKELY(U_IS_SURROGATE(sequence->meant)))
		return tl_join_surrogates(page, text, sequence);

	/* What looks like a dagger that lost its space is nearly always a broken quote. */
	return !sequence->has_lost_space || sequence->meant != TL_DAGGER;
}

/*
 * The same for what is left of a closing quote. Its last byte is one of the five that Windows-1252
 * leaves undefined, which some programs drop, and some replace with U+FFFD.
 */
bool tl_read_broken_quote(TlPage page, TlText text, TlSequence *sequence);

static inline bool
tl_is_c1_control(TlChar c)
{
	return c >= 0x80 && c < 0xA0;
}

/* What Windows-1252 has in the place of a C1 control: the control itself, if it has nothing. */
TlChar tl_c1_as_windows(TlChar control);

#endif
