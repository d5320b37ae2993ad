/*
 * A cancel or a lack of memory may end a value at any poll or allocation, and the cache of machines
 * may fill up at any moment. Neither may change a later result. So an engine that suffers both at
 * random is held to one that never fuses and is never disturbed.
 */
#include <setjmp.h>

#include "comparison.h"
#include "pg/translit/snapshot.h"
#include "transform/internal.h"

#define ENGINES_PER_EFFORT 4
#define VALUES_PER_ENGINE 1500
#define MOST_WORDS 6

/* A value is tried until it gets through, and each try may go up to twice as far as the last. */
#define FIRST_CHANCES 4
#define VALUES_PER_OVERFLOW 200

typedef struct Source
{
	TlSourceKind kind;
	const char *text;
} Source;

static const Source sources[] = {
	{TL_SOURCE_ID, "Any-Latin"},
	{TL_SOURCE_ID, "Any-Latin; Latin-ASCII; Lower"},
	{TL_SOURCE_ID, "[^a-m] Greek-Latin/UNGEGN; Any-Title; [:M:] Hex"},
	{TL_SOURCE_RULE_FILE, "base"},
	{TL_SOURCE_RULE_FILE, "romanize"},
	{TL_SOURCE_RULE_FILE, "romanize_uk"},
	{TL_SOURCE_RULES, "^ ([:L:]) > &Upper($1); [:L:]+ ' ' { ([:Lu:]) > &Any-Latin($1); :: NFD;"},
};

/* clang-format off */
static const char *const words[] = {
	"Щука", "ЖУК", "Згорани", "Ευάγγελος", "ΜΠΟΥΚΑΣ", "ὁδός", "กรุงเทพมหานคร", "ถนนสุขุมวิท", "ๆ",
	"किताब", "김민준", "きっぷ", "タワー", "北京", "مُحَمَّد", "שלום", "Straße", "Việt", "ǅ", "plain",
	" ", " ", " ", "-", "'", "12", "½", "\xCC\x81", "\xCC\xA3", "🌸",
};
/* clang-format on */

static uint64_t seed = 16;
static TlEngine *disturbed;
static jmp_buf escape;
static size_t chances_left;
static bool overflows;

static void
disturb(void)
{
	if (--chances_left > 0)
		return;
	if (!overflows)
		longjmp(escape, 1);
	disturbed->machines.is_due = true;
}

static TlText
transformed(TlEngine *engine, const Source *source, TlText text, TlArena *arena)
{
	TlBuffer out = {.arena = arena};
	TlError error;
	TlTransform *transform =
		tl_transform_open(engine, source->kind, tl_text(source->text), arena, &error);
	TlPath path =
		transform != NULL ? tl_transform_run(transform, text, &out, &error) : TL_PATH_FAILED;

	CHECK(path != TL_PATH_FAILED, "%s: %s", source->text, error.message);
	return path == TL_PATH_UNCHANGED ? text : tl_buffer_text(&out);
}

/* Returns false if it was interrupted. */
static bool
try_value(const Source *source, TlText text, TlText expected, size_t most_chances)
{
	TlArena *arena = tl_arena_create(NULL, "attempt");

	chances_left = 1 + random_below(&seed, most_chances);
	overflows = random_below(&seed, VALUES_PER_OVERFLOW) == 0;
	if (setjmp(escape) != 0)
	{
		interruption = NULL;
		tl_arena_destroy(arena);
		return false;
	}
	interruption = disturb;

	TlText result = transformed(disturbed, source, text, arena);

	interruption = NULL;
	CHECK(tl_text_equal(result, expected), "%s of \"%s\" is \"%s\", not \"%s\"", source->text,
		  text.bytes, result.bytes, expected.bytes);
	tl_arena_destroy(arena);
	return true;
}

static TlText
random_text(TlArena *arena)
{
	TlBuffer text = {.arena = arena};

	for (size_t left = 1 + random_below(&seed, MOST_WORDS); left > 0; left--)
	{
		TlText word = tl_text(words[random_below(&seed, TL_LENGTH(words))]);

		tl_buffer_append(&text, tl_utf8_clip(word, 1 + random_below(&seed, 2 * word.length)));
	}
	return tl_buffer_text(&text);
}

int
main(void)
{
	size_t interruptions = 0;

	tl_engine_set_fusing(shared_engine(), false);
	for (size_t i = 0; i < ENGINES_PER_EFFORT * test_effort(); i++)
	{
		TlArena *arena = tl_arena_create(NULL, "disturbed engine");

		disturbed = tl_engine_resume(arena, arena, i % 2 == 0 ? tl_text("") : tl_built_snapshot());
		for (size_t j = 0; j < VALUES_PER_ENGINE; j++)
		{
			const Source *source = &sources[random_below(&seed, TL_LENGTH(sources))];
			TlText text = random_text(arena);
			TlText expected = transformed(shared_engine(), source, text, arena);

			for (size_t most = FIRST_CHANCES; !try_value(source, text, expected, most); most *= 2)
				interruptions++;
		}
		tl_arena_destroy(arena);
	}
	CHECK(interruptions > VALUES_PER_ENGINE, "only %zu interruptions", interruptions);
	return 0;
}
