/*
 * Bytes that a machine knows are not checked. So whatever an engine has learned, it must refuse
 * exactly the bytes that are not UTF-8, and read none beyond them.
 */
#include <stdlib.h>

#include "comparison.h"

#define VALUES_PER_EFFORT 20000
#define MOST_PIECES 4

static const char *const ids[] = {"Any-Latin; Latin-ASCII", "Any-Base", "Remove", "Null"};

/* clang-format off */
static const char *const pieces[] = {
	"a", "plain text", " ", "1", "Ж", "ук", "é", "क", "ि", "北", "🌸", "\xCC\x81",
	"Жук", "Жук", "किताब", "किताब", "北京", "北京", "café", "café",
	"\x80", "\xBF", "\xD0", "\xE0\xA4", "\xF0\x9F\x8C", "\xC0\x80", "\xE0\x90\x96", "\xED\xA0\x80",
	"\xF4\x90\x80\x80", "\xFF\xBF\xBF\xBF", "\x83\x80\x80\x80",
};
/* clang-format on */

static uint64_t seed = 14;

static TlPath
path_of(const char *id, TlText bytes, TlArena *arena)
{
	/* The sanitizer watches both ends of this copy. */
	char *copy = memcpy(malloc(bytes.length), bytes.bytes, bytes.length);
	TlBuffer out = {.arena = arena};
	TlError error;
	TlTransform *transform =
		tl_transform_open(shared_engine(), TL_SOURCE_ID, tl_text(id), arena, &error);

	CHECK(transform != NULL, "%s: %s", id, error.message);

	TlPath path = tl_transform_run_unchecked(transform, (TlText){copy, bytes.length}, &out, &error);

	free(copy);
	return path;
}

/* Passes may hand each other a lone surrogate, and the machine of Remove serves both ids. */
static void
check_surrogate_is_not_learned(void)
{
	TlArena *arena = tl_arena_create(NULL, "surrogate");

	CHECK(path_of("Hex-Any; Remove", tl_text("\\uD800"), arena) == TL_PATH_INTERPRETED,
		  "the surrogate was not removed");
	CHECK(path_of("Remove", tl_text("\xED\xA0\x80"), arena) == TL_PATH_ILL_FORMED,
		  "a surrogate passed");
	tl_arena_destroy(arena);
}

int
main(void)
{
	check_surrogate_is_not_learned();
	for (size_t i = 0; i < VALUES_PER_EFFORT * test_effort(); i++)
	{
		TlArena *arena = tl_arena_create(NULL, "value");
		TlBuffer value = {.arena = arena};
		const char *id = ids[random_below(&seed, TL_LENGTH(ids))];

		for (size_t left = 1 + random_below(&seed, MOST_PIECES); left > 0; left--)
			tl_buffer_append(&value, tl_text(pieces[random_below(&seed, TL_LENGTH(pieces))]));

		TlText bytes = tl_buffer_text(&value);
		TlPath path = path_of(id, bytes, arena);

		CHECK(path != TL_PATH_FAILED && (path != TL_PATH_ILL_FORMED) == tl_utf8_is_valid(bytes),
			  "%s took path %d for \"%s\"", id, path, bytes.bytes);
		tl_arena_destroy(arena);
	}
	return 0;
}
