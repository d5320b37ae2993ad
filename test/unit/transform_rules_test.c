/*
 * Random rule sets against ICU, over a small alphabet so that the rules often meet. Where ICU would
 * misread the rules, it gets a longer spelling of them that it reads right.
 */
#include "comparison.h"

#define RULE_SETS 1500
#define TEXTS_PER_SET 24

#define PICK(choices) (choices)[random_below(&seed, TL_LENGTH(choices))]

static const char *const letters[] = {"a", "b", "c", "a", "b", "é", "Σ", "\u0301", "B", "1", "😀"};
static const char *const sets[] = {"[ab]",   "[^a]",        "[:L:]", "[{ab}c]",  "[{ab}{abc}{ba}]",
								   "[b$]",   ".",           "$v",    "[$v-[a]]", "[^[:L:]]",
								   "[a-c😀]", "[{😀a}{a😀}é]", "$w"};
static const char *const quantifiers[] = {"", "", "", "", "", "?", "*", "+"};
static const char *const steps[] = {"Null",
									"NFD",
									"NFC",
									"Upper",
									"Lower",
									"Title",
									"[^b] Upper",
									"[ac] Remove",
									"[^a] Lower",
									"Any-Latin",
									"[^c] Latin-Greek",
									"FCC"};
static const char *const filtered_steps[] = {
	"[ab] Upper",     "[^a] Lower",       "[c1] Remove",           "[éΣ] NFD",
	"[a\u0301] NFC",  "[Bc] Latin-Greek", "[:Greek:] Greek-Latin", "[^b] Title",
	"[ 1Σ] Any-Latin"};
static const char *const filters[] = {"[ab]", "[^b]", "[:L:]", "[^é]"};

static uint64_t seed = 1;
static TlBuffer rules;
static TlBuffer icu_rules;

/* After going back, a pass returns to a place that is counted in UTF-16. So never with pairs. */
static bool cursors_go_back;

static const char *
pick_letter(void)
{
	return letters[random_below(&seed, TL_LENGTH(letters) - cursors_go_back)];
}

static bool
one_in(size_t n)
{
	return random_below(&seed, n) == 0;
}

static void
emit_for_icu(const char *text)
{
	tl_buffer_append(&icu_rules, tl_text(text));
}

static void
emit(const char *text)
{
	tl_buffer_append(&rules, tl_text(text));
	emit_for_icu(text);
}

static void
emit_pattern(uint32_t count, int depth, uint32_t *segments)
{
	while (count-- > 0)
	{
		if (depth < 2 && one_in(6))
		{
			++*segments;
			emit("(");
			emit_pattern(1 + random_below(&seed, 2), depth + 1, segments);
			emit(")");
		}
		else if (one_in(40))
		{
			tl_buffer_append(&rules, tl_text("'ab'"));
			emit_for_icu("$ab");
		}
		else
			emit(one_in(3) ? PICK(sets) : pick_letter());
		emit(PICK(quantifiers));
		emit(" ");
		emit_for_icu("$nothing "); /* makes it forget where the last variable ended */
	}
}

static void
emit_output(uint32_t count, uint32_t segments)
{
	while (count-- > 0)
	{
		char reference[] = "&Upper($1) ";

		reference[8] = (char) ('1' + random_below(&seed, TL_MAX(1, TL_MIN(segments, 9))));
		if (segments == 0 || one_in(2))
			emit(one_in(3) ? "x" : pick_letter());
		else if (one_in(5))
			emit(reference);
		else
			emit((char[]){'$', reference[8], '\0'});
		emit(" ");
	}
}

static void
emit_rule(void)
{
	uint32_t segments = 0;
	uint32_t cursor = random_below(&seed, 20);

	emit(one_in(12) ? "^" : "");
	emit_pattern(one_in(2) ? 0 : 1 + random_below(&seed, 3), 0, &segments);
	emit("{");
	emit(one_in(15) ? "" : one_in(2) ? pick_letter() : "[abé]");
	emit_pattern(random_below(&seed, 2), 0, &segments);
	emit("}");
	emit_pattern(one_in(2) ? 0 : 1 + random_below(&seed, 2), 0, &segments);
	emit(one_in(12) ? "$ > " : " > ");

	emit(!cursors_go_back ? "" : cursor == 0 ? "|@" : cursor == 1 ? "|@@" : "");
	emit_output(random_below(&seed, 3), segments);
	if (cursor > 2 && cursor < 6)
		emit_for_icu("&Remove(x)"); /* it counts the literals before a call */
	emit(cursor == 2 ? "@|" : cursor > 2 && cursor < 6 ? "|" : "");
	if (cursor != 2)
		emit_output(random_below(&seed, 2), segments);
	emit(";\n");
}

