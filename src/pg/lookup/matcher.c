#include "postgres.h"

#include "common/pg_prng.h"
#include "utils/builtins.h"

#include "pg/errors.h"
#include "pg/excerpt.h"
#include "pg/lookup/matcher.h"
#include "pg/text.h"
#include "pg/upgrade/guard.h"

#define LONGEST_QUOTATION 1000

TlReplaceOptions
tl_replace_options(FunctionCallInfo fcinfo)
{
	static const char *const modes[] = {[TL_MATCH_VALUE] = "value",
										[TL_MATCH_WORD] = "word",
										[TL_MATCH_SUBSTRING] = "substring",
										NULL};
	static const char *const actions[] = {[TL_UNMATCHED_KEEP] = "keep",
										  [TL_UNMATCHED_NULL] = "null",
										  [TL_UNMATCHED_ERROR] = "error",
										  NULL};
	int first = PG_NARGS() - 3;
	TlReplaceOptions options;

	options.rules.mode = tl_choose("match", PG_GETARG_TEXT_PP(first), modes);
	options.rules.ignore_case = PG_GETARG_BOOL(first + 1);
	options.unmatched = tl_choose("unmatched", PG_GETARG_TEXT_PP(first + 2), actions);
	if (!tl_rules_are_exact(options.rules))
		tl_check_version(TL_FAMILY_MATCHING);
	return options;
}

/* Exact rules compare the server's bytes as they are. The others need UTF-8. */
static TlText
for_matcher(TlMatchRules rules, TlText given)
{
	return tl_rules_are_exact(rules) ? tl_verified(given) : tl_to_utf8(given);
}

static text *
from_matcher(TlMatchRules rules, TlText result)
{
	if (!tl_rules_are_exact(rules))
		return tl_from_utf8(result);
	return cstring_to_text_with_len(result.bytes, (int) result.length);
}

static const char *
quoted(TlText value)
{
	return psprintf("\"%s\"", tl_excerpt(tl_verified(value), LONGEST_QUOTATION));
}

static const char *
quoted_from_matcher(TlMatchRules rules, TlText value)
{
	return value.bytes == NULL ? "NULL" : quoted(tl_text_bytes(from_matcher(rules, value)));
}

TlMatcher *
tl_replace_begin(MemoryContext arena, TlMatchRules rules)
{
	return tl_matcher_create(arena, rules, pg_prng_uint64(&pg_global_prng_state));
}

void
tl_replace_add(TlMatcher *matcher, TlText key, TlText replacement)
{
	TlMatchRules rules = matcher->rules;
	TlError error;

	if (rules.mode != TL_MATCH_VALUE && key.length == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("lookup has an empty key"),
				errhint("An empty key is valid only with match => 'value'."));
	if (rules.mode != TL_MATCH_VALUE && replacement.bytes == NULL)
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("lookup key %s has a null replacement", quoted(key)),
				errhint("A null replacement is valid only with match => 'value'. "
						"An empty string removes the match."));
	if (!tl_matcher_add(matcher, for_matcher(rules, key), for_matcher(rules, replacement), &error))
		tl_raise(&error);
}

void
tl_replace_finish(TlMatcher *matcher)
{
	TlMatchRules rules = matcher->rules;
	TlConflict conflict;

	if (tl_matcher_finish(matcher, &conflict))
		return;

	const char *key = quoted_from_matcher(rules, conflict.first.key);
	const char *first = quoted_from_matcher(rules, conflict.first.replacement);
	const char *second = quoted_from_matcher(rules, conflict.second.replacement);

	ereport(ERROR, errcode(ERRCODE_CARDINALITY_VIOLATION),
			errmsg("lookup key %s has two replacements, %s and %s", key, first, second),
			rules.ignore_case ? errdetail("Keys that differ only in letter case are one key.") : 0);
}

Datum
tl_replace_unmatched(FunctionCallInfo fcinfo, const text *string, TlUnmatched unmatched)
{
	if (unmatched == TL_UNMATCHED_ERROR)
		ereport(ERROR, errcode(ERRCODE_NO_DATA_FOUND),
				errmsg("no lookup key matches %s", quoted(tl_text_bytes(string))));
	if (unmatched == TL_UNMATCHED_NULL)
		PG_RETURN_NULL();
	PG_RETURN_TEXT_P(string);
}

/* Copying a fixed number of bytes takes no branch on the length, which would be mispredicted. */
static inline text *
copy_of_replacement(TlText replacement)
{
	if (replacement.length > TL_PAIRS_PADDING)
		return cstring_to_text_with_len(replacement.bytes, (int) replacement.length);

	text *copy = palloc(VARHDRSZ + TL_PAIRS_PADDING);

	SET_VARSIZE(copy, VARHDRSZ + replacement.length);
	memcpy(VARDATA(copy), replacement.bytes, TL_PAIRS_PADDING);
	return copy;
}

static inline Datum
replace_exactly(FunctionCallInfo fcinfo, const TlMatcher *matcher, const text *string,
				TlUnmatched unmatched)
{
	TlText result;

	/* A string that equals a key is as valid as the key, so only the others are checked. */
	if (!tl_pairs_find(&matcher->pairs, tl_text_bytes(string), &result))
	{
		tl_verified(tl_text_bytes(string));
		return tl_replace_unmatched(fcinfo, string, unmatched);
	}
	if (result.bytes == NULL)
		PG_RETURN_NULL();
	PG_RETURN_TEXT_P(copy_of_replacement(result));
}

/* Not inlined, so that an exact call does not set up its stack frame. */
static pg_noinline Datum
replace_in_utf8(FunctionCallInfo fcinfo, TlMatcher *matcher, const text *string,
				TlUnmatched unmatched)
{
	TlText result;
	TlReplaceOutcome outcome = tl_matcher_replace(matcher, tl_to_utf8(tl_text_bytes(string)),
												  CurrentMemoryContext, &result);

	if (outcome == TL_NO_MATCH)
		return tl_replace_unmatched(fcinfo, string, unmatched);
	if (outcome == TL_RESULT_TOO_LONG)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("result of replacing exceeds the limit of %d MB", TL_REPLACED_LIMIT_MB));
	if (result.bytes == NULL)
		PG_RETURN_NULL();
	PG_RETURN_TEXT_P(tl_from_utf8(result));
}

Datum
tl_replace(FunctionCallInfo fcinfo, TlMatcher *matcher, const text *string, TlUnmatched unmatched)
{
	if (tl_rules_are_exact(matcher->rules))
		return replace_exactly(fcinfo, matcher, string, unmatched);
	return replace_in_utf8(fcinfo, matcher, string, unmatched);
}
