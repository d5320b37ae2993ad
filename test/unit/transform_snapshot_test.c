/*
 * An engine that starts from the build's snapshot must give what one gives that compiles and learns
 * everything itself, and what the interpreter gives. Random text runs off the saved rows all the
 * time, so this also tests learning on from saved states.
 */
#include <unicode/uversion.h>

#include "comparison.h"
#include "pg/translit/snapshot.h"
#include "rules/rule_files.h"
#include "transform/internal.h"

#define TEXTS_PER_EFFORT 4000
#define TEXTS_PER_RULE_FILE 40
#define MOST_CHARS 10

typedef struct Source
{
	TlSourceKind kind;
	const char *text;
} Source;

/* Those that the snapshot has, and some that only have steps in it. */
static const Source sources[] = {{TL_SOURCE_ID, "Any-Latin; Latin-ASCII"},
								 {TL_SOURCE_ID, "any-latin;"},
								 {TL_SOURCE_ID, "Any-Latin; Latin-ASCII; Lower"},
								 {TL_SOURCE_ID, "[^a-z] Any-Latin; Any-Base"},
								 {TL_SOURCE_RULES, ":: Greek-Latin; a > b; :: NFD;"},
								 {TL_SOURCE_RULE_FILE, "base"},
								 {TL_SOURCE_RULE_FILE, "romanize"},
								 {TL_SOURCE_RULE_FILE, "romanize_uk"},
								 {TL_SOURCE_RULE_FILE, "kanji"}};

static const TlRange alphabets[] = {
	{'a', 'z'},       {0xC0, 0x17F},    {0x300, 0x30C},   {0x386, 0x3CE},   {0x410, 0x457},
	{0x531, 0x586},   {0x5D0, 0x5EA},   {0x621, 0x652},   {0x901, 0x94D},   {0x981, 0x9CD},
	{0xA81, 0xACD},   {0xB01, 0xB4D},   {0xB85, 0xBCD},   {0xD05, 0xD4D},   {0xE01, 0xE4C},
	{0x1000, 0x103E}, {0x10D0, 0x10F0}, {0x1200, 0x135A}, {0x1780, 0x17D2}, {0x3041, 0x3096},
	{0x30A1, 0x30FE}, {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3}, {0xFF01, 0xFF9F}};

static const char punctuation[] = "  ,.-()/'01";

static uint64_t seed = 24;
static bool is_icu_newer;

/* Stands in for ICU's own function, to show the engine an upgrade. */
void
u_getVersion(UVersionInfo version)
{
	u_versionFromString(version, U_ICU_VERSION);
	version[1] += is_icu_newer;
}

static TlText
random_text(TlArena *arena)
{
	TlBuffer text = {.arena = arena};
	TlRange alphabet = alphabets[random_below(&seed, TL_LENGTH(alphabets))];

	for (size_t left = 1 + random_below(&seed, MOST_CHARS); left > 0; left--)
	{
		size_t letters = (size_t) (alphabet.last - alphabet.first) + 1;

		tl_buffer_append_char(&text, random_below(&seed, 5) == 0
										 ? punctuation[random_below(&seed, strlen(punctuation))]
										 : alphabet.first + (TlChar) random_below(&seed, letters));
		if (random_below(&seed, 16) == 0)
			alphabet = alphabets[random_below(&seed, TL_LENGTH(alphabets))];
	}
	return tl_buffer_text(&text);
}

/* After a failure, the result is the error's message. */
static TlText
result_of(TlEngine *engine, Source source, TlText text, TlArena *arena)
{
	TlBuffer out = {.arena = arena};
	TlError error;
	TlTransform *transform =
		tl_transform_open(engine, source.kind, tl_text(source.text), arena, &error);
	TlPath path =
		transform != NULL ? tl_transform_run(transform, text, &out, &error) : TL_PATH_FAILED;

	if (path == TL_PATH_UNCHANGED || path == TL_PATH_FAILED)
		tl_buffer_assign(&out, path == TL_PATH_FAILED ? tl_text(error.message) : text);
	return tl_buffer_text(&out);
}

