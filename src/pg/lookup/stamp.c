/*
 * Rows that were read earlier are still the ones that a query would see if neither another
 * transaction nor this one has changed them since. When in doubt, the answer is no.
 *
 * Other transactions are ruled out by the snapshot. Two snapshots with the same xmax and the same
 * running transactions see the same commits. So any commit, to any table, ends a stamp, except that
 * of a table which no other session can write to.
 *
 * This transaction is ruled out by its locks: it holds at least RowExclusiveLock on each table that
 * it has written to. If it does hold one, the command id must be the same, and that is not quite
 * enough. A rollback to a savepoint takes rows away under the same command id. And an INSERT writes
 * all its rows under the command id with which it began, so that its trigger sees more of them at
 * each call. Hence we also count rollbacks, and compare the rows written, as
 * pg_stat_xact_all_tables counts them. With track_counts off, a table that has been written to is
 * read at each call.
 */
#include "postgres.h"

#include "access/parallel.h"
#include "access/table.h"
#include "access/xact.h"
#include "pgstat.h"
#include "storage/lmgr.h"
#include "storage/proc.h"
#include "utils/fmgrprotos.h"
#include "utils/guc.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "base/buffer.h"
#include "pg/compat.h"
#include "pg/lookup/stamp.h"

static uint64 rollbacks;

static void
count_rollback(SubXactEvent event, SubTransactionId ended pg_attribute_unused(),
			   SubTransactionId parent pg_attribute_unused(), void *argument pg_attribute_unused())
{
	if (event == SUBXACT_EVENT_ABORT_SUB)
		rollbacks++;
}

static TlText
setting_values(const TlDependencies *dependencies, MemoryContext arena)
{
	TlBuffer values = {.arena = arena};
	ListCell *cell;

	if (dependencies->settings == NIL)
		return tl_text("");
	foreach (cell, dependencies->settings)
	{
		const char *value = GetConfigOption(lfirst(cell), true, false);

		tl_buffer_append_char(&values, value != NULL ? '=' : '?');
		tl_buffer_append(&values, tl_text(value != NULL ? value : ""));
		tl_buffer_append_char(&values, '\0');
	}
	return tl_buffer_text(&values);
}

static int64
rows_written_to(Oid table)
{
	static const PGFunction counters[] = {pg_stat_get_xact_tuples_inserted,
										  pg_stat_get_xact_tuples_updated,
										  pg_stat_get_xact_tuples_deleted};
	int64 rows = 0;

	for (size_t i = 0; i < lengthof(counters); i++)
		rows += DatumGetInt64(DirectFunctionCall1(counters[i], ObjectIdGetDatum(table)));
	return rows;
}

static TlTableUse
table_use(const TlDependencies *dependencies)
{
	/* A parallel worker does not hold its leader's locks. */
	TlTableUse use = {.may_have_written = IsParallelWorker(), .are_all_private = true};
	ListCell *cell;

	foreach (cell, dependencies->tables)
	{
		Relation table = table_open(lfirst_oid(cell), NoLock);

		if (CheckRelationLockedByMe(table, RowExclusiveLock, true))
		{
			use.may_have_written = true;
			use.are_writes_uncounted = !pgstat_track_counts;
			use.rows_written += rows_written_to(lfirst_oid(cell));
		}
		use.are_all_private &= RELATION_IS_LOCAL(table);
		table_close(table, NoLock);
	}
	return use;
}

/* On a standby, a snapshot lists all running transactions as subtransactions. */
static TlText
running_transactions(Snapshot snapshot)
{
	bool in_recovery = snapshot->takenDuringRecovery;
	size_t count = in_recovery ? (size_t) snapshot->subxcnt : snapshot->xcnt;

	if (count == 0)
		return tl_text("");
	return (TlText){(const char *) (in_recovery ? snapshot->subxip : snapshot->xip),
					count * sizeof(TransactionId)};
}

TlStamp
tl_stamp_take(const TlDependencies *dependencies, MemoryContext arena)
{
	static bool is_counting;
	Snapshot snapshot = GetActiveSnapshot();
	TlText running = running_transactions(snapshot);

	if (!is_counting)
		RegisterSubXactCallback(count_rollback, NULL);
	is_counting = true;
	return (TlStamp){
		.settings = setting_values(dependencies, arena),
		.transaction = TL_LOCAL_TRANSACTION_ID,
		.had_transaction_id = TransactionIdIsValid(GetTopTransactionIdIfAny()),
		.rollbacks = rollbacks,
		.use = table_use(dependencies),
		.command = snapshot->curcid,
		.xmax = snapshot->xmax,
		.running = {tl_text_copy(arena, running), running.length},
	};
}

bool
tl_stamp_settings_hold(const TlStamp *stamp, const TlDependencies *dependencies)
{
	return tl_text_equal(stamp->settings, setting_values(dependencies, CurrentMemoryContext));
}

static bool
sees_same_commits(const TlStamp *stamp, Snapshot snapshot)
{
	if (stamp->transaction == TL_LOCAL_TRANSACTION_ID && stamp->use.are_all_private)
		return true;

	/*
	 * A snapshot does not list its own transaction as running, so the commit of that transaction
	 * need not show. And a serializable transaction must read for itself, to take predicate locks.
	 */
	if (stamp->transaction != TL_LOCAL_TRANSACTION_ID &&
		(stamp->had_transaction_id || IsolationIsSerializable()))
		return false;
	return stamp->xmax == snapshot->xmax &&
		   tl_text_equal(stamp->running, running_transactions(snapshot));
}

static bool
sees_same_own_writes(const TlStamp *stamp, const TlDependencies *dependencies, Snapshot snapshot)
{
	TlTableUse use = table_use(dependencies);

	if (!stamp->use.may_have_written && !use.may_have_written)
		return true;
	return stamp->transaction == TL_LOCAL_TRANSACTION_ID && stamp->command == snapshot->curcid &&
		   stamp->rollbacks == rollbacks && stamp->use.rows_written == use.rows_written &&
		   !stamp->use.are_writes_uncounted && !use.are_writes_uncounted;
}

bool
tl_stamp_holds(const TlStamp *stamp, const TlDependencies *dependencies)
{
	Snapshot snapshot = GetActiveSnapshot();

	return !dependencies->is_opaque && sees_same_commits(stamp, snapshot) &&
		   sees_same_own_writes(stamp, dependencies, snapshot) &&
		   tl_stamp_settings_hold(stamp, dependencies);
}
