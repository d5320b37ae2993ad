/*
 * The code pages as which UTF-8 gets misread, backwards: from a character to the byte that it was.
 * A *sequence* is two to four characters whose bytes in one page are one character of UTF-8.
 */
#ifndef TL_CLEAN_MISREADING_H
#define TL_CLEAN_MISREADING_H

#include "base/error.h"
#include "base/utf8.h"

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
	unsigned with_sequence; /* may hold too many */
	unsigned with_all_chars;
	bool has_c1_control;
} TlSuspects;

/* What a character can do in a sequence of any page. */
typedef struct TlPlaces
{
	bool leads;
	bool leads_space;
	bool continues;
} TlPlaces;

/* Must have succeeded before any of the others is called. */
bool tl_load_pages(TlError *error);

TlPlaces tl_places_of(TlChar c);
TlSuspects tl_find_suspects(TlText text);

/* Whether the text, which is not empty, starts with a sequence. */
bool tl_read_sequence(TlPage page, TlText text, TlSequence *sequence);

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
