/*
 * replace_list(): replacement by the rows of a table.
 *
 * A call must see what a subquery in its place would see, without running one each time. So it
 * works from a reading: the lookup as one snapshot and one role see it. The backend keeps the
 * latest reading of each lookup, and uses it again while its stamp (stamp.c) proves it current.
 *
 * A call that takes a column as an argument is part of a query. Its FmgrInfo ends with that query,
 * whose snapshot is fixed, so it keeps its readings with no further proof. Any other call may be in
 * a PL/pgSQL expression or a domain, whose FmgrInfo outlives statements, and is checked each time.
 *
 * A reading starts empty. If a unique index can find a key, calls ask the table for their one key
 * until there have been enough of them to pay for reading every row.
 */
#include "postgres.h"

#include "access/xact.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/bytea.h"
#include "utils/float.h"
#include "utils/memutils.h"
#include "utils/rls.h"
#include "utils/snapmgr.h"

#include "pg/call.h"
#include "pg/lookup/matcher.h"
#include "pg/lookup/source.h"
#include "pg/lookup/stamp.h"

#define LOOKUP_ARGUMENT 1
#define SEARCH_COLUMN_ARGUMENT 2
#define REPLACE_COLUMN_ARGUMENT 3

#define BUDGET_IN_TRANSACTION ((Size) TL_MATCHER_LIMIT_MB << 20)
#define BUDGET_BETWEEN_TRANSACTIONS ((Size) 32 << 20)

/*
 * How many rows each probe of the index pays for. A probe costs as much as reading some 30 rows.
 * A query is likely to go on calling, so it reads them sooner. Elsewhere the next commit may waste
 * the reading, so it must cost less than the probes before it did.
 */
#define ROWS_PER_PROBE_IN_QUERY 200
#define ROWS_PER_PROBE_ELSEWHERE 16

typedef struct Reading
{
	TlShared shared;
	TlShared *source;
	TlStamp stamp;
	TlMatcher *matcher; /* NULL until all the rows are read */
	double rows_paid_for;
} Reading;

/* What a call site remembers. */
typedef struct Site
{
	bool is_in_query;
	bool is_constant; /* every argument but the string */
	bool has_arguments;
	bool has_probed;
	TlLookupName name;
	TlReplaceOptions options;
	TlShared *reading;            /* that of the last call */
	TlSharedCache other_readings; /* in a query whose lookup changes from row to row */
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
	site->is_in_query = contain_var_clause(fcinfo->flinfo->fn_expr);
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

static inline TlSource *
source_of(const TlShared *reading)
{
	return (TlSource *) ((const Reading *) reading)->source;
}

/* Makes site->reading the backend's latest reading if that is current, or else a new one. */
static void
hold_latest_or_new(Site *site, TlCacheKey key)
{
	TlSource *source = NULL;

	/* We hold it at once, since checking it may run code that clears the cache. */
	tl_shared_assign(&site->reading, tl_shared_cache_find(&latest_readings, key));
	if (site->reading != NULL && tl_dependencies_lock(&source_of(site->reading)->dependencies))
		source = source_of(site->reading);
	if (source == NULL)
		source = tl_source_create(&site->name, tl_rules_are_exact(site->options.rules));
	else if (tl_stamp_holds(&((Reading *) site->reading)->stamp, &source->dependencies))
		return;

	Reading *reading = tl_shared_create(sizeof(*reading), "translit lookup", key);

	tl_shared_release_with(reading->shared.arena, &reading->source);
	tl_shared_assign(&reading->source, &source->shared);
	reading->stamp = tl_stamp_take(&source->dependencies, reading->shared.arena);
	tl_shared_assign(&site->reading, &reading->shared);
	offer_to_later_statements(reading);
}

/*
 * Who is asking, as one number: the role, what decides whether row security applies to it, and the
 * settings that change how an immutable cast writes a value.
 */
static inline int64
current_viewer(void)
{
	Oid role;
	int context;

	GetUserIdAndSecContext(&role, &context);
	return (int64) role << 16 | (uint8) extra_float_digits << 8 |
		   (bytea_output == BYTEA_OUTPUT_HEX) << 2 | ((context & SECURITY_NOFORCE_RLS) != 0) << 1 |
		   row_security;
}

static inline bool
settings_hold(const TlShared *reading)
{
	const TlDependencies *dependencies = &source_of(reading)->dependencies;

	return dependencies->settings == NIL ||
		   tl_stamp_settings_hold(&((const Reading *) reading)->stamp, dependencies);
}

/* Makes site->reading the one for this call. */
static void
choose_reading(Site *site)
{
	TlCacheKey key = {
		.scope = current_viewer(),
		.kind = tl_rules_number(site->options.rules),
		.bytes = {(const char *) &site->name, sizeof(site->name)},
	};

	if (site->is_in_query && site->reading != NULL && !tl_cache_key_equal(site->reading->key, key))
	{
		tl_shared_cache_put(&site->other_readings, site->reading,
							reading_bytes((Reading *) site->reading));
		tl_shared_assign(&site->reading, tl_shared_cache_find(&site->other_readings, key));
	}
	if (!site->is_in_query || site->reading == NULL || !settings_hold(site->reading))
		hold_latest_or_new(site, key);
}

static void
read_all_rows(Reading *reading, TlMatchRules rules)
{
	MemoryContext arena = tl_arena_create(CurrentMemoryContext, "translit matcher");
	TlMatcher *matcher = tl_replace_begin(arena, rules);

	tl_source_read(source_of(&reading->shared), matcher);
	tl_replace_finish(matcher);
	MemoryContextSetParent(arena, reading->shared.arena);
	reading->matcher = matcher;
	offer_to_later_statements(reading);
}

static TlMatcher *
matcher_for(Site *site, const text *string)
{
	choose_reading(site);

	Reading *reading = (Reading *) site->reading;
	const TlSource *source = source_of(site->reading);

	if (reading->matcher == NULL && source->one_key != NULL &&
		reading->rows_paid_for < source->estimated_rows)
	{
		TlMatcher *matcher = tl_replace_begin(CurrentMemoryContext, site->options.rules);

		reading->rows_paid_for += site->is_in_query && site->has_probed ? ROWS_PER_PROBE_IN_QUERY
																		: ROWS_PER_PROBE_ELSEWHERE;
		site->has_probed = true;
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
	if (site->is_in_query && site->is_constant && site->reading != NULL &&
		site->reading->key.scope == current_viewer() && settings_hold(site->reading))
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

	const text *string = tl_replace_string(fcinfo);
	TlMatcher *matcher = same_matcher(site);

	if (unlikely(matcher == NULL))
	{
		bool needs_snapshot = !ActiveSnapshotSet(); /* as a domain's constraint may */

		if (needs_snapshot)
			PushActiveSnapshot(GetTransactionSnapshot());
		matcher = matcher_for(site, string);
		if (needs_snapshot)
			PopActiveSnapshot();
	}
	return tl_replace(fcinfo, matcher, string, site->options.unmatched);
}
