/* The matcher of src/replace as SQL sees it: options, the server's encoding, and errors. */
#ifndef TL_PG_LOOKUP_MATCHER_H
#define TL_PG_LOOKUP_MATCHER_H

#include "fmgr.h"

#include "pg/compat.h"
#include "replace/matcher.h"

typedef enum TlUnmatched
{
	TL_UNMATCHED_KEEP,
	TL_UNMATCHED_NULL,
	TL_UNMATCHED_ERROR
} TlUnmatched;

typedef struct TlReplaceOptions
{
	TlMatchRules rules;
	TlUnmatched unmatched;
} TlReplaceOptions;

/* Reads match, ignore_case and unmatched, which are the last arguments and not NULL. */
TlReplaceOptions tl_replace_options(FunctionCallInfo fcinfo);

/* A small number for each set of rules. */
static inline uint32
tl_rules_number(TlMatchRules rules)
{
	return 2 * rules.mode + rules.ignore_case;
}

TlMatcher *tl_replace_begin(MemoryContext arena, TlMatchRules rules);

/* Both are in the server's encoding. May leave garbage in the current memory context. */
void tl_replace_add(TlMatcher *matcher, TlText key, TlText replacement);

void tl_replace_finish(TlMatcher *matcher);

/* The first argument. PG_GETARG_TEXT_PP() makes a call even where there is nothing to detoast. */
static inline const text *
tl_replace_string(FunctionCallInfo fcinfo)
{
	const text *string = (const text *) PG_GETARG_POINTER(0);

	return VARATT_IS_EXTERNAL(string) || VARATT_IS_COMPRESSED(string) ? PG_GETARG_TEXT_PP(0)
																	  : string;
}

/* The function's result for its first argument. */
Datum tl_replace(FunctionCallInfo fcinfo, TlMatcher *matcher, const text *string,
				 TlUnmatched unmatched);

/* The function's result when nothing in its first argument matches. */
Datum tl_replace_unmatched(FunctionCallInfo fcinfo, const text *string, TlUnmatched unmatched);

#endif
