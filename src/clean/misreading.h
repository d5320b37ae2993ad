/* The code pages through which UTF-8 is commonly misread, and which of them a text suggests. */
#ifndef TL_CLEAN_MISREADING_H
#define TL_CLEAN_MISREADING_H

#include "base/error.h"
#include "clean/page.h"

/* The likeliest first. */
typedef enum TlCommonPage
{
	TL_PAGE_1252,
	TL_PAGE_LATIN_1,
	TL_PAGE_1251,
	TL_PAGE_1250,
	TL_PAGE_MAC_ROMAN,
	TL_PAGE_437,
	TL_PAGE_850,
	TL_PAGE_LATIN_2,
	TL_PAGE_LATIN_9,
	TL_PAGE_1254,
	TL_PAGE_LATIN_5,
	TL_PAGE_1257,
	TL_PAGE_COUNT
} TlCommonPage;

/* Has the bit 1 << page for each. */
typedef unsigned TlPageSet;

/* The first two are behind most damage, and the first six behind nearly all. */
#define TL_WESTERN_PAGES (1U << TL_PAGE_1252 | 1U << TL_PAGE_LATIN_1)
#define TL_USUAL_PAGES ((1U << TL_PAGE_850) - 1)

/* What one pass over a text shows. */
typedef struct TlSuspects
{
	TlPageSet with_sequence; /* may include a page that turns out to have none */
	TlPageSet with_all_chars;
	bool has_c1_control;
} TlSuspects;

/* What a character can do in a sequence of any of the pages. */
typedef struct TlPlaces
{
	bool leads;
	bool leads_space; /* a space may stand for the byte after it; see damaged.h */
	bool continues;
} TlPlaces;

/* Must have succeeded before any of the rest is used. */
bool tl_load_pages(TlError *error);

extern TlPage tl_common_pages[TL_PAGE_COUNT];

/* The name by which users know it, and which fix_mojibake() takes. */
const char *tl_common_page_name(TlCommonPage page);

TlPlaces tl_places_of(TlChar c);
TlSuspects tl_find_suspects(TlText text);

/* What Windows-1252 has in the place of a C1 control, if anything. Else it is c. */
TlChar tl_c1_as_windows(TlChar c);

static inline TlCommonPage
tl_likeliest_page(TlPageSet not_empty)
{
	return (TlCommonPage) __builtin_ctz(not_empty);
}

#endif
