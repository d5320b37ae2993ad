#include <unicode/ucnv.h>
#include <unicode/utf16.h>

#include "clean/misreading.h"

#define NO_BREAK_SPACE 0xA0
#define ALL_PAGES ((1U << TL_PAGE_COUNT) - 1)

/* The last byte that leads a letter of Latin-1 or Latin Extended-A. */
#define LAST_LATIN_LEAD 0xC5

/*
 * Sets of pages in which a character has a place in a sequence. Their high byte is for sequences
 * that may have lost a space, and a space has its place only there.
 */
#define WITH_LOST_SPACE 8
#define IS_SMALL_ASCII 0x40
#define IS_C1_CONTROL 0x80

/* What a character is in each page. */
typedef struct Origin
{
	uint8_t pages;
	uint16_t leads_two;
	uint16_t leads_more;
	uint16_t continues; /* with IS_SMALL_ASCII and IS_C1_CONTROL */
} Origin;

uint8_t tl_page_bytes[TL_PAGE_COUNT][TL_BMP_CHARS];

static Origin origins[TL_BMP_CHARS];
static TlChar windows_chars[0x20];

static void
add_origin(TlPage page, TlChar c, uint8_t byte)
{
	Origin *origin = &origins[c];
	unsigned bit = 1U << page;
	unsigned both = bit | bit << WITH_LOST_SPACE;

	tl_page_bytes[page][c] = byte;
	origin->pages |= bit;
	if (U8_IS_TRAIL(byte))
		origin->continues |= c == ' ' ? bit << WITH_LOST_SPACE : both;
	if (tl_is_c1_control(c))
		origin->continues |= IS_C1_CONTROL;

	/* Most words in capitals end in a lead, so a space is suspect only after the likely ones. */
	if (U8_IS_LEAD(byte))
		*(U8_COUNT_TRAIL_BYTES_UNSAFE(byte) == 1 ? &origin->leads_two : &origin->leads_more) |=
			byte <= LAST_LATIN_LEAD || page == TL_PAGE_WESTERN ? both : bit;
}

/* ICU reads a byte that a Windows page leaves undefined as a C1 control, as Windows does. */
static bool
load_page(TlPage page, const char *name, TlError *error)
{
	UErrorCode status = U_ZERO_ERROR;
	UConverter *converter = ucnv_open(name, &status);
	char bytes[0x80];
	UChar chars[0x80];

	for (int i = 0; i < 0x80; i++)
		bytes[i] = (char) (0x80 + i);
	ucnv_toUChars(converter, chars, TL_LENGTH(chars), bytes, sizeof(bytes), &status);
	ucnv_close(converter);
	if (U_FAILURE(status))
		return tl_fail(error, TL_LIBRARY_FAILED, "ICU could not read code page \"%s\": %s", name,
					   u_errorName(status));

	for (int i = 0; i < 0x80; i++)
		add_origin(page, chars[i], (uint8_t) bytes[i]);
	if (tl_page_bytes[page][NO_BREAK_SPACE] == NO_BREAK_SPACE)
		add_origin(page, ' ', NO_BREAK_SPACE);
	if (page == TL_PAGE_WESTERN)
		for (size_t i = 0; i < TL_LENGTH(windows_chars); i++)
		{
			windows_chars[i] = chars[i];
			add_origin(page, (uint8_t) bytes[i], (uint8_t) bytes[i]);
		}
	return true;
}

bool
tl_load_pages(TlError *error)
{
	static const char *const names[] = {[TL_PAGE_WESTERN] = "windows-1252",
										[TL_PAGE_1251] = "windows-1251",
										[TL_PAGE_1250] = "windows-1250",
										[TL_PAGE_MAC_ROMAN] = "macintosh",
										[TL_PAGE_437] = "ibm-437"};
	static bool is_loaded;

	if (TL_LIKELY(is_loaded))
		return true;
	for (TlPage page = 0; page < TL_PAGE_COUNT; page++)
		if (!load_page(page, names[page], error))
			return false;

	for (TlChar c = 0; c < 0x80; c++)
		origins[c].pages = ALL_PAGES;
	for (TlChar c = 'a'; c <= 'z'; c++)
		origins[c].continues = IS_SMALL_ASCII;

	/* Other vendors' tables have these in the place of ICU's. */
	add_origin(TL_PAGE_437, 0x00B5, 0xE6);       /* the micro sign for mu */
	add_origin(TL_PAGE_MAC_ROMAN, 0x2126, 0xBD); /* the ohm sign for omega */
	add_origin(TL_PAGE_MAC_ROMAN, 0x0394, 0xC6); /* delta for the increment sign */
	add_origin(TL_PAGE_MAC_ROMAN, 0x00A4, 0xDB); /* the currency sign, before the euro */
	is_loaded = true;
	return true;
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
	unsigned leads = origin->leads_two | origin->leads_more;

	return (TlPlaces){leads != 0, leads >> WITH_LOST_SPACE != 0, origin->continues != 0};
}

bool
tl_join_surrogates(TlPage page, TlText text, TlSequence *sequence)
{
	TlText rest = tl_text_between(sequence->end, tl_text_end(text));
	TlSequence low;

	if (!U16_IS_LEAD(sequence->meant) || rest.length == 0 ||
		!tl_read_code_point(page, rest, &low) || !U16_IS_TRAIL(low.meant))
		return false;
	sequence->meant = U16_GET_SUPPLEMENTARY(sequence->meant, low.meant);
	sequence->end = low.end;
	return true;
}

bool
tl_read_broken_quote(TlPage page, TlText text, TlSequence *sequence)
{
	TlText start = tl_text("â€");

	if (page != TL_PAGE_WESTERN || !tl_text_equal(tl_utf8_clip(text, start.length), start))
		return false;

	const char *end = text.bytes + start.length;
	const char *after = end;
	TlChar next = end < tl_text_end(text) ? tl_utf8_next(&after) : ' ';

	*sequence = (TlSequence){next == TL_REPLACEMENT_CHAR ? after : end, TL_CLOSING_QUOTE, false};

	/* A question mark may be the writer's own, or may stand for the lost byte. */
	return next == TL_REPLACEMENT_CHAR || (next < 0x80 && next != '?');
}

/*
 * Follows all pages at once, with a bit for each: lacks_one holds those in which one more trail
 * would complete a sequence. One of four characters is suspected after its first three.
 */
TlSuspects
tl_find_suspects(TlText text)
{
	unsigned with_all_chars = ALL_PAGES;
	unsigned complete = 0;
	unsigned lacks_one = 0;
	unsigned lacks_two = 0;
	unsigned seen = 0;
	size_t prefix = tl_ascii_prefix(text);

	for (const char *at = text.bytes + prefix; at < tl_text_end(text); tl_poll_at(at))
	{
		const Origin *origin = origin_of(tl_utf8_next(&at));

		complete |= lacks_one & origin->continues;
		lacks_one = (lacks_two & origin->continues) | origin->leads_two;
		lacks_two = origin->leads_more;
		with_all_chars &= origin->pages;
		seen |= origin->continues;
	}
	for (size_t i = 0; complete != 0 && i < prefix && !(seen & IS_SMALL_ASCII); i++)
	{
		seen |= origin_of(text.bytes[i])->continues;
		tl_poll_at(text.bytes + i);
	}
	return (TlSuspects){(complete | complete >> WITH_LOST_SPACE) & ALL_PAGES, with_all_chars,
						(seen & IS_C1_CONTROL) != 0, (seen & IS_SMALL_ASCII) != 0};
}

TlChar
tl_c1_as_windows(TlChar control)
{
	return windows_chars[control - 0x80];
}
