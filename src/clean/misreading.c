#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include "clean/misreading.h"

#define ALL_PAGES ((1U << TL_PAGE_COUNT) - 1)

/* A spare bit among a character's pages, which saves a test for each character. */
#define IS_C1_CONTROL (1U << TL_PAGE_COUNT)

static const struct
{
	const char *name;
	const char *icu_name;
} names[TL_PAGE_COUNT] = {
	[TL_PAGE_1252] = {"WIN1252", "windows-1252"},
	[TL_PAGE_LATIN_1] = {"LATIN1", "ISO-8859-1"},
	[TL_PAGE_1251] = {"WIN1251", "windows-1251"},
	[TL_PAGE_1250] = {"WIN1250", "windows-1250"},
	[TL_PAGE_MAC_ROMAN] = {"macintosh", "macintosh"},
	[TL_PAGE_437] = {"cp437", "ibm-437"},
	[TL_PAGE_850] = {"cp850", "ibm-850"},
	[TL_PAGE_LATIN_9] = {"LATIN9", "ISO-8859-15"},
	[TL_PAGE_LATIN_2] = {"LATIN2", "ISO-8859-2"},
	[TL_PAGE_1254] = {"WIN1254", "windows-1254"},
	[TL_PAGE_LATIN_5] = {"LATIN5", "ISO-8859-9"},
	[TL_PAGE_1257] = {"WIN1257", "windows-1257"},
};

/* The pages that have a character at all, and those in which it has each place in a sequence. */
typedef struct Origin
{
	uint16_t pages;
	uint16_t leads_two;
	uint16_t leads_more;
	uint16_t continues;
} Origin;

TlPage tl_common_pages[TL_PAGE_COUNT];

static Origin origins[TL_BMP_CHARS];
static TlChar windows_1252[TL_BYTE_VALUES];

static void
add_origin(TlCommonPage number, TlChar c)
{
	TlPageSet page = 1U << number;
	uint8_t byte = tl_page_byte(&tl_common_pages[number], c);
	Origin *origin = &origins[c];

	if (byte == 0)
		return;
	origin->pages |= page | (tl_is_c1_control(c) ? IS_C1_CONTROL : 0);
	if (U8_IS_TRAIL(byte))
		origin->continues |= page;
	if (U8_IS_LEAD(byte))
		*(U8_COUNT_TRAIL_BYTES_UNSAFE(byte) == 1 ? &origin->leads_two : &origin->leads_more) |=
			page;
}

static bool
load_page(TlCommonPage page, TlError *error)
{
	UErrorCode status = U_ZERO_ERROR;
	UConverter *converter = ucnv_open(names[page].icu_name, &status);
	char bytes[TL_BYTE_VALUES];
	UChar units[TL_BYTE_VALUES];
	TlChar chars[TL_BYTE_VALUES];

	for (int byte = 0; byte < TL_BYTE_VALUES; byte++)
		bytes[byte] = (char) byte;
	ucnv_toUChars(converter, units, TL_LENGTH(units), bytes, sizeof(bytes), &status);
	ucnv_close(converter);
	if (U_FAILURE(status))
		return tl_fail(error, TL_LIBRARY_FAILED, "ICU could not read code page \"%s\": %s",
					   names[page].icu_name, u_errorName(status));

	/* ICU's DOS pages exchange some controls of ASCII, as no one else does. */
	for (int byte = 0; byte < TL_BYTE_VALUES; byte++)
		chars[byte] = byte < 0x80 ? byte : units[byte] != TL_REPLACEMENT_CHAR ? units[byte] : 0;
	tl_page_fill(&tl_common_pages[page], chars);
	for (int byte = 0; byte < TL_BYTE_VALUES; byte++)
	{
		add_origin(page, chars[byte] != 0 ? chars[byte] : byte);
		add_origin(page, tl_twin_of(chars[byte]));
	}
	if (page == TL_PAGE_1252)
		memcpy(windows_1252, chars, sizeof(chars));
	return true;
}

bool
tl_load_pages(TlError *error)
{
	static bool is_loaded;

	if (TL_LIKELY(is_loaded))
		return true;
	for (TlCommonPage page = 0; page < TL_PAGE_COUNT; page++)
		if (!load_page(page, error))
			return false;
	origins[' '].continues = TL_WESTERN_PAGES;
	is_loaded = true;
	return true;
}

const char *
tl_common_page_name(TlCommonPage page)
{
	return names[page].name;
}

static inline const Origin *
origin_of(TlChar c)
{
	return &origins[TL_MIN(c, TL_BMP_CHARS - 1)];
}

TlPlaces
tl_places_of(TlChar c)
{
	const Origin *origin = origin_of(c);
	TlPageSet leads = origin->leads_two | origin->leads_more;

	return (TlPlaces){leads != 0, (leads & TL_WESTERN_PAGES) != 0, origin->continues != 0};
}

/*
 * Follows all pages at once, with a bit for each: lacks_one holds those in which one more trail
 * would complete a sequence. One of four characters is suspected after its first three.
 */
TlSuspects
tl_find_suspects(TlText text)
{
	TlPageSet complete = 0;
	TlPageSet with_all_chars = ALL_PAGES;
	unsigned seen = 0;
	TlPageSet lacks_one = 0;
	TlPageSet lacks_two = 0;

	for (const char *at = text.bytes + tl_ascii_prefix(text); at < tl_text_end(text);
		 tl_poll_at(at))
	{
		const Origin *origin = origin_of(tl_utf8_next(&at));

		complete |= lacks_one & origin->continues;
		lacks_one = (lacks_two & origin->continues) | origin->leads_two;
		lacks_two = origin->leads_more;
		with_all_chars &= origin->pages;
		seen |= origin->pages;
	}
	return (TlSuspects){complete, with_all_chars, (seen & IS_C1_CONTROL) != 0};
}

TlChar
tl_c1_as_windows(TlChar c)
{
	return tl_is_c1_control(c) && windows_1252[c] != 0 ? windows_1252[c] : c;
}
