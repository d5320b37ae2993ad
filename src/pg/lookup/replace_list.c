/*
 * replace_list(): replacement by the rows of a table.
 *
 * A reading is a lookup as one snapshot and one role see it. A call site keeps its readings for
 * the length of a statement. The backend keeps the latest of each lookup, and hands it to later
 * statements for as long as its stamp holds.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/bytea.h"
#include "utils/float.h"
#include "utils/memutils.h"
#include "utils/rls.h"

#include "pg/lookup/matcher.h"
#include "pg/lookup/stamp.h"

#define LOOKUP_ARGUMENT 1
#define SEARCH_COLUMN_ARGUMENT 2
#define REPLACE_COLUMN_ARGUMENT 3

#define BUDGET_IN_TRANSACTION ((Size) TL_MATCHER_LIMIT_MB << 20)
#define BUDGET_BETWEEN_TRANSACTIONS ((Size) 32 << 20)

/* One probe is allowed for so many rows. It costs about as much as reading a quarter of them. */
#define ROWS_PER_PROBE 200

/* Checking a page costs less than reading this many bytes of pairs. */
#define BYTES_PER_CHECKED_PAGE 32

typedef struct Reading
{
	TlShared shared;
	TlShared *source;
	TlStamp stamp;
	TlMatcher *matcher; /* NULL until all the rows are read */
	double probes;
} Reading;

typedef struct Site
{
	bool is_constant; /* every argument but the string */
	bool has_arguments;
	TlLookupName name;
	TlReplaceOptions options;

	/* The readings were checked for this statement and role. */
	TlStatementId statement;
	Oid role;
	TlShared *reading;
	TlSharedCache other_readings;
} Site;

static TlSharedCache latest_readings = {.budget = BUDGET_IN_TRANSACTION};

static void
transaction_ends(XactEvent event, void *unused)
{
	(void) event;
	(void) unused;
	if (latest_readings.bytes > BUDGET_BETWEEN_TRANSACTIONS)
		tl_shared_cache_clear(&latest_readings);
}

static Site *
create_site(FunctionCallInfo fcinfo)
{
	MemoryContext context = fcinfo->flinfo->fn_mcxt;
	Site *site = MemoryContextAllocZero(context, sizeof(*site));

	if (latest_readings.parent == NULL)
	{
		RegisterXactCallback(transaction_ends, NULL);
		latest_readings.parent = TopMemoryContext;
	}
	site->is_constant = tl_arguments_are_constant(fcinfo, LOOKUP_ARGUMENT);
	site->other_readings = (TlSharedCache){.parent = context, .budget = BUDGET_IN_TRANSACTION};
	tl_shared_release_with(context, &site->reading);
	fcinfo->flinfo->fn_extra = site;
	return site;
}

static void
read_column_name(FunctionCallInfo fcinfo, int argument, Name name)
{
	namestrcpy(name, PG_ARGISNULL(argument) ? "" : NameStr(*PG_GETARG_NAME(argument)));
}

/* Returns false if an argument makes the result NULL. */
static bool
read_arguments(Site *site, FunctionCallInfo fcinfo)
{
	for (int i = LOOKUP_ARGUMENT; i < PG_NARGS(); i++)
		if (PG_ARGISNULL(i) && i != SEARCH_COLUMN_ARGUMENT && i != REPLACE_COLUMN_ARGUMENT)
			return false;
	site->name.relation = PG_GETARG_OID(LOOKUP_ARGUMENT);
	read_column_name(fcinfo, SEARCH_COLUMN_ARGUMENT, &site->name.search_column);
	read_column_name(fcinfo, REPLACE_COLUMN_ARGUMENT, &site->name.replace_column);
	site->options = tl_replace_options(fcinfo);
	site->has_arguments = site->is_constant;
	return true;
}

static Size
reading_bytes(const Reading *reading)
{
	return reading->matcher != NULL ? tl_matcher_bytes(reading->matcher) : 0;
}

static void
offer_to_later_statements(Reading *reading)
{
	tl_shared_cache_put(&latest_readings, &reading->shared, reading_bytes(reading));
}

static void
hold_latest_or_new(Site *site, TlCacheKey key)
{
	Reading *latest = tl_shared_cache_find(&latest_readings, key);
	TlSource *source = latest != NULL ? (TlSource *) latest->source : NULL;

	if (source == NULL || !tl_source_lock(source))
	{
		latest = NULL;
		source = tl_source_create(&site->name, tl_rules_are_exact(site->options.rules));
	}
	else if (tl_stamp_holds(&latest->stamp, source))
	{
		tl_shared_assign(&site->reading, &latest->shared);
		return;
	}

	Reading *reading = tl_shared_create(sizeof(*reading), "translit lookup", key);

	tl_shared_release_with(reading->shared.arena, &reading->source);
	tl_shared_assign(&reading->source, &source->shared);
	tl_stamp_take(&reading->stamp, source, latest != NULL ? &latest->stamp : NULL,
				  reading->shared.arena);
	tl_shared_assign(&site->reading, &reading->shared);
	offer_to_later_statements(reading);
}

