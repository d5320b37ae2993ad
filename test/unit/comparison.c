#include "comparison.h"

#include <strings.h>

#include "base/utf16.h"
#include "transform/model/job.h"
#include "runaway.h"
#include "transform/limits.h"

#define MAX_ICU_TRIES 16
#define MAX_FUZZED_BYTES 400
#define LONG_OUTPUT_BYTES 16

static TlArena *engine_arena;

TlEngine *
shared_engine(void)
{
	static TlEngine *engine;

	if (engine == NULL)
	{
		engine_arena = tl_arena_create(NULL, "engine");
		engine = tl_engine_create(engine_arena, engine_arena);
	}
	return engine;
}

size_t
test_effort(void)
{
	const char *effort = getenv("TEST_EFFORT");

	return effort != NULL ? strtoul(effort, NULL, 10) : 1;
}

TlTransform *
comparison_transform(const Comparison *comparison)
{
	TlEngine *engine = shared_engine();
	TlError error;

	return tl_transform_open(engine, comparison->kind, comparison->source, engine_arena, &error);
}

UTransliterator *
open_in_icu(TlSourceKind kind, TlText source)
{
	UChar *units = malloc((source.length + 1) * sizeof(UChar));
	int32_t count = tl_to_utf16(source, units);
	UErrorCode status = U_ZERO_ERROR;
	UTransliterator *icu =
		kind == TL_SOURCE_RULES
			? utrans_openU(u"Test", -1, UTRANS_FORWARD, units, count, NULL, &status)
			: utrans_openU(units, count, UTRANS_FORWARD, NULL, 0, NULL, &status);

	free(units);
	return icu;
}

Comparison
comparison_open(TlSourceKind kind, TlText source)
{
	TlEngine *engine = shared_engine();
	Comparison comparison = {.kind = kind, .source = source};

	comparison.is_accepted =
		tl_transform_open(engine, kind, source, engine_arena, &comparison.error) != NULL;

	/* Rules that the engine refuses may be past its limits, and ICU has none. */
	if (kind != TL_SOURCE_RULES || comparison.is_accepted)
		comparison.icu = open_in_icu(kind, source);
	return comparison;
}

void
comparison_close(Comparison *comparison)
{
	utrans_close(comparison->icu);
}

TlText
with_substitute(TlArena *arena, TlText text, TlChar from, TlChar to)
{
	TlBuffer result = {.arena = arena};

	for (const char *at = text.bytes; at < tl_text_end(text);)
	{
		TlChar c = tl_utf8_next(&at);

		tl_buffer_append_char(&result, c == from ? to : c);
	}
	return tl_buffer_text(&result);
}

static TlText
ask_icu(const Comparison *comparison, TlText text, TlArena *arena)
{
	TlBuffer result = {.arena = arena};
	UErrorCode status = U_BUFFER_OVERFLOW_ERROR;

	if (comparison->hides_pairs)
		text = with_substitute(arena, text, PAIR, PAIR_STAND_IN);
	for (size_t capacity = text.length * 8 + 64; status == U_BUFFER_OVERFLOW_ERROR; capacity *= 8)
	{
		UChar *units = tl_alloc(arena, capacity * sizeof(UChar));
		int32_t count = tl_to_utf16(text, units);
		int32_t limit = count;

		status = U_ZERO_ERROR;
		utrans_transUChars(comparison->icu, units, &count, (int32_t) capacity, 0, &limit, &status);
		if (U_SUCCESS(status))
			tl_buffer_append_utf16(&result, units, count);
	}
	CHECK(U_SUCCESS(status), "ICU: %s", u_errorName(status));
	if (comparison->hides_pairs)
		return with_substitute(arena, tl_buffer_text(&result), PAIR_STAND_IN, PAIR);
	return tl_buffer_text(&result);
}

/* After a failure, the result is the error's message. */
static TlPath
ask_engine(const Comparison *comparison, TlText text, TlBuffer *result, TlError *error)
{
	TlPath path = tl_transform_run(comparison_transform(comparison), text, result, error);

	if (path == TL_PATH_UNCHANGED)
		tl_buffer_assign(result, text);
	else if (path == TL_PATH_FAILED)
		tl_buffer_assign(result, tl_text(error->message));
	return path;
}

