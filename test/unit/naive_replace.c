#include "naive_replace.h"

#include <unicode/ucasemap.h>
#include <unicode/uchar.h>

#include "host.h"

typedef struct Reference
{
	TlArena *arena;
	TlMatchRules rules;
	UCaseMap *case_map;
	TlPair *pairs; /* with comparable keys */
	size_t count;
	size_t longest_key;
} Reference;

static TlText
comparable(const Reference *reference, TlText text)
{
	if (!reference->rules.ignore_case)
		return text;

	UErrorCode status = U_ZERO_ERROR;
	int32_t capacity = 3 * (int32_t) text.length + 1;
	char *folded = tl_alloc(reference->arena, (size_t) capacity);
	int32_t length = ucasemap_utf8FoldCase(reference->case_map, folded, capacity, text.bytes,
										   (int32_t) text.length, &status);

	CHECK(U_SUCCESS(status), "%s", u_errorName(status));
	return (TlText){folded, (size_t) length};
}

static bool
same(TlText a, TlText b)
{
	return a.bytes == NULL || b.bytes == NULL ? a.bytes == b.bytes : tl_text_equal(a, b);
}

static const TlPair *
first_pair_for(const Reference *reference, TlText key)
{
	for (size_t i = 0; i < reference->count; i++)
		if (same(reference->pairs[i].key, key))
			return &reference->pairs[i];
	return NULL;
}

static bool
is_word(TlChar c)
{
	return c == '_' || u_isalpha(c) || u_isdigit(c) || (U_GET_GC_MASK(c) & U_GC_M_MASK) != 0;
}

static bool
touches_word(TlText text, const char *start, const char *end)
{
	return (start > text.bytes && is_word(tl_utf8_previous(&start))) ||
		   (end < text.bytes + text.length && is_word(tl_utf8_next(&end)));
}

/* Tries every run of whole characters from the start. Moves *start past the longest match. */
static const TlPair *
longest_match(const Reference *reference, TlText text, const char **start)
{
	const TlPair *longest = NULL;
	const char *from = *start;

	for (const char *end = from; end < text.bytes + text.length;)
	{
		tl_utf8_next(&end);

		TlText run = comparable(reference, (TlText){from, (size_t) (end - from)});
		const TlPair *pair = first_pair_for(reference, run);

		if (run.length > reference->longest_key)
			break;
		if (pair && !(reference->rules.mode == TL_MATCH_WORD && touches_word(text, from, end)))
		{
			longest = pair;
			*start = end;
		}
	}
	return longest;
}

static bool
replace_naively(const Reference *reference, TlText text, TlText *result)
{
	TlBuffer output = {.arena = reference->arena};
	bool matched = false;

	if (reference->rules.mode == TL_MATCH_VALUE)
	{
		const TlPair *pair = first_pair_for(reference, comparable(reference, text));

		if (pair != NULL)
			*result = pair->replacement;
		return pair != NULL;
	}
	for (const char *at = text.bytes; at < text.bytes + text.length;)
	{
		const TlPair *pair = longest_match(reference, text, &at);

		if (pair != NULL)
			tl_buffer_append(&output, pair->replacement);
		else
			tl_buffer_append_char(&output, tl_utf8_next(&at));
		matched |= pair != NULL;
	}
	*result = tl_buffer_text(&output);
	return matched;
}

static void
check_text(const Reference *reference, TlMatcher *matcher, TlText text)
{
	TlText wanted = {0};
	TlText got = {0};
	bool matched = replace_naively(reference, text, &wanted);
	TlReplaceOutcome outcome = tl_matcher_replace(matcher, text, reference->arena, &got);

	CHECK(outcome == (matched ? TL_REPLACED : TL_NO_MATCH) && (!matched || same(wanted, got)),
		  "mode %d, ignore_case %d: \"%.*s\" gave \"%.*s\", not \"%.*s\"", reference->rules.mode,
		  reference->rules.ignore_case, (int) text.length, text.bytes, (int) got.length, got.bytes,
		  (int) wanted.length, wanted.bytes);
}

void
check_matcher(TlMatchRules rules, const TlPair *pairs, size_t pair_count, const TlText *texts,
			  size_t text_count)
{
	UErrorCode status = U_ZERO_ERROR;
	TlArena *arena = tl_arena_create(NULL, "check");
	Reference reference = {arena, rules, ucasemap_open("", U_FOLD_CASE_DEFAULT, &status),
						   .pairs = tl_alloc(arena, pair_count * sizeof(*pairs))};
	TlMatcher *matcher = tl_matcher_create(arena, rules, pair_count);
	bool has_conflict = false;
	TlConflict conflict;
	TlError error;

	for (size_t i = 0; i < pair_count; i++)
	{
		TlPair pair = {comparable(&reference, pairs[i].key), pairs[i].replacement};
		const TlPair *earlier = first_pair_for(&reference, pair.key);

		has_conflict |= earlier != NULL && !same(earlier->replacement, pair.replacement);
		reference.pairs[reference.count++] = pair;
		reference.longest_key = TL_MAX(reference.longest_key, pair.key.length);
		CHECK(tl_matcher_add(matcher, pairs[i].key, pairs[i].replacement, &error), "%s",
			  error.message);
	}
	CHECK(tl_matcher_finish(matcher, &conflict) != has_conflict, "conflict: %d", has_conflict);
	for (size_t i = 0; i < text_count && !has_conflict; i++)
		check_text(&reference, matcher, texts[i]);
	ucasemap_close(reference.case_map);
	tl_arena_destroy(arena);
}
