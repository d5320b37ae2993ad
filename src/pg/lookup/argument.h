/* Matchers that are made from a function's second or third argument, and cached by its bytes. */
#ifndef TL_PG_LOOKUP_ARGUMENT_H
#define TL_PG_LOOKUP_ARGUMENT_H

#include "pg/lookup/cache.h"
#include "pg/lookup/matcher.h"

/* How a function makes a matcher of its argument. */
typedef struct TlArgumentReader
{
	int argument;
	void (*add_pairs)(TlMatcher *matcher, Datum value);
} TlArgumentReader;

/* What a call site remembers. */
typedef struct TlArgumentSite
{
	bool is_constant; /* the argument, and all after it */
	TlReplaceOptions options;
	TlMatcher *matcher; /* that of the last call, if any */
	TlShared *compiled; /* which owns it */
} TlArgumentSite;

/* The site in fn_extra, which the first call makes. */
TlArgumentSite *tl_argument_site(FunctionCallInfo fcinfo, const TlArgumentReader *reader);

/* Sets site->matcher for the site's options and this call's argument, which is not NULL. */
void tl_argument_compile(TlArgumentSite *site, FunctionCallInfo fcinfo,
						 const TlArgumentReader *reader);

static inline bool
tl_argument_site_is_ready(const TlArgumentSite *site)
{
	return site != NULL && site->is_constant && site->matcher != NULL;
}

#endif