static inline bool
is_same_statement(const Site *site)
{
	return site->statement == tl_statement_id() && site->role == GetUserId();
}

static inline bool
settings_hold(const TlShared *shared)
{
	const Reading *reading = (const Reading *) shared;
	const TlSource *source = (const TlSource *) reading->source;

	return source->settings == NIL || tl_stamp_settings_hold(&reading->stamp, source);
}

/* The settings that can change a lookup although its query counts as immutable, in 10 bits. */
static uint32
hidden_settings(void)
{
	return (uint8) extra_float_digits << 2 | (bytea_output == BYTEA_OUTPUT_HEX) << 1 | row_security;
}

/* Makes site->reading the one for this call's arguments, statement and role. */
static void
choose_reading(Site *site)
{
	TlCacheKey key = {
		.scope = GetUserId(),
		.kind = tl_rules_number(site->options.rules) << 10 | hidden_settings(),
		.bytes = {(const char *) &site->name, sizeof(site->name)},
	};

	if (!is_same_statement(site))
	{
		tl_shared_cache_clear(&site->other_readings);
		tl_shared_assign(&site->reading, NULL);
		site->statement = tl_statement_id();
		site->role = GetUserId();
	}
	if (site->reading != NULL && !tl_cache_key_equal(site->reading->key, key))
	{
		tl_shared_cache_put(&site->other_readings, site->reading,
							reading_bytes((Reading *) site->reading));
		tl_shared_assign(&site->reading, tl_shared_cache_find(&site->other_readings, key));
	}
	if (site->reading == NULL || !settings_hold(site->reading))
	{
		tl_shared_assign(&site->reading, NULL);
		hold_latest_or_new(site, key);
	}
}

static void
read_all_rows(Reading *reading, TlMatchRules rules)
{
	const TlSource *source = (const TlSource *) reading->source;
	MemoryContext arena = tl_arena_create(CurrentMemoryContext, "translit matcher");
	TlMatcher *matcher = tl_replace_begin(arena, rules);

	tl_source_read(source, matcher);
	tl_replace_finish(matcher);

	/* A few probes cost less than checking the pages would. */
	if (source->one_key == NULL && source->is_valid)
		tl_stamp_add_pages(&reading->stamp, source, tl_arena_bytes(arena) / BYTES_PER_CHECKED_PAGE);
	MemoryContextSetParent(arena, reading->shared.arena);
	reading->matcher = matcher;
	offer_to_later_statements(reading);
}

/* Goes through the index until the calls have shown that reading everything is worth it. */
static TlMatcher *
matcher_for(Site *site, const text *string)
{
	choose_reading(site);

	Reading *reading = (Reading *) site->reading;
	const TlSource *source = (const TlSource *) reading->source;

	if (reading->matcher == NULL && source->one_key != NULL &&
		reading->probes++ < source->estimated_rows / ROWS_PER_PROBE)
	{
		TlMatcher *matcher = tl_replace_begin(CurrentMemoryContext, site->options.rules);

		tl_source_probe(source, string, matcher);
		tl_replace_finish(matcher);
		return matcher;
	}
	if (reading->matcher == NULL)
		read_all_rows(reading, site->options.rules);
	return reading->matcher;
}

/* The matcher of the last call, if it is sure to serve this one. */
static inline TlMatcher *
same_matcher(const Site *site)
{
	if (site->is_constant && site->reading != NULL && is_same_statement(site) &&
		settings_hold(site->reading))
		return ((const Reading *) site->reading)->matcher;
	return NULL;
}

PG_FUNCTION_INFO_V1(tl_replace_list);

Datum
tl_replace_list(PG_FUNCTION_ARGS)
{
	Site *site = fcinfo->flinfo->fn_extra != NULL ? fcinfo->flinfo->fn_extra : create_site(fcinfo);

	if (PG_ARGISNULL(0) || (!site->has_arguments && !read_arguments(site, fcinfo)))
		PG_RETURN_NULL();

	const text *string = PG_GETARG_TEXT_PP(0);
	bool needs_snapshot = !ActiveSnapshotSet(); /* as a domain's constraint may */

	if (unlikely(needs_snapshot))
		PushActiveSnapshot(GetTransactionSnapshot());

	TlMatcher *matcher = same_matcher(site);

	if (unlikely(matcher == NULL))
		matcher = matcher_for(site, string);
	if (unlikely(needs_snapshot))
		PopActiveSnapshot();
	return tl_replace(fcinfo, matcher, string, site->options.unmatched);
}
