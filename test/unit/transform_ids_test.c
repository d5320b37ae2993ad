/* Every id against ICU: on strings drawn from its own rules, and on short strings in full. */
#include "comparison.h"
#include "transform/compile/tree.h"
#include "transform/internal.h"
#include "transform/model/rule_set.h"
#include "transform/model/script.h"

#define DRAWN_STRINGS 60
#define SHORT_STRINGS 150
#define MAX_SHORT_LENGTH 5

/* Beside listed ids: fallbacks, compounds and filters. */
static const char *const other_ids[] = {"el-Latin",
										"Latin-el",
										"el_GR-Upper",
										"el_GR-Latin/UNGEGN",
										"el_Grek_CY-Latn",
										"Any-[a-m]Upper",
										"hi-Latin",
										"und-Latin",
										"und-el",
										"root-Upper",
										"sr_Cyrl_RS-Latn",
										"grek-LATIN/ungegn",
										"Any-ASCII",
										"Any-BreakInternal",
										"[a-m] Latin-Cyrillic",
										"[a-m]; Latin-Cyrillic",
										"[a] Null; Upper",
										"Null [a]; Upper",
										"Null; [a-k] Title; (Lower)",
										"[:^Ll:] Any-Latin",
										"[[:Common:][:Han:]] Any-Latin; Title",
										"[^a-z]; Any-Latin; NFD; Any-Greek",
										"NFD; [:Mn:] Remove; NFC; Lower",
										"Any-Latin; Any-Cyrillic; Any-Hex; Hex-Any",
										"Any-Name; [^a-c] Upper; Name-Any"};

static const char *const noise[] = {" ",      " ",      "-", ".",      "'",  "1", "a",  "E",  "é",
									"\u0301", "\u0323", "ß", "Σ",      "ǅ",  "ж", "中", "ー", "。",
									"ก",      "😀",      "𐐀", "\u200D", "가", "ͅ",  "İ",  "ﬁ"};

typedef struct Sampler
{
	TlJob job;
	uint64_t seed;
	TL_ARRAY(const TlRule *) rules;
	TL_ARRAY(const TlSet *) filters;
	TlSetBuilder sensitive;
	TlBuffer text;
} Sampler;

static void
gather(Sampler *sampler, TlPass *pass)
{
	CHECK(pass != NULL, "%s: %s", sampler->job.error->message, sampler->job.error->detail);
	if (pass->kind == TL_PASS_FILTER)
	{
		TL_PUSH(sampler->job.arena, sampler->filters, pass->filter.set);
		gather(sampler, tl_filter_body(&sampler->job, pass));
	}
	for (size_t i = 0; pass->kind == TL_PASS_SEQUENCE && i < pass->sequence.count; i++)
		gather(sampler, pass->sequence.children[i]);
	for (size_t i = 0; pass->kind == TL_PASS_RULES && i < pass->rules->count; i++)
		TL_PUSH(sampler->job.arena, sampler->rules, &pass->rules->rules[i]);
	for (size_t i = 0; pass->kind == TL_PASS_DISPATCH && i < tl_script_count(); i++)
		gather(sampler, tl_dispatch_child(&sampler->job, pass, (UScriptCode) i));
}

static void
append_char(Sampler *sampler, TlChar c)
{
	tl_buffer_append_char(&sampler->text, c == 0 || U_IS_SURROGATE(c) ? ' ' : c);
}

static void
draw_member(Sampler *sampler, const TlSet *set)
{
	uint32_t choice = random_below(&sampler->seed, set->range_count + set->string_count + 1);

	if (choice < set->range_count)
	{
		TlRange range = set->ranges[choice];
		size_t size = (size_t) range.last - range.first + 1;

		append_char(sampler, range.first + (TlChar) random_below(&sampler->seed, size));
	}
	else if (choice < set->range_count + set->string_count)
		tl_buffer_append(&sampler->text, set->strings[choice - set->range_count]);
}

static void
draw_match(Sampler *sampler, TlPattern pattern)
{
	for (const TlElement *element = pattern.elements; pattern.count-- > 0; element++)
	{
		uint32_t least = element->optional ? 0 : 1;
		uint32_t most = element->repeats ? 3 : 1;

		for (uint32_t times = least + random_below(&sampler->seed, most - least + 1); times > 0;
			 times--)
			if (element->kind == TL_ELEMENT_CHAR)
				append_char(sampler, element->c);
			else if (element->kind == TL_ELEMENT_SET)
				draw_member(sampler, element->set);
			else
				draw_match(sampler, element->group->pattern);
	}
}

static TlPattern
whole_input(const TlRule *rule)
{
	return (TlPattern){rule->elements, rule->ante_count + rule->key_count + rule->post_count};
}

