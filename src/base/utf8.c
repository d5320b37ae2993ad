/*
 * Validation by a DFA that takes one shift for each byte. A state is a multiple of six, and a
 * byte's row holds the next state at that bit offset. So the row's load does not wait for the
 * state, and there is no branch to mispredict. PostgreSQL's validator does the same, but only on
 * whole blocks, and most of our values are shorter than two of those.
 */
#include "base/utf8.h"

#define STATE_MASK 63
#define BLOCK_BYTES 64

/* The well-formed sequences are those of table 3-7 in the Unicode Standard. */
enum
{
	INVALID = 0, /* every row keeps it, and leads to it where it names no other */
	COMPLETE = 6,
	NEEDS_1 = 12,
	NEEDS_2 = 18,
	NEEDS_3 = 24,
	AFTER_E0 = 30, /* no overlong form */
	AFTER_ED = 36, /* no surrogate */
	AFTER_F0 = 42, /* no overlong form */
	AFTER_F4 = 48  /* nothing past U+10FFFF */
};

#define EDGE(from, to) ((uint64_t) (to) << (from))
#define CONTINUES (EDGE(NEEDS_1, COMPLETE) | EDGE(NEEDS_2, NEEDS_1) | EDGE(NEEDS_3, NEEDS_2))

static const uint64_t rows[256] = {
	[0x00 ... 0x7F] = EDGE(COMPLETE, COMPLETE),
	[0x80 ... 0x8F] = CONTINUES | EDGE(AFTER_ED, NEEDS_1) | EDGE(AFTER_F4, NEEDS_2),
	[0x90 ... 0x9F] = CONTINUES | EDGE(AFTER_ED, NEEDS_1) | EDGE(AFTER_F0, NEEDS_2),
	[0xA0 ... 0xBF] = CONTINUES | EDGE(AFTER_E0, NEEDS_1) | EDGE(AFTER_F0, NEEDS_2),
	[0xC2 ... 0xDF] = EDGE(COMPLETE, NEEDS_1),
	[0xE0] = EDGE(COMPLETE, AFTER_E0),
	[0xE1 ... 0xEC] = EDGE(COMPLETE, NEEDS_2),
	[0xED] = EDGE(COMPLETE, AFTER_ED),
	[0xEE ... 0xEF] = EDGE(COMPLETE, NEEDS_2),
	[0xF0] = EDGE(COMPLETE, AFTER_F0),
	[0xF1 ... 0xF3] = EDGE(COMPLETE, NEEDS_3),
	[0xF4] = EDGE(COMPLETE, AFTER_F4),
};

bool
tl_utf8_is_valid(TlText text)
{
	uint64_t state = COMPLETE;

	for (size_t at = 0; at < text.length;)
	{
		if (state == COMPLETE)
			at = tl_skip_ascii(text, at);

		size_t end = TL_MIN(at + BLOCK_BYTES, text.length);

#pragma GCC unroll 4
		for (; at < end; at++)
			state = rows[(uint8_t) text.bytes[at]] >> (state & STATE_MASK);
		state &= STATE_MASK;
		if (at < text.length)
			tl_poll();
	}
	return state == COMPLETE;
}
