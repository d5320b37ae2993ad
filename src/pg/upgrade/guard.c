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

/* The families that have no stale dependent. A query must still have a snapshot that agrees. */
static TlFamilySet current_families;

/* Those of them that are current only because nothing is stored, so that any DDL can change it. */
static TlFamilySet unused_families;

static TransactionId record_writer;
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
relation_changed(Datum unused, Oid relation)
{
	current_families &= ~unused_families;
	tl_checked_families &= current_families;
	unused_families = 0;
	changes_seen++;
}

/* A hash of zero stands for every row. */
static void
catalog_changed(Datum unused, int cache, uint32 hash)
{
	relation_changed(unused, InvalidOid);
	if (cache == PROCOID && (hash == 0 || hash == record_hash))
	{
		tl_checked_families = current_families = 0;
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

static void
check_record(TlFamily family)
{
	start_listening();

	TlFamilySet only = TL_FAMILY_BIT(family);
	uint64 changes_before = changes_seen;
	Oid function = tl_record_function();
	const List *record =
		OidIsValid(function) ? tl_read_record(function, NULL) : tl_read_1_0_record();
	const List *stale = tl_stale_dependents(record, only);

	if (stale != NIL)
		raise_stale(record, family, linitial(stale));
	record_hash = GetSysCacheHashValue1(PROCOID, ObjectIdGetDatum(function));
	record_writer = OidIsValid(function) ? tl_record_writer(function) : FrozenTransactionId;
	if (!OidIsValid(function) || tl_outdated_families(record, only) != 0)
		unused_families |= only;

	/* Opening a catalog takes in other sessions' changes, which the check may then have missed. */
	if (changes_seen == changes_before)
		current_families |= only;
}

bool
tl_snapshot_sees(Snapshot snapshot, TransactionId writer)
{
	return TransactionIdIsCurrentTransactionId(writer) || !XidInMVCCSnapshot(writer, snapshot);
}

/* A snapshot from before a refresh still sees the rows that the refresh has replaced. */
static void
check_old_snapshot(Snapshot snapshot, TlFamilySet family)
{
	/* The last such snapshot, known by its xmax, and the families that have passed with it. */
	static TransactionId last_xmax;
	static TlFamilySet passed;

	if (snapshot->xmax != last_xmax)
		passed = 0;
	last_xmax = snapshot->xmax;
	if (passed & family)
		return;

	const List *stale = tl_stale_dependents(tl_read_record(tl_record_function(), snapshot), family);

	if (stale != NIL)
		ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
				errmsg("this transaction's snapshot is older than the refresh of %s",
					   tl_dependent_description(linitial(stale))),
				errdetail("It would see results of another version of translit."),
				errhint("Run the transaction again."));
	passed |= family;
}

void
tl_check_version_now(TlFamily family)
{
	/* pg_upgrade creates the objects first, and brings in their data afterwards. */
	if (IsBinaryUpgrade || is_maintenance())
		return;
	if (!(current_families & TL_FAMILY_BIT(family)))
		check_record(family);

	/* Each call looks at its snapshot, until none from before the record can exist any more. */
	if (!TransactionIdIsNormal(record_writer) || GlobalVisCheckRemovableXid(NULL, record_writer))
		tl_checked_families = current_families;
	else if (ActiveSnapshotSet() && !tl_snapshot_sees(GetActiveSnapshot(), record_writer))
		check_old_snapshot(GetActiveSnapshot(), TL_FAMILY_BIT(family));
}