static void
print_escaped(const char *label, TlText text)
{
	(void) fprintf(stderr, "%-8s %.*s   ", label, (int) text.length, text.bytes);
	for (const char *at = text.bytes; at < tl_text_end(tl_utf8_clip(text, 120));)
		(void) fprintf(stderr, " %X", (unsigned) tl_utf8_next(&at));
	(void) fputc('\n', stderr);
}

/*
 * The first time that ICU applies a rule with a cursor in plain output, it misplaces the cursor.
 * Its settled answer is the reference, so it gets a few tries. Where it has split a character, it
 * has no answer; transform_rules_test.c checks ours.
 */
static bool
icu_agrees(const Comparison *comparison, TlText text, TlText result, bool failed, TlArena *arena)
{
	TlText expected = result;

	for (int attempt = 0; attempt < MAX_ICU_TRIES; attempt++)
	{
		expected = ask_icu(comparison, text, arena);
		if (!tl_is_storable(expected) || (!failed && tl_text_equal(expected, result)))
			return true;
	}
	print_escaped("ICU", expected);
	return false;
}

/*
 * ICU silently stops a pass after 16 steps for each unit, and the engine goes on. That takes rules
 * that read their own output again, and much of it.
 */
static bool
icu_may_give_up(const Comparison *comparison, TlText text, TlText result)
{
	TlText rules = comparison->source;
	size_t after_cursor = 0;

	if (comparison->kind != TL_SOURCE_RULES || memchr(rules.bytes, '|', rules.length) == NULL)
		return false;
	for (size_t i = 0; i < rules.length && after_cursor < LONG_OUTPUT_BYTES; i++)
		after_cursor =
			rules.bytes[i] == ';' ? 0 : after_cursor + (after_cursor > 0 || rules.bytes[i] == '|');
	return after_cursor == LONG_OUTPUT_BYTES || result.length > 8 * text.length;
}

/*
 * A limit error is right only if ICU shows its cause. Asking takes a process, so for rules, which
 * often loop, it is done at their first failure.
 */
static bool
icu_explains_limit(const Comparison *comparison, TlText text, TlArena *arena)
{
	size_t most_bytes = TL_MAX(text.length * TL_MAX_GROWTH, TL_MIN_RESULT_LIMIT);
	bool is_rules = comparison->kind == TL_SOURCE_RULES;

	if (comparison->hides_pairs)
		text = with_substitute(arena, text, PAIR, PAIR_STAND_IN);
	return (is_rules && comparison->paths[TL_PATH_FAILED] > 1) ||
		   icu_runs_away(comparison->icu, text, most_bytes, is_rules);
}

/* The error is NULL unless the engine failed. */
static bool
icu_confirms(const Comparison *comparison, TlText text, TlText result, const TlError *error,
			 TlArena *arena)
{
	if (error == NULL)
		return icu_may_give_up(comparison, text, result) ||
			   icu_agrees(comparison, text, result, false, arena);
	if (error->status == TL_LIMIT_EXCEEDED)
		return icu_explains_limit(comparison, text, arena);
	return error->status == TL_INVALID_CHARACTER &&
		   icu_agrees(comparison, text, result, true, arena);
}

void
compare(Comparison *comparison, TlText text)
{
	TlArena *arena = tl_arena_create(NULL, "comparison");
	TlBuffer fused = {.arena = arena};
	TlBuffer unfused = {.arena = arena};
	TlError error;

	tl_engine_set_fusing(shared_engine(), false);
	ask_engine(comparison, text, &unfused, &error);
	tl_engine_set_fusing(shared_engine(), true);

	TlPath path = ask_engine(comparison, text, &fused, &error);
	const TlError *failure = path == TL_PATH_FAILED ? &error : NULL;

	comparison->paths[path]++;
	if (!tl_text_equal(tl_buffer_text(&fused), tl_buffer_text(&unfused)) ||
		(comparison->icu != NULL &&
		 !icu_confirms(comparison, text, tl_buffer_text(&fused), failure, arena)))
	{
		print_escaped("input", text);
		print_escaped("fused", tl_buffer_text(&fused));
		print_escaped("unfused", tl_buffer_text(&unfused));
		CHECK(false, "results differ for: %.*s", (int) comparison->source.length,
			  comparison->source.bytes);
	}
	tl_arena_destroy(arena);
}

