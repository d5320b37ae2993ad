/* The matcher against a naive one, on seeded random keys and texts. */
#include "host.h"
#include "naive_replace.h"
#include "replace/characters.h"

#define MOST_PAIRS 12
#define TEXTS 6
#define FILLERS 24

/* Few characters, so that keys overlap. Many have foldings that are longer, shorter or several. */
static const char *const alphabets[] = {
	"a",           "ab",     "a ",     "aAb .",       "sSßẞſ",  "sSß -",        "kKK_1 ",
	"iIİı\u0307 ", "fiﬁﬃF ", "σςΣΐι ", "ȺⱥaA\u0301-", "𐐀𐐨😀a²٣", "ŉʼnNǰj\u030C",
};

static uint64_t seed = 1;

static TlText
random_text(TlArena *arena, const char *alphabet, size_t characters)
{
	TlBuffer text = {.arena = arena};
	TlChar choices[16];
	size_t count = 0;

	while (*alphabet != '\0')
		choices[count++] = tl_utf8_next(&alphabet);
	while (characters-- > 0)
		tl_buffer_append_char(&text, choices[random_below(&seed, count)]);
	return tl_buffer_text(&text);
}

/* A key of many different bytes. A few of them use up the rows that any state may have. */
static TlText
filler(TlArena *arena)
{
	TlBuffer text = {.arena = arena};

	for (int i = 0; i < 32; i++)
		tl_buffer_append_char(&text, 0x4E00 + (TlChar) random_below(&seed, 0x5000));
	return tl_buffer_text(&text);
}

static void
check_random_case(size_t longest_key, size_t longest_text, size_t fillers)
{
	static const char *const replacements[] = {"", "a", "ß", "<1>", "<2>", "<3>", "<4>", "<5>"};
	TlArena *arena = tl_arena_create(NULL, "case");
	const char *alphabet = alphabets[random_below(&seed, TL_LENGTH(alphabets))];
	TlMatchRules rules = {random_below(&seed, 3), random_below(&seed, 2)};
	size_t shortest_key = rules.mode == TL_MATCH_VALUE ? 0 : 1;
	size_t pair_count = random_below(&seed, MOST_PAIRS + 1);
	bool may_conflict = random_below(&seed, 4) == 0;
	TlPair pairs[MOST_PAIRS + FILLERS];
	TlText texts[FILLERS + TEXTS];

	for (size_t i = 0; i < pair_count; i++)
	{
		TlFolded folded = {.buffer.arena = arena};
		TlText key = random_text(arena, alphabet, shortest_key + random_below(&seed, longest_key));
		size_t choice = may_conflict ? i : tl_fold(&folded, key).length;

		pairs[i] = (TlPair){key, tl_text(replacements[choice % TL_LENGTH(replacements)])};
		if (rules.mode == TL_MATCH_VALUE && choice == 2)
			pairs[i].replacement = (TlText){0};
	}
	for (size_t i = 0; i < fillers; i++)
	{
		texts[i] = filler(arena);
		pairs[pair_count + i] = (TlPair){texts[i], tl_text("")};
	}
	for (size_t i = fillers; i < fillers + TEXTS; i++)
		texts[i] = random_text(arena, alphabet, random_below(&seed, longest_text + 1));
	if (pair_count > 0)
		texts[fillers] = pairs[random_below(&seed, pair_count)].key;
	check_matcher(rules, pairs, pair_count + fillers, texts, fillers + TEXTS);
	tl_arena_destroy(arena);
}

/* So many long keys that most states get no row. Each key is found, and nothing else. */
static void
check_many_keys(void)
{
	TlArena *arena = tl_arena_create(NULL, "many keys");
	TlMatcher *matcher = tl_matcher_create(arena, (TlMatchRules){TL_MATCH_SUBSTRING, false}, 1);
	TlBuffer text = {.arena = arena};
	TlBuffer wanted = {.arena = arena};
	TlConflict conflict;
	TlError error;
	TlText got;

	for (TlChar i = 0; i < 20000; i++)
	{
		TlText key = random_text(arena, "abcdefghijklmnop", 20);
		size_t start = wanted.length;

		tl_buffer_append_char(&wanted, 0x4E00 + i);
		CHECK(tl_matcher_add(matcher, key, (TlText){wanted.bytes + start, 3}, &error), "add");
		tl_buffer_append(&text, key);
		key.length--;
		tl_buffer_append(&text, key);
		tl_buffer_append(&wanted, key);
		tl_buffer_append_char(&text, '!');
		tl_buffer_append_char(&wanted, '!');
	}
	CHECK(tl_matcher_finish(matcher, &conflict), "conflict");
	CHECK(tl_matcher_replace(matcher, tl_buffer_text(&text), arena, &got) == TL_REPLACED &&
			  tl_text_equal(got, tl_buffer_text(&wanted)),
		  "many keys");
	tl_arena_destroy(arena);
}

/* What the matcher assumes of every folding, under the ICU that it is linked with. */
static void
check_foldings(void)
{
	TlFolded folded = {.buffer.arena = tl_arena_create(NULL, "foldings")};

	for (TlChar c = 1; c < TL_CODE_POINTS; c = c == 0xD7FF ? 0xE000 : c + 1)
	{
		char bytes[TL_UTF8_MAX_BYTES];
		TlText given = {bytes, (size_t) (tl_utf8_put(bytes, c) - bytes)};
		TlText result = tl_fold(&folded, given);
		int parts = 0;

		CHECK(result.length <= 3 * given.length && given.length <= 3 * result.length, "U+%04X", c);
		for (const char *at = result.bytes; at < result.bytes + result.length; parts++)
			CHECK(tl_is_word_character(tl_utf8_next(&at)) == tl_is_word_character(c), "U+%04X", c);
		CHECK(parts == 1 || tl_is_word_character(c), "U+%04X", c);
	}
	tl_arena_destroy(folded.buffer.arena);
}

int
main(void)
{
	for (int i = 0; i < 20000; i++)
		check_random_case(5, i % 2 == 0 ? 4 : 30, 0);
	for (int i = 0; i < 1000; i++)
		check_random_case(30, 60, 0);
	for (int i = 0; i < 150; i++)
		check_random_case(10, 200, FILLERS);
	for (int i = 0; i < 40; i++)
		check_random_case(6, 10000, 0);
	check_many_keys();
	check_foldings();
	return 0;
}
