/*
 * Most text has nothing wrong with it, and one pass with one lookup a character shows that. Some
 * flaws take two characters: a space after a space, or the two halves of a garbled letter.
 * For those, a character has bits for what it *is*, and bits for what it *fears* in the next one.
 */
#include <unicode/uchar.h>

#include "clean/flaws.h"
#include "clean/misreading.h"
#include "transform/model/script.h"

#define PLAIN_BLOCK_BYTES 16

/* After a block that is not plain, the rest of its stretch is read a character at a time. */
#define STRETCH_BYTES (16 * PLAIN_BLOCK_BYTES + 1)

/* A character's bits, above its flaws. */
enum
{
	ALL_FLAWS = (1 << 5) - 1,
	IS_SPACE = 1 << 5,
	IS_TRAIL = 1 << 6,
	IS_LOST_TRAIL = 1 << 7 /* a space, which may have been a no-break space in mojibake */
};

#define FEAR_SHIFT 3
#define FEARS(what) ((what) << FEAR_SHIFT)

/*
 * The top two bytes are its script's number and the complement of that. ORed over a text, they
 * share a bit only if it has two scripts.
 */
#define SCRIPT_SHIFT 16
#define COMPLEMENT_SHIFT 24

/* Those that rules/base/compatibility.rules removes. A test holds the two lists together. */
static const struct
{
	TlChar first;
	TlChar last;
} invisible[] = {{0x00AD, 0x00AD},   {0x061C, 0x061C},   {0x200B, 0x200B},  {0x200E, 0x200F},
				 {0x202A, 0x202E},   {0x2060, 0x2064},   {0x2066, 0x206F},  {0xFEFF, 0xFEFF},
				 {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A}, {0xE0001, 0xE0001}};

/* Inverted, so that 0 means not looked up yet. */
static uint32_t cache[TL_BMP_CHARS];

static uint32_t
own_bits(TlChar c)
{
	if (c == ' ')
		return IS_SPACE | FEARS(IS_SPACE) | IS_LOST_TRAIL;
	if (u_isUWhiteSpace(c))
		return TL_FLAW_WHITE_SPACE;
	if (u_charType(c) == U_CONTROL_CHAR)
		return TL_FLAW_CONTROL;
	for (size_t i = 0; i < TL_LENGTH(invisible); i++)
		if (c >= invisible[i].first && c <= invisible[i].last)
			return TL_FLAW_INVISIBLE;
	return c == TL_REPLACEMENT_CHAR ? TL_FLAW_REPLACEMENT : 0;
}

/* Should ICU fail here, the closer look that the flaw asks for will report it. */
static uint32_t
mojibake_bits(TlChar c)
{
	TlError error;

	if (c < 0x80)
		return 0;
	if (tl_is_c1_control(c) || !tl_load_pages(&error))
		return TL_FLAW_MAY_BE_MOJIBAKE;

	TlPlaces places = tl_places_of(c);

	return (places.continues ? IS_TRAIL : 0) | (places.leads ? FEARS(IS_TRAIL) : 0) |
		   (places.leads_space ? FEARS(IS_LOST_TRAIL) : 0);
}

static uint32_t
script_bits(TlChar c)
{
	uint32_t script = (uint32_t) tl_script_of(c);

	if (script > UINT8_MAX)
		return UINT32_MAX << SCRIPT_SHIFT;
	return script == TL_NO_SCRIPT ? 0 : script << SCRIPT_SHIFT | ~script << COMPLEMENT_SHIFT;
}

static uint32_t
look_up_bits(TlChar c)
{
	uint32_t bits = own_bits(c) | mojibake_bits(c) | script_bits(c);

	if (c < TL_BMP_CHARS)
		cache[c] = ~bits;
	return bits;
}

static inline uint32_t
bits_of(TlChar c)
{
	return TL_LIKELY(c < TL_BMP_CHARS && cache[c] != 0) ? ~cache[c] : look_up_bits(c);
}

/*
 * Whether a block is printable ASCII with a letter and no double space, so that only its ends can
 * be part of a flaw. Compilers do this with vectors. It reads one byte past the block.
 */
static inline bool
is_plain_block(const char *block)
{
	uint8_t is_odd = 0;
	uint8_t has_letter = 0;

	for (int i = 0; i < PLAIN_BLOCK_BYTES; i++)
	{
		uint8_t byte = (uint8_t) block[i];

		is_odd |= (byte < ' ') | (byte > '~') | ((byte == ' ') & (block[i + 1] == ' '));
		has_letter |= (uint8_t) ((byte | 0x20) - 'a') <= 'z' - 'a';
	}
	return has_letter && !is_odd;
}

TlSurvey
tl_survey(TlText text)
{
	const char *end = tl_text_end(text);
	uint32_t seen = 0;
	uint32_t met = 0;                /* what was feared, and came */
	uint32_t last = FEARS(IS_SPACE); /* a space at the start is one too many */

	for (const char *at = text.bytes; at < end;)
	{
		const char *stop = end - at > STRETCH_BYTES ? at + STRETCH_BYTES : end;

		for (; stop - at > PLAIN_BLOCK_BYTES && is_plain_block(at); at += PLAIN_BLOCK_BYTES)
		{
			seen |= bits_of('a');
			met |= bits_of(at[0]) & last >> FEAR_SHIFT;
			last = bits_of(at[PLAIN_BLOCK_BYTES - 1]);
		}
		while (at < stop)
		{
			uint32_t bits = bits_of(tl_utf8_next(&at));

			seen |= bits;
			met |= bits & last >> FEAR_SHIFT;
			last = bits;
		}
		if (at < end)
			tl_poll();
	}

	uint8_t script = (uint8_t) (seen >> SCRIPT_SHIFT);

	return (TlSurvey){(seen & ALL_FLAWS) | ((met | last) & IS_SPACE ? TL_FLAW_WHITE_SPACE : 0) |
						  (met & (IS_TRAIL | IS_LOST_TRAIL) ? TL_FLAW_MAY_BE_MOJIBAKE : 0),
					  script & seen >> COMPLEMENT_SHIFT ? USCRIPT_INVALID_CODE
														: (UScriptCode) script};
}

void
tl_remove_flaws(TlText text, TlBuffer *out)
{
	char *start = tl_buffer_reserve(out, text.length);
	char *end = start;
	bool owes_space = false;

	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll_at(at))
	{
		TlChar c = tl_utf8_next(&at);
		uint32_t bits = bits_of(c);

		if (bits & (IS_SPACE | TL_FLAW_WHITE_SPACE))
			owes_space = end > start;
		else if (!(bits & TL_REMOVABLE_FLAWS))
		{
			if (owes_space)
				*end++ = ' ';
			end = tl_utf8_put(end, c);
			owes_space = false;
		}
	}
	out->length += (size_t) (end - start);
}
