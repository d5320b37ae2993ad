/*
 * Replaces keys in a text. README.md states what matches.
 *
 * All text is UTF-8 and under 1 GB, except that exact rules take any bytes.
 */
#ifndef TL_REPLACE_MATCHER_H
#define TL_REPLACE_MATCHER_H

#include "base/error.h"
#include "replace/automaton.h"
#include "replace/characters.h"
#include "replace/pairs.h"

#define TL_MATCHER_LIMIT_MB 1024   /* keys, replacements, and TL_BYTES_PER_PAIR for each pair */
#define TL_SEARCH_KEYS_LIMIT_MB 64 /* all keys together, in word and substring mode */
#define TL_REPLACED_LIMIT_MB 1024  /* one result */

typedef enum TlMatchMode
{
	TL_MATCH_VALUE,
	TL_MATCH_WORD,
	TL_MATCH_SUBSTRING
} TlMatchMode;

typedef struct TlMatchRules
{
	TlMatchMode mode;
	bool ignore_case;
} TlMatchRules;

typedef enum TlReplaceOutcome
{
	TL_NO_MATCH,
	TL_REPLACED,
	TL_RESULT_TOO_LONG
} TlReplaceOutcome;

typedef struct TlMatcher
{
	TlMatchRules rules;
	TlPairs pairs;          /* under exact rules, tl_pairs_find() is all there is to matching */
	TlAutomaton *automaton; /* NULL in value mode */
	TlFolded short_text;    /* room for folding keys, and values that could equal one */
} TlMatcher;

static inline bool
tl_rules_are_exact(TlMatchRules rules)
{
	return rules.mode == TL_MATCH_VALUE && !rules.ignore_case;
}

/* The seed keeps anyone from choosing keys that collide. It changes no result. */
TlMatcher *tl_matcher_create(TlArena *arena, TlMatchRules rules, uint64_t seed);

/* Copies both. Only value mode takes an empty key or a NULL replacement. Fails at a limit. */
bool tl_matcher_add(TlMatcher *matcher, TlText key, TlText replacement, TlError *error);

/* Ends the adding. A conflict's keys are case-folded if the rules ignore case. */
bool tl_matcher_finish(TlMatcher *matcher, TlConflict *conflict);

/* The memory that a finished matcher may come to hold. */
size_t tl_matcher_bytes(const TlMatcher *matcher);

/* The result lives in the matcher or the scratch arena. Its bytes are NULL for SQL's NULL. */
TlReplaceOutcome tl_matcher_replace(TlMatcher *matcher, TlText text, TlArena *scratch,
									TlText *result);

#endif
