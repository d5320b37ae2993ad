#include <unicode/utf8.h>

#include "clean/damaged.h"
#include "clean/traits.h"

#define NO_BREAK_SPACE 0xA0

/* Reads a lead and its trails, of which some may be lost. */
static TlDamaged
read_code_point(TlCommonPage page, TlText text)
{
	static const TlChar least[] = {0, 0x80, 0x800, 0x10000};
	const TlPage *table = &tl_common_pages[page];
	const char *at = text.bytes;
	uint8_t lead = tl_page_byte(table, tl_utf8_next(&at));

	if (!U8_IS_LEAD(lead))
		return (TlDamaged){0};

	int trails = U8_COUNT_TRAIL_BYTES_UNSAFE(lead);
	TlChar meant = lead & (0x3F >> trails);
	bool is_lost = false;

	for (int i = 0; i < trails; i++)
	{
		TlChar c = at < tl_text_end(text) ? tl_utf8_next(&at) : TL_REPLACEMENT_CHAR;

		/* In other pages, what leads a space is often a word, such as the Russian "В". */
		bool is_lost_space = c == ' ' && (1U << page & TL_WESTERN_PAGES) != 0;
		uint8_t byte = is_lost_space ? NO_BREAK_SPACE : tl_page_byte(table, c);

		if (c == '?' || c == TL_REPLACEMENT_CHAR)
			is_lost = true;
		else if (!U8_IS_TRAIL(byte))
			return (TlDamaged){0};
		meant = meant << 6 | (byte & 0x3F);
	}
	is_lost |= meant < least[trails] || meant >= TL_CODE_POINTS || U_IS_SURROGATE(meant);
	return (TlDamaged){at, is_lost ? 0 : meant};
}

/*
 * Whether a space that we would take for a byte may be needed between two words. "pÃ gina" is
 * "pàgina", but "voilÃ le" is "voilà le", after something made one space of two.
 */
static bool
may_part_words(TlDamaged sequence, const char *end)
{
	if (sequence.end[-1] != ' ' || sequence.end == end || sequence.meant == NO_BREAK_SPACE)
		return false;

	TlChar next = tl_utf8_peek(sequence.end);

	return next < 0x80 ? tl_is_ascii_letter(next) || tl_is_ascii_digit(next)
					   : tl_is_accented_latin(tl_traits_of(sequence.meant));
}

TlDamaged
tl_read_damaged(TlCommonPage page, TlText text, bool is_in_quotation)
{
	TlText quote = tl_text("â€");
	const char *end = tl_text_end(text);
	TlDamaged sequence = read_code_point(page, text);

	/* A question mark may stand for the lost byte, or be the writer's own. */
	if (tl_text_starts_with(text, quote))
	{
		const char *after = text.bytes + quote.length;
		TlChar next = after < end ? tl_utf8_peek(after) : ' ';

		if (next == TL_REPLACEMENT_CHAR || (next < 0x80 && next != '?'))
			return (TlDamaged){next < 0x80 ? after : sequence.end,
							   is_in_quotation ? TL_CLOSING_QUOTE : 0};
	}
	if (sequence.meant != 0 && may_part_words(sequence, end))
		sequence.meant = 0;
	return sequence;
}
