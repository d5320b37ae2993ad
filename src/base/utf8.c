/*
 * Validation, sixteen bytes at a time. Whether a byte is in its place depends only on the three
 * before it, so a block is compared with the same text one, two and three bytes earlier. The rules
 * are those of table 3-7 in the Unicode Standard.
 *
 * PostgreSQL's validator is fast only on whole blocks, and most of our values are shorter than two.
 */
#include "base/utf8.h"

#include <unicode/utf8.h>

#define BYTES_BEFORE 3
#define BYTES_PER_POLL 65536

/* The compiler's own vectors, so SSE2 or NEON will do. SSE2 compares only signed bytes. */
typedef int8_t Block __attribute__((vector_size(16)));

/* With the top bit flipped, bytes compare as signed numbers as they would as unsigned ones. */
#define BYTE(value) ((int8_t) ((value) -0x80))

/* A block at any address. No function takes or returns one, as i386 has no agreed way to. */
typedef int8_t UnalignedBlock __attribute__((vector_size(16), aligned(1), may_alias));

#define LOAD(at) (*(const UnalignedBlock *) (at) ^ INT8_MIN)

/* Sets the faults in the places of the bytes that cannot stand where they do. */
static inline void
add_misplaced_bytes(const char *at, Block *faults)
{
	Block byte = LOAD(at);
	Block last = LOAD(at - 1);
	Block is_continuation = (byte & ~0x3F) == BYTE(0x80);
	Block must_be = (last > BYTE(0xBF)) | (LOAD(at - 2) > BYTE(0xDF)) | (LOAD(at - 3) > BYTE(0xEF));

	/* A low continuation cannot follow E0 or F0, nor a high one ED or F4. */
	Block out_of_range = (last == (((byte > BYTE(0x9F)) & (0xED ^ 0xE0)) ^ BYTE(0xE0))) |
						 (last == (((byte > BYTE(0x8F)) & (0xF4 ^ 0xF0)) ^ BYTE(0xF0)));

	*faults |= (is_continuation ^ must_be) | out_of_range | ((byte & ~1) == BYTE(0xC0)) |
			   (byte > BYTE(0xF4));
}

/* From an offset that has three bytes before it. The last block overlaps the one before. */
static inline bool
blocks_are_valid(TlText text, size_t at)
{
	Block faults = {0};
	uint64_t halves[2];

	add_misplaced_bytes(tl_text_end(text) - sizeof(Block), &faults);
	for (; at + sizeof(Block) < text.length; at += sizeof(Block))
	{
		add_misplaced_bytes(text.bytes + at, &faults);
		if (TL_UNLIKELY(at % BYTES_PER_POLL >= BYTES_PER_POLL - sizeof(Block)))
			tl_poll();
	}
	memcpy(halves, &faults, sizeof(halves));
	return (halves[0] | halves[1]) == 0 && !tl_utf8_is_cut_short(text);
}

bool
tl_utf8_is_valid(TlText text)
{
	const uint8_t *bytes = (const uint8_t *) text.bytes;
	size_t blocks_start = text.length < BYTES_BEFORE + sizeof(Block) ? text.length : BYTES_BEFORE;
	size_t at = tl_ascii_prefix(text);
	UChar32 c = 0;

	while (at < blocks_start && c >= 0)
		U8_NEXT(bytes, at, text.length, c);
	return c >= 0 && (at == text.length || blocks_are_valid(text, at));
}
