/*
 * A function may run if the record puts every dependent of its family at the running version.
 *
 * The check only reads. While the record names the running version, that is all there is to read.
 * Otherwise it searches the catalogs for dependents, and passes if there are none. A backend
 * remembers that a family has passed, until something happens that could change the answer.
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

#include "pg/upgrade/dependents.h"
#include "pg/upgrade/from_1_0.h"
#include "pg/upgrade/guard.h"
#include "pg/upgrade/record.h"

TlFamilySet tl_checked_families;

/* Those that passed with an outdated record, under which any new dependent looks stale. */
static TlFamilySet passed_while_unused;

/* Those that passed with a record so new that a later transaction may import an older snapshot. */
static TlFamilySet passed_for_transaction;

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

static void
transaction_ended(XactEvent event, void *unused)
{
	tl_checked_families &= ~passed_for_transaction;
	passed_for_transaction = 0;
}

static void
relation_changed(Datum unused, Oid relation)
{
	tl_checked_families &= ~passed_while_unused;
	passed_while_unused = 0;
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
	RegisterXactCallback(transaction_ended, NULL);
	is_listening = true;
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

/* A snapshot from before a refresh still sees the rows that the refresh has replaced. */
static void
check_snapshot(Oid function, TlFamilySet family)
{
	TransactionId writer = tl_record_writer(function);

	if (!TransactionIdIsNormal(writer) || GlobalVisCheckRemovableXid(NULL, writer))
		return; /* every snapshot sees the newest record */
	passed_for_transaction |= family;
	if (TransactionIdIsCurrentTransactionId(writer) || !ActiveSnapshotSet())
		return;

	const List *stale = tl_stale_dependents(tl_read_record(function, GetActiveSnapshot()), family);

	if (stale != NIL)
		ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
				errmsg("this transaction's snapshot is older than the refresh of %s",
					   tl_dependent_description(linitial(stale))),
				errdetail("It would see results of another version of translit."),
				errhint("Run the transaction again."));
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
	const List *record =
		OidIsValid(function) ? tl_read_record(function, NULL) : tl_read_1_0_record();
	const List *stale = tl_stale_dependents(record, only);

	record_hash = GetSysCacheHashValue1(PROCOID, ObjectIdGetDatum(function));
	if (stale != NIL)
		raise_stale(record, family, linitial(stale));
	if (OidIsValid(function))
		check_snapshot(function, only);
	if (!OidIsValid(function) || tl_outdated_families(record, only) != 0)
		passed_while_unused |= only;

	/* Opening a catalog takes in other sessions' changes, which the check may then have missed. */
	if (changes_seen == changes_before)
		tl_checked_families |= only;
}
