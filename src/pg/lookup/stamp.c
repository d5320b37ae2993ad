#include "postgres.h"

#include "access/heapam.h"
#include "access/parallel.h"
#include "access/xact.h"
#include "miscadmin.h"
#include "pgstat.h"
#include "storage/bufmgr.h"
#include "storage/proc.h"
#include "utils/guc.h"

#include "base/buffer.h"
#include "pg/compat.h"
#include "pg/lookup/stamp.h"

/* The transaction ids below xmax that are not running only ever get more. */
static TransactionId
commits_seen(Snapshot snapshot)
{
	return snapshot->xmax -
		   (snapshot->takenDuringRecovery ? (uint32) snapshot->subxcnt : snapshot->xcnt);
}

/*
 * Each statement runs under its own copy of a snapshot, but two copies may have the same address
 * and contents. So the first call numbers the copy, in a field that only dirty snapshots use. An
 * active snapshot is never a static one, so a fresh one starts at 0. A copy of a numbered one sees
 * the same rows unless its command id moves. A worker does not initialize that field, and does not
 * need it: its settings cannot change.
 */
TlStatementId
tl_statement_id(void)
{
	static uint32 last_number;
	Snapshot snapshot = GetActiveSnapshot();

	if (IsParallelWorker())
		return (uint64) commits_seen(snapshot) << 32 | snapshot->curcid;
	while (unlikely(snapshot->speculativeToken == 0))
		snapshot->speculativeToken = ++last_number;
	return (uint64) snapshot->speculativeToken << 32 | snapshot->curcid;
}

static TlText
setting_values(const TlSource *source, MemoryContext arena)
{
	TlBuffer values = {.arena = arena};
	ListCell *cell;

	if (source->settings == NIL)
		return tl_text("");
	foreach (cell, source->settings)
	{
		const char *value = GetConfigOption(lfirst(cell), true, false);

		tl_buffer_append_char(&values, value != NULL ? '=' : '?');
		tl_buffer_append(&values, tl_text(value != NULL ? value : ""));
		tl_buffer_append_char(&values, '\0');
	}
	return tl_buffer_text(&values);
}

static bool
is_private(Relation table)
{
	return RelationUsesLocalBuffers(table) || table->rd_createSubid != InvalidSubTransactionId;
}

/* A rollback moves a subtransaction's counts to the table's own. */
static void
add_writes(TlOwnWrites *writes, const PgStat_TableStatus *status)
{
	for (const PgStat_TableXactStatus *level = status->trans; level != NULL; level = level->upper)
		writes->standing += level->tuples_inserted + level->tuples_updated + level->tuples_deleted;
	writes->undone += TL_TABLE_COUNT(status, tuples_inserted) +
					  TL_TABLE_COUNT(status, tuples_updated) +
					  TL_TABLE_COUNT(status, tuples_deleted);
}

static TlOwnWrites
own_writes(const TlSource *source)
{
	/* A worker cannot count its leader's writes, so it assumes some. They do not change. */
	TlOwnWrites writes = {.standing = IsParallelWorker() ? 1 : 0, .are_counted = true};
	ListCell *cell;

	foreach (cell, source->tables)
	{
		Relation table = table_open(lfirst_oid(cell), NoLock);

		if (pgstat_should_count_relation(table))
			add_writes(&writes, table->pgstat_info);
		else
			writes.are_counted = false;
		writes.any_table_is_private |= is_private(table);
		writes.any_table_is_shared |= !is_private(table);
		table_close(table, NoLock);
	}
	return writes;
}

static bool
same_writes(const TlStamp *stamp, TlOwnWrites writes)
{
	return stamp->transaction == TL_LOCAL_TRANSACTION_ID && stamp->writes.are_counted &&
		   stamp->writes.standing == writes.standing && stamp->writes.undone == writes.undone;
}

static bool
sees_same_own_writes(const TlStamp *stamp, TlOwnWrites writes, CommandId command)
{
	if (!stamp->writes.are_counted || !writes.are_counted)
		return false;
	if (stamp->writes.standing == 0 && writes.standing == 0)
		return true;
	return same_writes(stamp, writes) &&
		   (command == stamp->command || Min(command, stamp->command) > stamp->last_write);
}

static bool
may_yet_appear(TransactionId writer, Snapshot snapshot)
{
	return XidInMVCCSnapshot(writer, snapshot) && !TransactionIdIsCurrentTransactionId(writer);
}

