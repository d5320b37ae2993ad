/*
 * Where text is passed over on the word of its characters, and only the rest is given to a machine,
 * the result must be the interpreter's. Neighbours in Unicode are the characters that NFC joins and
 * reorders.
 */
#include "comparison.h"

#define TEXTS_PER_EFFORT 10000
#define MOST_CHARS 4
#define BLOCK_CHARS 0x80

/* Long enough that the words of a text do not all go to the machine together. */
#define FILLER "北京 and some more words, which no rule below has any use for: 東京"

typedef struct Source
{
	TlSourceKind kind;
	const char *text;
} Source;

/* The rules name a space, or look at an edge, so that a text must not be cut at each space. */
static const Source sources[] = {{TL_SOURCE_ID, "NFC"},
								 {TL_SOURCE_ID, "NFD; NFC"},
								 {TL_SOURCE_ID, "Any-Base"},
								 {TL_SOURCE_ID, "NFD; [:Mn:] Remove; NFC"},
								 {TL_SOURCE_ID, "[[:Grek:][:Cyrl:]] Any-Lower"},
								 {TL_SOURCE_RULES, "[:L:] ' ' { [:Grek:] > x; [:Cyrl:] } ' ' > y;"},
								 {TL_SOURCE_RULES, "^ [:Grek:] > x; [:Cyrl:] $ > y;"},
								 {TL_SOURCE_RULES, "[^[:L:]] { [:Grek:] > x; [:Cyrl:] } [$] > y;"},
								 {TL_SOURCE_RULES, "[:Grek:] > ' '; :: Null; ' ' { [:Cyrl:] > y;"},
								 {TL_SOURCE_RULES, "[:Grek:] > \\u0301; [:Cyrl:] > ; :: NFC;"}};

/* Latin, Greek, Cyrillic, Hebrew, Arabic, Indic scripts, Thai, Tibetan, signs, kana and Hangul. */
static const TlChar blocks[] = {0x20,   0xA0,   0x300,  0x380,  0x400,  0x580,  0x600,  0x900,
								0x980,  0xB00,  0xB80,  0xC80,  0xD00,  0xD80,  0xE00,  0xF00,
								0x1100, 0x1180, 0x2040, 0x3040, 0xAC00, 0xFF00, 0x1D400};

static uint64_t seed = 15;

static void
append_random_word(TlBuffer *text)
{
	size_t block = random_below(&seed, TL_LENGTH(blocks));

	for (size_t left = 1 + random_below(&seed, MOST_CHARS); left > 0; left--)
	{
		tl_buffer_append_char(text, blocks[block] + (TlChar) random_below(&seed, BLOCK_CHARS));
		if (random_below(&seed, 4) == 0)
			block = random_below(&seed, TL_LENGTH(blocks));
	}
}

static TlText
random_text(TlArena *arena)
{
	static const char *const between[] = {" ", " ", "北", FILLER};
	TlBuffer text = {.arena = arena};

	append_random_word(&text);
	while (random_below(&seed, 2) == 0)
	{
		tl_buffer_append(&text, tl_text(between[random_below(&seed, TL_LENGTH(between))]));
		append_random_word(&text);
	}
	return tl_buffer_text(&text);
}

static TlPath
run(TlTransform *transform, TlText text, bool is_fusing, TlBuffer *out)
{
	TlError error;

	tl_engine_set_fusing(shared_engine(), is_fusing);

	TlPath path = tl_transform_run(transform, text, out, &error);

	CHECK(path != TL_PATH_FAILED, "%s", error.message);
	if (path == TL_PATH_UNCHANGED)
		tl_buffer_append(out, text);
	return path;
}

/* Returns whether the whole text was found inert. */
static bool
check_text(Source source, TlText text, TlArena *arena)
{
	TlBuffer result = {.arena = arena};
	TlBuffer expected = {.arena = arena};
	TlError error;
	TlTransform *transform =
		tl_transform_open(shared_engine(), source.kind, tl_text(source.text), arena, &error);

	CHECK(transform != NULL, "%s: %s", source.text, error.message);

	TlPath path = run(transform, text, true, &result);

	run(transform, text, false, &expected);
	CHECK(tl_text_equal(tl_buffer_text(&result), tl_buffer_text(&expected)),
		  "%s makes \"%s\" of \"%s\", and not \"%s\"", source.text, result.bytes, text.bytes,
		  expected.bytes);
	return path == TL_PATH_UNCHANGED;
}

int
main(void)
{
	for (size_t i = 0; i < TL_LENGTH(sources); i++)
	{
		size_t texts = TEXTS_PER_EFFORT * test_effort();
		size_t inert = 0;

		for (size_t j = 0; j < texts; j++)
		{
			TlArena *arena = tl_arena_create(NULL, "text");

			inert += check_text(sources[i], random_text(arena), arena);
			tl_arena_destroy(arena);
		}
		CHECK(inert > texts / 8, "only %zu texts were inert to %s", inert, sources[i].text);
	}
	return 0;
}
