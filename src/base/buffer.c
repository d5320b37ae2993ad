#include "base/buffer.h"

#define SMALLEST_ALLOCATION 64

/* Past this, growth is by an eighth. Twice a value of 1 GB is more than 32 bits have room for. */
#define LARGEST_DOUBLED_BYTES (256 << 20)

void *
tl_grow(TlArena *arena, void *items, size_t *capacity, size_t needed, size_t item_bytes)
{
	size_t added = *capacity * item_bytes <= LARGEST_DOUBLED_BYTES ? *capacity : *capacity / 8;
	size_t grown = TL_MAX(TL_MAX(needed, *capacity + added), SMALLEST_ALLOCATION / item_bytes);
	size_t bytes;

	/* No allocator grants that much, so this ends in its error. */
	if (__builtin_mul_overflow(grown, item_bytes, &bytes))
		bytes = SIZE_MAX;
	items = tl_resize(arena, items, bytes);
	*capacity = grown;
	return items;
}

void *
tl_copy(TlArena *arena, const void *memory, size_t bytes)
{
	return bytes == 0 ? tl_alloc(arena, 0) : memcpy(tl_alloc(arena, bytes), memory, bytes);
}

char *
tl_text_copy(TlArena *arena, TlText text)
{
	char *copy = tl_alloc(arena, text.length + 1);

	memcpy(copy, text.bytes, text.length);
	copy[text.length] = '\0';
	return copy;
}
