/* Keys and similarity. The first line is one name, the rest another. */
#include "../unit/name_matching_check.h"
#include "icu_leaks.h"

#include "romanize/matching/similarity.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	TlText input = {(const char *) data, size};
	const char *line_end = memchr(data, '\n', size);

	if (line_end == NULL || size > TL_MAX_COMPARED_NAME_BYTES || !tl_utf8_is_valid(input) ||
		memchr(data, '\0', size) != NULL)
		return -1;

	TlArena *arena = tl_arena_create(NULL, "names");

	check_names(tl_text_between(input.bytes, line_end),
				tl_text_between(line_end + 1, tl_text_end(input)), size, arena);
	tl_arena_destroy(arena);
	return 0;
}