static TlText
draw_string(Sampler *sampler)
{
	sampler->text.length = 0;
	for (uint32_t parts = 1 + random_below(&sampler->seed, 8); parts > 0; parts--)
	{
		uint32_t kind = random_below(&sampler->seed, 10);
		uint32_t choice = random_below(&sampler->seed, UINT32_MAX);

		if (kind < 6 && sampler->rules.count > 0)
			draw_match(sampler, whole_input(sampler->rules.items[choice % sampler->rules.count]));
		else if (kind < 8 && sampler->filters.count > 0)
			draw_member(sampler, sampler->filters.items[choice % sampler->filters.count]);
		else
			tl_buffer_append(&sampler->text, tl_text(noise[choice % TL_LENGTH(noise)]));
	}
	return tl_buffer_text(&sampler->text);
}

/* The characters of one match of every rule that looks at more than one, and a space. */
static TlChar *
sensitive_chars(Sampler *sampler, size_t *count)
{
	TL_ARRAY(TlChar) chars = {0};

	sampler->text.length = 0;
	tl_buffer_append_char(&sampler->text, ' ');
	for (size_t i = 0; i < sampler->rules.count; i++)
		if (whole_input(sampler->rules.items[i]).count > 1)
			draw_match(sampler, whole_input(sampler->rules.items[i]));
	for (const char *at = sampler->text.bytes; at < sampler->text.bytes + sampler->text.length;)
	{
		TlChar c = tl_utf8_next(&at);

		tl_set_add_range(&sampler->sensitive, c, c);
	}

	TlSet set = tl_set_view(&sampler->sensitive);

	for (size_t i = 0; i < set.range_count; i++)
		for (TlChar c = set.ranges[i].first; c <= set.ranges[i].last; c++)
			TL_PUSH(sampler->job.arena, chars, c);
	*count = chars.count;
	return chars.items;
}

/* Each length in full, as long as the budget allows; then a sample of the next. */
static void
compare_short_strings(Comparison *comparison, Sampler *sampler, size_t budget)
{
	size_t count;
	const TlChar *chars = sensitive_chars(sampler, &count);
	size_t strings = 1;

	for (int length = 1; length <= MAX_SHORT_LENGTH && strings <= budget; length++)
	{
		strings *= count;
		for (size_t i = 0; i < TL_MIN(strings, budget); i++)
		{
			size_t digits = strings <= budget ? i : random_below(&sampler->seed, strings);

			sampler->text.length = 0;
			for (int place = 0; place < length; place++, digits /= count)
				tl_buffer_append_char(&sampler->text, chars[digits % count]);
			compare(comparison, tl_buffer_text(&sampler->text));
		}
	}
}

/* Returns whether the id ran without ICU's transliterators. */
static bool
compare_id(const char *id, uint64_t seed)
{
	Comparison comparison = comparison_open(TL_SOURCE_ID, tl_text(id));
	TlArena *arena = tl_arena_create(NULL, "sampler");
	TlError error;
	Sampler sampler = {
		.job = {.registry = shared_engine()->registry, .arena = arena, .error = &error},
		.seed = seed,
		.sensitive.arena = arena,
		.text.arena = arena};

	CHECK(comparison.is_accepted && comparison.icu != NULL, "cannot open %s", id);

	TlPass *root = comparison_transform(&comparison)->compiled;
	bool is_compiled =
		root != NULL && root->kind != TL_PASS_ESCAPE && root->kind != TL_PASS_UNESCAPE;

	CHECK(root != NULL, "the rules of %s were not read", id);
	gather(&sampler, root);
	for (size_t i = 0; i < DRAWN_STRINGS * test_effort(); i++)
		compare(&comparison, draw_string(&sampler));
	if (root->kind != TL_PASS_DISPATCH)
		compare_short_strings(&comparison, &sampler, SHORT_STRINGS * test_effort());
	CHECK(comparison.paths[TL_PATH_ICU] == 0, "ICU ran %s", id);
	CHECK(comparison.paths[TL_PATH_FAILED] == 0, "%s refused valid text", id);
	comparison_close(&comparison);
	tl_arena_destroy(arena);
	return is_compiled;
}

int
main(int argc, char **argv)
{
	size_t position = 0;
	size_t count = 0;
	size_t compiled = 0;

	for (int i = 1; i < argc; i++)
		compare_id(argv[i], 0);
	if (argc > 1)
		return 0;

	for (const char *id; (id = tl_engine_next_id(shared_engine(), &position)) != NULL;)
		if (strcmp(id, "Any-Base") != 0)
			compiled += compare_id(id, count++);
	for (size_t i = 0; i < TL_LENGTH(other_ids); i++)
		compare_id(other_ids[i], i);
	printf("%zu of %zu ids run compiled\n", compiled, count);
	CHECK(compiled * 100 >= count * 95, "too few ids run compiled");
	return 0;
}