/* Whether a later snapshot would see the same rows on the page as the active one. */
static bool
is_settled(Page page)
{
	Snapshot snapshot = GetActiveSnapshot();

	if (PageIsAllVisible(page))
		return true;
	for (OffsetNumber i = FirstOffsetNumber; i <= PageGetMaxOffsetNumber(page); i++)
	{
		if (!ItemIdIsNormal(PageGetItemId(page, i)))
			continue;

		HeapTupleHeader row = (HeapTupleHeader) PageGetItem(page, PageGetItemId(page, i));

		if (!HeapTupleHeaderXminInvalid(row) &&
			may_yet_appear(HeapTupleHeaderGetXmin(row), snapshot))
			return false;
		if (!(row->t_infomask & HEAP_XMAX_INVALID) && !HEAP_XMAX_IS_LOCKED_ONLY(row->t_infomask) &&
			may_yet_appear(HeapTupleHeaderGetUpdateXid(row), snapshot))
			return false;
	}
	return true;
}

/* A survey of the tables that other sessions can write to. Every write raises a page's LSN. */
typedef struct PageSurvey
{
	bool must_be_settled;
	uint64 pages_allowed;
	uint64 sum;
} PageSurvey;

static bool
survey_table(PageSurvey *survey, Relation table)
{
	BlockNumber pages = RelationGetNumberOfBlocks(table);
	bool is_usable = RelationNeedsWAL(table) && pages <= survey->pages_allowed;

	survey->pages_allowed -= pages;
	for (BlockNumber number = 0; is_usable && number < pages; number++)
	{
		CHECK_FOR_INTERRUPTS();

		Buffer buffer = ReadBuffer(table, number);

		LockBuffer(buffer, BUFFER_LOCK_SHARE);
		survey->sum += BufferGetLSNAtomic(buffer);
		is_usable = !survey->must_be_settled || is_settled(BufferGetPage(buffer));
		UnlockReleaseBuffer(buffer);
	}
	return is_usable;
}

static bool
survey_pages(PageSurvey *survey, const TlSource *source)
{
	bool is_usable = true;

	for (int i = 0; is_usable && i < list_length(source->tables); i++)
	{
		Relation table = table_open(list_nth_oid(source->tables, i), NoLock);

		is_usable = is_private(table) || survey_table(survey, table);
		table_close(table, NoLock);
	}
	return is_usable;
}

static bool
sees_same_commits(const TlStamp *stamp, const TlSource *source, TransactionId commits)
{
	PageSurvey survey = {.pages_allowed = PG_UINT64_MAX};

	if (stamp->transaction == TL_LOCAL_TRANSACTION_ID)
	{
		if (commits == stamp->commits || !stamp->writes.any_table_is_shared)
			return true;
	}
	else if (stamp->writes.any_table_is_private || IsolationIsSerializable())
		return false; /* a serializable transaction has to be seen to read the rows */
	return stamp->has_page_sum && (int32) (commits - stamp->commits) >= 0 &&
		   survey_pages(&survey, source) && survey.sum == stamp->page_sum;
}

void
tl_stamp_take(TlStamp *stamp, const TlSource *source, const TlStamp *former, MemoryContext arena)
{
	*stamp = (TlStamp){
		.statement = tl_statement_id(),
		.settings = setting_values(source, arena),
		.transaction = TL_LOCAL_TRANSACTION_ID,
		.writes = own_writes(source),
		.last_write = GetCurrentCommandId(false),
		.command = GetActiveSnapshot()->curcid,
		.commits = commits_seen(GetActiveSnapshot()),
	};
	if (former != NULL && same_writes(former, stamp->writes))
		stamp->last_write = former->last_write;
}

void
tl_stamp_add_pages(TlStamp *stamp, const TlSource *source, uint64 most_pages)
{
	PageSurvey survey = {.must_be_settled = true, .pages_allowed = most_pages};

	stamp->has_page_sum = !source->is_opaque && survey_pages(&survey, source);
	stamp->page_sum = survey.sum;
}

bool
tl_stamp_settings_hold(const TlStamp *stamp, const TlSource *source)
{
	return tl_text_equal(stamp->settings, setting_values(source, CurrentMemoryContext));
}

bool
tl_stamp_holds(TlStamp *stamp, const TlSource *source)
{
	Snapshot snapshot = GetActiveSnapshot();

	if (source->is_opaque || !tl_stamp_settings_hold(stamp, source))
		return false;
	if (stamp->statement == tl_statement_id() && stamp->transaction == TL_LOCAL_TRANSACTION_ID)
		return true;
	if (!sees_same_own_writes(stamp, own_writes(source), snapshot->curcid) ||
		!sees_same_commits(stamp, source, commits_seen(snapshot)))
		return false;
	stamp->transaction = TL_LOCAL_TRANSACTION_ID;
	stamp->commits = commits_seen(snapshot);
	return true;
}
