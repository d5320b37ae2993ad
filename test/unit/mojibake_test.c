/* The mending of mojibake, on random phrases that are garbled in random ways. */
#include "base/buffer.h"
#include "clean/misreading.h"
#include "host.h"
#include "mojibake_check.h"

#define TRIALS 2000
#define MOST_WORDS 6
#define MOST_TIMES 3

/* Each of these shows by itself that it is garbled, in any usual page. */
static const char *const words[] = {"Crème",  "München", "coração", "Łódź",     "Dvořák", "Nguyễn",
									"Москва", "Αθήνα",   "ירושלים", "القاهرة",  "दिल्ली",  "เชียงใหม่",
									"東京都", "서울시",  "it’s",    "“quoted”", "😀👍"};

/* These are easily taken for garbled, or make their neighbors so. */
static const char *const traps[] = {"Ã",        "Â",        "â€",  "â€œ", " ",  "\u00A0",
									"”",        "É…",       "Рі",  "├┤",  "√π", "\uFFFD",
									"\xC2\x9D", "í\u00A0½", "í¸€", "la",  "?"};

static TlText
garble(TlText text, unsigned page, uint64_t *seed, TlArena *arena)
{
	for (unsigned times = 1 + random_below(seed, MOST_TIMES); times > 0; times--)
		text = misread(text, page, arena);
	return text;
}

static void
check_phrase(uint64_t *seed, TlArena *arena)
{
	TlBuffer buffer = {.arena = arena};

	for (unsigned count = 2 + random_below(seed, MOST_WORDS); count > 0; count--)
	{
		tl_buffer_append(&buffer, tl_text(words[random_below(seed, TL_LENGTH(words))]));
		tl_buffer_append(&buffer, tl_text(", "));
	}

	TlText phrase = tl_buffer_text(&buffer);
	unsigned page = random_below(seed, USUAL_MISREADING_COUNT);
	TlText garbled = garble(phrase, page, seed, arena);
	TlText mended = check_mojibake(garbled, arena);

	CHECK(tl_text_equal(check_mojibake(phrase, arena), phrase), "\"%.*s\" is changed",
		  (int) phrase.length, phrase.bytes);

	/* Through Windows-1250 a phrase may read as well through ISO-8859-2, and then it stays. */
	if (page == TL_PAGE_1250 && tl_text_equal(mended, misread(phrase, page, arena)))
		return;
	CHECK(tl_text_equal(mended, phrase), "\"%.*s\" comes back as \"%.*s\"", (int) phrase.length,
		  phrase.bytes, (int) mended.length, mended.bytes);
}

/* Nobody can say what such a text should become, but the properties hold. */
static void
check_jumble(uint64_t *seed, TlArena *arena)
{
	TlBuffer jumble = {.arena = arena};

	for (unsigned count = 1 + random_below(seed, MOST_WORDS); count > 0; count--)
	{
		TlText piece =
			tl_text(random_below(seed, 3) > 0 ? traps[random_below(seed, TL_LENGTH(traps))]
											  : words[random_below(seed, TL_LENGTH(words))]);

		tl_buffer_append(&jumble,
						 random_below(seed, 3) > 0
							 ? piece
							 : garble(piece, random_below(seed, MISREADING_COUNT), seed, arena));
	}
	check_mojibake(tl_buffer_text(&jumble), arena);
	check_named_page(tl_buffer_text(&jumble), random_below(seed, MISREADING_COUNT), arena);
}

int
main(void)
{
	uint64_t seed = 1;

	for (int trial = 0; trial < TRIALS; trial++)
	{
		TlArena *arena = tl_arena_create(NULL, "trial");

		check_phrase(&seed, arena);
		check_jumble(&seed, arena);
		tl_arena_destroy(arena);
	}
	return 0;
}