static void
emit_step(const char *step)
{
	emit("::");
	emit(step);
	emit(";\n");
}

static void
emit_rule_set(void)
{
	rules.length = icu_rules.length = 0;
	cursors_go_back = one_in(2);
	if (one_in(2))
		emit_step(PICK(filters));
	emit("$v = [abé]; $w = b [ac];\n");
	emit_for_icu("$ab = a b; $nothing = ;\n");
	for (uint32_t blocks = 1 + random_below(&seed, 3); blocks > 0; blocks--)
	{
		for (uint32_t count = 1 + random_below(&seed, 4); count > 0; count--)
			emit_rule();
		emit_for_icu("::Null;\n"); /* every filter then applies where it is written */
		for (uint32_t count = (blocks > 1) + random_below(&seed, 2); count > 0; count--)
			emit_step(PICK(steps));

		/* This many filters in a row become a switch. */
		for (uint32_t count = one_in(8) ? 4 + random_below(&seed, 3) : 0; count > 0; count--)
			emit_step(PICK(filtered_steps));
	}
}

static Comparison
open_rule_set(TlArena *arena)
{
	Comparison comparison = comparison_open(TL_SOURCE_RULES, tl_buffer_text(&rules));
	TlText for_icu = with_substitute(arena, tl_buffer_text(&icu_rules), PAIR, PAIR_STAND_IN);

	comparison_close(&comparison);
	comparison.icu = open_in_icu(TL_SOURCE_RULES, for_icu);
	comparison.hides_pairs = true;
	tl_free((void *) for_icu.bytes);

	/* These rules are far below every limit, so ICU must refuse what the engine does. */
	CHECK(comparison.is_accepted || comparison.icu == NULL, "%s: %s", comparison.error.message,
		  rules.bytes);
	return comparison;
}

/* ICU 75 and 76 have such rules in Ethiopic-Latin/Xaleget. */
static void
check_two_way_segments(void)
{
	static const char *const sources[] = {"a $1 <> x ([^b]);", "$2 c $1 <> ([ab]+) x (c?);",
										  "a { $1 } $3 <> (b ([ac])?) x $2 (c);",
										  "a ([bc]) <> $1 x;"};
	static const char *const texts[] = {"", "a", "ab", "ac", "aa ab ac", "ccab cb", "abac abcc"};

	for (size_t i = 0; i < TL_LENGTH(sources); i++)
	{
		Comparison comparison = comparison_open(TL_SOURCE_RULES, tl_text(sources[i]));

		CHECK(comparison.is_accepted && comparison.icu != NULL, "refused: %s", sources[i]);
		for (size_t t = 0; t < TL_LENGTH(texts); t++)
			compare(&comparison, tl_text(texts[t]));
		comparison_close(&comparison);
	}
}

int
main(void)
{
	TlArena *arena = tl_arena_create(NULL, "test");
	TlBuffer text = {.arena = arena};
	size_t paths[TL_PATH_ICU + 1] = {0};

	check_two_way_segments();
	rules.arena = icu_rules.arena = arena;
	for (size_t i = 0; i < RULE_SETS * test_effort(); i++)
	{
		emit_rule_set();

		Comparison comparison = open_rule_set(arena);

		for (int t = 0; t < TEXTS_PER_SET && comparison.icu != NULL; t++)
		{
			text.length = 0;
			for (uint32_t length = random_below(&seed, 12); length > 0; length--)
				tl_buffer_append(&text, tl_text(one_in(8) ? " " : pick_letter()));
			compare(&comparison, tl_buffer_text(&text));
		}
		for (size_t path = 0; path < TL_LENGTH(paths); path++)
			paths[path] += comparison.paths[path];
		comparison_close(&comparison);
	}
	printf("%zu values fused, %zu staged, %zu refused\n", paths[TL_PATH_FUSED],
		   paths[TL_PATH_INTERPRETED], paths[TL_PATH_FAILED]);
	CHECK(paths[TL_PATH_FUSED] > RULE_SETS * TEXTS_PER_SET / 3 * test_effort(),
		  "too few were fused");
	CHECK(paths[TL_PATH_FAILED] < paths[TL_PATH_FUSED] / 2, "too many were refused");
	tl_arena_destroy(arena);
	return 0;
}
