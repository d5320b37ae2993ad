/*
 * Validation, sixteen bytes at a time. Whether a byte is in its place depends only on the three
 * before it, so a block is compared with the same text one, two and three bytes earlier. The rules
 * are those of table 3-7 in the Unicode Standard.
 *
 * PostgreSQL's validator is fast only on whole blocks, and most of our values are shorter than two.
 */
#include "base/utf8.h"

#define BYTES_BEFORE 3
#define WINDOW_BYTES 1024

/* The compiler's own vectors, so SSE2 or NEON will do. SSE2 compares only signed bytes. */
typedef int8_t Block __attribute__((vector_size(16)));

/* With the top bit flipped, bytes compare as signed numbers as they would as unsigned ones. */
#define BYTE(value) ((int8_t) ((value) -0x80))

static inline Block
load(const char *at)
{
	Block block;

	memcpy(&block, at, sizeof(block));
	return block ^ INT8_MIN;
}

/* Not zero in the places of the bytes that cannot stand where they do. */
static inline Block
misplaced_bytes(const char *at)
{
	Block byte = load(at);
	Block last = load(at - 1);
	Block is_continuation = (byte & ~0x3F) == BYTE(0x80);
	Block must_be = (last > BYTE(0xBF)) | (load(at - 2) > BYTE(0xDF)) | (load(at - 3) > BYTE(0xEF));

	/* A low continuation cannot follow E0 or F0, nor a high one ED or F4. */
	Block out_of_range = (last == (((byte > BYTE(0x9F)) & (0xED ^ 0xE0)) ^ BYTE(0xE0))) |
						 (last == (((byte > BYTE(0x8F)) & (0xF4 ^ 0xF0)) ^ BYTE(0xF0)));

	return (is_continuation ^ must_be) | out_of_range | ((byte & ~1) == BYTE(0xC0)) |
		   (byte > BYTE(0xF4));
}

/* Works on a copy between zeros, which show a first or last character that is not whole. */
static inline bool
is_valid_window(TlText window)
{
	char padded[sizeof(Block) + WINDOW_BYTES + sizeof(Block)];
	char *copy = padded + sizeof(Block);
	Block faults = {0};
	uint64_t halves[2];

	memset(padded, 0, sizeof(Block));
	memcpy(copy, window.bytes, window.length);
	memset(copy + window.length, 0, sizeof(Block));
	for (size_t at = 0; at <= window.length; at += sizeof(Block))
		faults |= misplaced_bytes(copy + at);
	memcpy(halves, &faults, sizeof(halves));
	return (halves[0] | halves[1]) == 0;
}

/* Ends before a character. Bytes that offer no such place are invalid wherever they are cut. */
static TlText
first_window(TlText text)
{
	size_t length = WINDOW_BYTES;

	while (length > WINDOW_BYTES - BYTES_BEFORE && tl_utf8_is_continuation(text.bytes[length]))
		length--;
	return (TlText){text.bytes, length};
}

bool
tl_utf8_is_valid(TlText text)
{
	for (size_t at = 0; (at = tl_skip_ascii(text, at)) < text.length; tl_poll())
	{
		TlText rest = {text.bytes + at, text.length - at};

		if (rest.length <= WINDOW_BYTES)
			return is_valid_window(rest);

		TlText window = first_window(rest);

		if (!is_valid_window(window))
			return false;
		at += window.length;
	}
	return true;
}