static void
compare_with_learning(TlEngine *resumed, Source source, size_t count)
{
	for (size_t i = 0; i < count; i++)
	{
		TlArena *arena = tl_arena_create(NULL, "text");
		TlText text = random_text(arena);
		TlText result = result_of(resumed, source, text, arena);

		tl_engine_set_fusing(shared_engine(), i % 2 == 0);

		TlText expected = result_of(shared_engine(), source, text, arena);

		CHECK(tl_text_equal(result, expected), "%s makes \"%s\" of \"%s\", and not \"%s\"",
			  source.text, result.bytes, text.bytes, expected.bytes);
		tl_arena_destroy(arena);
	}
}

static void
check_results(TlArena *arena)
{
	TlEngine *engine = tl_engine_resume(arena, arena, tl_built_snapshot());

	for (size_t i = 0; i < TL_LENGTH(sources); i++)
		compare_with_learning(engine, sources[i], TEXTS_PER_EFFORT * test_effort());
	for (const TlRuleFile *file = tl_rule_files; file->name != NULL; file++)
		compare_with_learning(engine, (Source){TL_SOURCE_RULE_FILE, file->name},
							  TEXTS_PER_RULE_FILE * test_effort());

	/* An emptied cache starts from the snapshot again. */
	for (size_t i = 0; i < TL_LENGTH(sources); i++)
	{
		engine->machines.is_due = true;
		compare_with_learning(engine, sources[i], TEXTS_PER_EFFORT / 10);
	}
}

static void
check_errors_in_ids(TlArena *arena)
{
	static const char *const ids[] = {"Any-Latin;;", "Any-Latin; ;", "Any-La tin",
									  "base",        "Rules-base",   "Any-Latin Latin-ASCII"};
	TlEngine *engine = tl_engine_resume(arena, arena, tl_built_snapshot());

	for (size_t i = 0; i < TL_LENGTH(ids); i++)
		compare_with_learning(engine, (Source){TL_SOURCE_ID, ids[i]}, 1);
}

/* The memory that a new engine takes to spell two names. Compiling Han-Latin takes megabytes. */
static size_t
bytes_for_first_values(TlText snapshot)
{
	TlArena *arena = tl_arena_create(NULL, "first values");
	TlEngine *engine = tl_engine_resume(arena, arena, snapshot);
	TlText moscow = result_of(engine, sources[0], tl_text("Москва"), arena);
	TlText beijing = result_of(engine, sources[0], tl_text("北京"), arena);
	size_t bytes = tl_arena_bytes(arena);

	CHECK(tl_text_equal(moscow, tl_text("Moskva")) && tl_text_equal(beijing, tl_text("bei jing")),
		  "wrong spellings: %s, %s", moscow.bytes, beijing.bytes);
	tl_arena_destroy(arena);
	return bytes;
}

static void
check_other_icu(TlArena *arena)
{
	TlText snapshot = tl_built_snapshot();
	size_t without = bytes_for_first_values(tl_text(""));

	CHECK(bytes_for_first_values(snapshot) < without / 4, "the snapshot is not used");

	/* All but the index at the end is spoiled, so reading any of it would show. */
	char *spoiled = tl_copy(arena, snapshot.bytes, snapshot.length);

	memset(spoiled, 0xFF, snapshot.length / 10 * 9);
	is_icu_newer = true;
	CHECK(bytes_for_first_values((TlText){spoiled, snapshot.length}) >= without,
		  "the snapshot is used under another ICU");
	is_icu_newer = false;
}

int
main(void)
{
	TlArena *arena = tl_arena_create(NULL, "test");

	CHECK(tl_built_snapshot().length > 0, "the build made no snapshot");
	check_other_icu(arena);
	check_errors_in_ids(arena);
	check_results(arena);
	tl_arena_destroy(arena);
	return 0;
}
