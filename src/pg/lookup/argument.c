#include "postgres.h"

#include "access/detoast.h"
#include "access/xact.h"
#include "utils/memutils.h"

#include "pg/call.h"
#include "pg/compat.h"
#include "pg/lookup/argument.h"

typedef struct Compiled
{
	TlShared shared;
	TlMatcher *matcher;
} Compiled;

static TlSharedCache compiled_arguments = {.budget = (Size) 32 << 20};

TlArgumentSite *
tl_argument_site(FunctionCallInfo fcinfo, const TlArgumentReader *reader)
{
	FmgrInfo *call = fcinfo->flinfo;

	if (call->fn_extra == NULL)
	{
		TlArgumentSite *site = MemoryContextAllocZero(call->fn_mcxt, sizeof(*site));

		site->is_constant = tl_arguments_are_constant(fcinfo, reader->argument);
		tl_shared_release_with(call->fn_mcxt, &site->compiled);
		call->fn_extra = site;
	}
	return call->fn_extra;
}

/*
 * A value is known by its bytes as they come, so a stored one need not be fetched or decompressed.
 * A TOAST pointer may be used again for another value, so it counts only in this transaction.
 */
static TlCacheKey
key_for(struct varlena *value, const TlArgumentReader *reader, TlMatchRules rules)
{
	TlCacheKey key = {.kind = (uint32) reader->argument << 8 | tl_rules_number(rules)};

	if (VARATT_IS_EXTERNAL_ONDISK(value))
		key.scope = GetCurrentTransactionStartTimestamp();
	else if (VARATT_IS_EXTERNAL(value))
		value = detoast_external_attr(value);
	key.bytes = (TlText){(const char *) value, VARSIZE_ANY(value)};
	return key;
}

void
tl_argument_compile(TlArgumentSite *site, FunctionCallInfo fcinfo, const TlArgumentReader *reader)
{
	Datum value = PG_GETARG_DATUM(reader->argument);
	TlCacheKey key =
		key_for((struct varlena *) DatumGetPointer(value), reader, site->options.rules);

	if (site->compiled != NULL && tl_cache_key_equal(site->compiled->key, key))
		return;

	Compiled *compiled = tl_shared_cache_find(&compiled_arguments, key);
	bool is_new = compiled == NULL;

	if (is_new)
	{
		compiled = tl_shared_create(sizeof(*compiled), "translit map", key);
		compiled->matcher = tl_replace_begin(compiled->shared.arena, site->options.rules);
		reader->add_pairs(compiled->matcher, value);
		tl_replace_finish(compiled->matcher);
	}
	tl_shared_assign(&site->compiled, &compiled->shared);
	site->matcher = compiled->matcher;
	if (is_new)
	{
		compiled_arguments.parent = TopMemoryContext;
		tl_shared_cache_put(&compiled_arguments, site->compiled, tl_matcher_bytes(site->matcher));
	}
}
