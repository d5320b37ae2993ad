/*
 * A function may run if the record puts every dependent of its family at the running version.
 *
 * After an upgrade the record can be outdated although nothing is stale, because nothing is stored.
 * It must be renewed by the time that a new dependent is committed, or that would look old. So a
 * transaction that meets an outdated record renews it as it commits, and lists the holders that
 * really are stale with their old version.
 */
#include "postgres.h"

#include "access/parallel.h"
#include "access/xact.h"
#include "access/xlog.h"
#include "miscadmin.h"
#include "tcop/pquery.h"
#include "utils/backend_status.h"
#include "utils/inval.h"
#include "utils/plancache.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

#include "pg/upgrade/age.h"
#include "pg/upgrade/from_1_0.h"
#include "pg/upgrade/guard.h"
#include "pg/upgrade/record.h"

TlFamilySet tl_checked_families;

/* Those that passed only for want of a stale dependent, which any new object could be. */
static TlFamilySet passed_for_now;

/*
 * Those in the expressions that this transaction has loaded. A mere query loads them too, so they
 * call for a renewal only if a relation changes afterwards, as when a dependent is created.
 */
static TlFamilySet families_expected;

static TlFamilySet families_to_renew;
static uint32 record_hash; /* by which the cache of functions tells of a change to the record */
static uint64 changes_seen;

/*
 * VACUUM and ANALYZE compute index expressions, and must never be stopped. What they write into a
 * stale index is discarded by its refresh. The workers of an index build leave it to their leader.
 */
static bool
is_maintenance(void)
{
	CommandTag command = ActivePortal != NULL ? ActivePortal->commandTag : CMDTAG_UNKNOWN;

	return command == CMDTAG_VACUUM || command == CMDTAG_ANALYZE ||
		   MyBackendType == B_AUTOVAC_WORKER ||
		   MyBEEntry->st_progress_command == PROGRESS_COMMAND_ANALYZE || /* within a function */
		   (IsParallelWorker() && InSecurityRestrictedOperation());
}

/*
 * Leaves out what was made under the running version before the record could say so. An empty table
 * proves that only if the record is then renewed, for nothing tells us when it gets rows.
 */
static List *
old_and_stale(const List *record, TlFamilySet families, bool will_renew)
{
	List *stale = tl_stale_dependents(record, families);
	ListCell *cell;

	foreach (cell, stale)
	{
		const TlDependent *dependent = lfirst(cell);

		if (tl_dependent_is_new(dependent) ||
			(will_renew && dependent->is_made_unseen &&
			 !tl_record_lists(record, dependent->holder) && tl_dependent_is_empty(dependent)))
			stale = foreach_delete_current(stale, cell);
	}
	return stale;
}

/* It does not wait for the record's lock. Whoever holds that is about to renew it too. */
static void
renew_at_commit(XactEvent event, void *unused)
{
	families_expected = 0;
	if ((event != XACT_EVENT_PRE_COMMIT && event != XACT_EVENT_PRE_PREPARE) ||
		families_to_renew == 0 || XactReadOnly || IsBinaryUpgrade || is_maintenance())
		return;
	PushActiveSnapshot(GetTransactionSnapshot());

	Oid function = tl_record_function();

	if (!OidIsValid(function) ||
		tl_outdated_families(tl_read_record(function), families_to_renew) == 0)
		families_to_renew = 0;
	else if (tl_lock_record(function, false))
	{
		const List *record = tl_read_record(function);

		families_to_renew = 0;
		tl_renew_record(function, record, old_and_stale(record, TL_ALL_FAMILIES, true));
	}
	PopActiveSnapshot();
}

static void
relation_changed(Datum unused, Oid relation)
{
	tl_checked_families &= ~passed_for_now;
	passed_for_now = 0;
	families_to_renew |= families_expected;
	changes_seen++;
}

/* A hash of zero stands for every row. */
static void
catalog_changed(Datum unused, int cache, uint32 hash)
{
	relation_changed(unused, InvalidOid);
	if (cache == PROCOID && (hash == 0 || hash == record_hash))
	{
		tl_checked_families = 0;
		/* A plan can hold a folded result, or rest on a check made when it was planned. */
		ResetPlanCache();
	}
}

/* Invalidations bring news of a commit in another session or on the primary, and of a rollback. */
static void
start_listening(void)
{
	static bool is_listening;

	if (is_listening)
		return;
	CacheRegisterRelcacheCallback(relation_changed, 0);
	CacheRegisterSyscacheCallback(CONSTROID, catalog_changed, 0);
	CacheRegisterSyscacheCallback(PROCOID, catalog_changed, 0);
	RegisterXactCallback(renew_at_commit, NULL);
	is_listening = true;
}

void
tl_expect_dependent(TlFamily family)
{
	start_listening();
	families_expected |= TL_FAMILY_BIT(family) & (~tl_checked_families | passed_for_now);
}

static void
raise_stale(const List *record, TlFamily family, const TlDependent *dependent)
{
	const char *hint = "CALL translit_refresh() as the owner of the objects that "
					   "translit_dependents() lists.";

	if (RecoveryInProgress())
		hint = "Run the primary's version here, or CALL translit_refresh() on the primary once it "
			   "has this one.";
	else if (!OidIsValid(tl_record_function()))
		hint = TL_UPDATE_HINT;
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("%s was computed by another version of translit",
				   tl_dependent_description(dependent)),
			errdetail("Its version of the family \"%s\" is \"%s\", and the running one is \"%s\".",
					  tl_family_name(family), tl_stale_version(record, family, dependent->holder),
					  tl_running_version(family)),
			errhint("%s", hint));
}

void
tl_check_version_now(TlFamily family)
{
	TlFamilySet only = TL_FAMILY_BIT(family);

	/* pg_upgrade creates the objects first, and brings in their data afterwards. */
	if (IsBinaryUpgrade || is_maintenance())
		return;
	start_listening();

	uint64 changes_before = changes_seen;
	Oid function = tl_record_function();
	const List *record = OidIsValid(function) ? tl_read_record(function) : tl_read_1_0_record();
	const List *stale = old_and_stale(record, only, OidIsValid(function) && !XactReadOnly);

	record_hash = GetSysCacheHashValue1(PROCOID, ObjectIdGetDatum(function));
	if (stale != NIL)
		raise_stale(record, family, linitial(stale));
	if (!OidIsValid(function) || tl_outdated_families(record, only) != 0)
	{
		passed_for_now |= only;
		families_to_renew |= only;
	}
	if (changes_seen == changes_before)
		tl_checked_families |= only;
}