/* ICU breaks surrogate pairs in rules apart, and the engine does not. */
static bool
may_hold_pairs(TlText text)
{
	for (size_t i = 0; i < text.length; i++)
		if ((uint8_t) text.bytes[i] >= 0xF0 || (text.bytes[i] == '\\' && i + 1 < text.length &&
												strchr("uUxN", text.bytes[i + 1]) != NULL))
			return true;
	return false;
}

static size_t
count_any(TlText text, const char *bytes)
{
	size_t count = 0;

	for (size_t i = 0; i < text.length; i++)
		count += strchr(bytes, text.bytes[i]) != NULL;
	return count;
}

/* ICU misreads some filters, a quantifier after another, and a cursor near a reference. */
static bool
may_be_misread(TlText rules)
{
	bool has_steps = false;

	for (size_t i = 1; i < rules.length; i++)
		has_steps |= rules.bytes[i - 1] == ':' && rules.bytes[i] == ':';
	return (has_steps && count_any(rules, "[\\") > 0) ||
		   (count_any(rules, "?*+") > 1 && count_any(rules, "'$") > 0) ||
		   (count_any(rules, "|") > 0 && count_any(rules, "$&∆") > 0);
}

/* ICU crashes on a reference to no segment in a context that a two-way rule does not use. */
static bool
may_crash_icu(TlText rules)
{
	bool is_two_way = false;
	bool has_reference = false;

	for (const char *at = rules.bytes; at + 1 < tl_text_end(rules); at++)
	{
		is_two_way |= (at[0] == '<' && at[1] == '>') ||
					  (!tl_utf8_is_continuation(*at) && tl_utf8_peek(at) == U'↔');
		has_reference |= at[0] == '$' && (at[1] < 'A' || (uint8_t) at[1] >= 0x80);
	}
	return is_two_way && has_reference && count_any(rules, "{}") > 0;
}

/* The engine follows ICU for well-formed locales, which a fuzzer seldom writes. */
static bool
may_hold_locale(TlText id)
{
	return memchr(id.bytes, '_', id.length) != NULL;
}

/*
 * ICU makes do with any variant, overlooks an unclosed parenthesis at the end, and has an empty
 * transform for the root locale or any name outside ASCII.
 */
static bool
is_refused_on_purpose(const TlError *error)
{
	if (strstr(error->message, "does not exist") == NULL)
		return error->status == TL_LIMIT_EXCEEDED ||
			   strstr(error->detail, "expected \")\"") != NULL;
	for (const char *at = error->message; *at != '\0'; at++)
		if (*at == '/' || (uint8_t) *at >= 0x80 || strncasecmp(at, "root", 4) == 0 ||
			strncasecmp(at, "und", 3) == 0)
			return true;
	return false;
}

void
compare_fuzzed(TlSourceKind kind, TlText input)
{
	const char *line_end = input.length > 0 ? memchr(input.bytes, '\n', input.length) : NULL;

	if (line_end == NULL || input.length > MAX_FUZZED_BYTES || !tl_utf8_is_valid(input) ||
		memchr(input.bytes, 0, input.length) != NULL ||
		(kind == TL_SOURCE_RULES && may_crash_icu(tl_text_between(input.bytes, line_end))))
		return;

	TlText text = tl_text_between(line_end + 1, tl_text_end(input));
	Comparison comparison = comparison_open(kind, tl_text_between(input.bytes, line_end));

	if (comparison.is_accepted)
	{
		if (kind == TL_SOURCE_RULES ? may_hold_pairs(input) || may_be_misread(comparison.source)
									: may_hold_locale(comparison.source))
		{
			comparison_close(&comparison);
			comparison.icu = NULL;
		}
		compare(&comparison, text);
	}
	else if (comparison.icu != NULL && !may_hold_locale(comparison.source))
		CHECK(is_refused_on_purpose(&comparison.error), "ICU opens what the engine refuses: %s %s",
			  comparison.error.message, comparison.error.detail);
	comparison_close(&comparison);
}
