#include "postgres.h"

#include "access/xlog.h"
#include "commands/event_trigger.h"
#include "fmgr.h"
#include "miscadmin.h"
#include "nodes/supportnodes.h"
#include "utils/inval.h"
#include "utils/plancache.h"
#include "utils/syscache.h"

#include "pg/upgrade/guard.h"
#include "pg/upgrade/dependents.h"
#include "pg/upgrade/record.h"
#include "pg/upgrade/version.h"

bool tl_version_is_checked;

/* The one relation whose change can undo a passed check, or InvalidOid if any change can. */
static Oid watched_relation;
static uint64 changes_seen;

List *
tl_stale_dependents(const List *record)
{
	List *stale = NIL;
	ListCell *cell;

	if (tl_record_is_current(record))
		return NIL;
	foreach (cell, tl_find_dependents())
		if (tl_stale_version(record, ((TlDependent *) lfirst(cell))->holder) != NULL)
			stale = lappend(stale, lfirst(cell));
	return stale;
}

/* InvalidOid stands for every relation. */
static void
relation_changed(Datum unused, Oid relation)
{
	/* A plan can hold a folded result, or rest on a check made when it was planned. */
	if (OidIsValid(relation) && relation == watched_relation)
		ResetPlanCache();
	if (!OidIsValid(relation) || !OidIsValid(watched_relation) || relation == watched_relation)
	{
		tl_version_is_checked = false;
		changes_seen++;
	}
}

static void
catalog_changed(Datum unused, int cache, uint32 hash)
{
	if (!OidIsValid(watched_relation))
		relation_changed(unused, InvalidOid);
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
raise_stale(const List *record, const TlDependent *dependent)
{
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("%s was computed by another version of translit",
				   tl_dependent_description(dependent)),
			errdetail("Its version is \"%s\", and the running one is \"%s\".",
					  tl_stale_version(record, dependent->holder), tl_running_version()),
			RecoveryInProgress()
				? errhint("Run the primary's version here, or CALL translit_refresh() on the "
						  "primary once it has this one.")
				: errhint("CALL translit_refresh() as the owner of the objects that "
						  "translit_dependents() lists."));
}

void
tl_check_version_now(void)
{
	/* pg_upgrade creates the objects first, and brings in their data and the record afterwards. */
	if (IsBinaryUpgrade)
		return;
	start_listening();
	watched_relation = InvalidOid;

	uint64 changes_before = changes_seen;
	const List *record = tl_read_record();
	const List *stale = tl_stale_dependents(record);

	if (stale != NIL)
		raise_stale(record, linitial(stale));
	if (tl_record_is_current(record))
		watched_relation = tl_record_table();
	tl_version_is_checked = changes_seen == changes_before;
}

PG_FUNCTION_INFO_V1(tl_version_support);

/*
 * Checks when a query is planned, since an index or partition pruning can answer it with no call.
 * Without a root the expression is an object's own, which any use of its table loads.
 */
Datum
tl_version_support(PG_FUNCTION_ARGS)
{
	const SupportRequestSimplify *request = (SupportRequestSimplify *) PG_GETARG_POINTER(0);

	if (IsA(request, SupportRequestSimplify) && request->root != NULL)
		tl_check_version();
	PG_RETURN_POINTER(NULL);
}

PG_FUNCTION_INFO_V1(tl_adopt_version);

/*
 * Runs before each command that can create a dependent. If nothing is stale, the running version
 * becomes the recorded one in the same transaction, so that the new object is put down to it.
 */
Datum
tl_adopt_version(PG_FUNCTION_ARGS)
{
	if (!CALLED_AS_EVENT_TRIGGER(fcinfo))
		ereport(ERROR, errcode(ERRCODE_E_R_I_E_EVENT_TRIGGER_PROTOCOL_VIOLATED),
				errmsg("translit_adopt_version() must be called as an event trigger"));
	if (IsBinaryUpgrade)
		PG_RETURN_VOID();

	const List *record = tl_read_record();

	if (!tl_record_is_current(record) && tl_stale_dependents(record) == NIL)
		tl_supersede_record(record, InvalidOid, tl_running_version());
	PG_RETURN_VOID();
}
