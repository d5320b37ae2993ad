/*
 * A text that is returned as it is, on the word of its characters, must be one that the interpreter
 * leaves alone too. Neighbours in Unicode are the characters that NFC joins and reorders.
 */
#include "comparison.h"

#define TEXTS_PER_EFFORT 20000
#define MOST_CHARS 4
#define BLOCK_CHARS 0x80

/* Enough inert texts after each random one that the engine never stops looking for them. */
#define REASSURANCES 2

static const char *const ids[] = {"NFC", "NFD; NFC", "Any-Base", "NFD; [:Mn:] Remove; NFC"};

/* Latin, Greek, Cyrillic, Hebrew, Arabic, Indic scripts, Thai, Tibetan, jamo, kana and Hangul. */
static const TlChar blocks[] = {0x41,  0xC0,  0x300,  0x380,  0x400,  0x580, 0x600,
								0x900, 0x980, 0xB00,  0xB80,  0xC80,  0xD00, 0xD80,
								0xE00, 0xF00, 0x1100, 0x1180, 0x3040, 0xAC00};

static uint64_t seed = 15;

static TlText
random_text(TlArena *arena)
{
	TlBuffer text = {.arena = arena};
	size_t block = random_below(&seed, TL_LENGTH(blocks));

	for (size_t left = 2 + random_below(&seed, MOST_CHARS - 1); left > 0; left--)
	{
		tl_buffer_append_char(&text, blocks[block] + (TlChar) random_below(&seed, BLOCK_CHARS));
		if (random_below(&seed, 4) == 0)
			block = random_below(&seed, TL_LENGTH(blocks));
	}
	return tl_buffer_text(&text);
}

static TlPath
run(TlTransform *transform, TlText text, bool is_fusing, TlBuffer *out)
{
	TlError error;

	out->length = 0;
	tl_engine_set_fusing(shared_engine(), is_fusing);
	return tl_transform_run(transform, text, out, &error);
}

/* Returns whether the text was found inert. */
static bool
check_text(const char *id, TlText text, TlArena *arena)
{
	TlBuffer out = {.arena = arena};
	TlError error;
	TlTransform *transform =
		tl_transform_open(shared_engine(), TL_SOURCE_ID, tl_text(id), arena, &error);

	CHECK(transform != NULL, "%s: %s", id, error.message);
	for (int i = 0; i < REASSURANCES; i++)
		run(transform, tl_text("北"), true, &out);
	if (run(transform, text, true, &out) != TL_PATH_UNCHANGED)
		return false;
	CHECK(run(transform, text, false, &out) == TL_PATH_UNCHANGED ||
			  tl_text_equal(tl_buffer_text(&out), text),
		  "%s changes \"%s\"", id, text.bytes);
	return true;
}

int
main(void)
{
	for (size_t i = 0; i < TL_LENGTH(ids); i++)
	{
		size_t texts = TEXTS_PER_EFFORT * test_effort();
		size_t inert = 0;

		for (size_t j = 0; j < texts; j++)
		{
			TlArena *arena = tl_arena_create(NULL, "text");

			inert += check_text(ids[i], random_text(arena), arena);
			tl_arena_destroy(arena);
		}
		CHECK(inert > texts / 4, "only %zu texts were inert to %s", inert, ids[i]);
	}
	return 0;
}
