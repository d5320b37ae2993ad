/*
 * The mending of mojibake, with a page named and without. Random characters seldom make sequences,
 * so the first byte may choose a code page as which to read the rest.
 */
#include "../unit/mojibake_check.h"

#define MOST_BYTES 1024

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size == 0 || size > MOST_BYTES)
		return 0;

	TlArena *arena = tl_arena_create(NULL, "fuzzer");
	TlText text = {(const char *) data + 1, size - 1};

	/* Each four bits say how it is misread once more. */
	for (unsigned choices = data[0]; choices != 0; choices /= 16)
		if (choices % 16 < MISREADING_COUNT)
			text = misread(text, choices % 16, arena);
	if (tl_utf8_is_valid(text))
	{
		check_mojibake(text, arena);
		check_named_page(text, data[0] % 16 % MISREADING_COUNT, arena);
	}
	tl_arena_destroy(arena);
	return 0;
}
