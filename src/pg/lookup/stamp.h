/* Proving, without reading a lookup again, that a query would still see the same rows in it. */
#ifndef TL_PG_LOOKUP_STAMP_H
#define TL_PG_LOOKUP_STAMP_H

#include "base/utf8.h"
#include "pg/lookup/dependencies.h"

/* What this backend is doing with a lookup's tables. */
typedef struct TlTableUse
{
	bool may_have_written; /* in this transaction */
	int64 rows_written;
	bool are_writes_uncounted; /* track_counts is off */
	bool are_all_private;      /* no other session can write to them */
} TlTableUse;

/* The circumstances in which a lookup was read. */
typedef struct TlStamp
{
	TlText settings;
	LocalTransactionId transaction;
	bool had_transaction_id;
	uint64 rollbacks;
	TlTableUse use;

	/* From the snapshot. */
	CommandId command;
	TransactionId xmax;
	TlText running;
} TlStamp;

/* Under the active snapshot. The dependencies must be locked. */
TlStamp tl_stamp_take(const TlDependencies *dependencies, MemoryContext arena);

/* Whether the active snapshot is sure to see the same rows. The dependencies must be locked. */
bool tl_stamp_holds(const TlStamp *stamp, const TlDependencies *dependencies);

/* Whether the settings that the query reads are as they were. One statement can change them. */
bool tl_stamp_settings_hold(const TlStamp *stamp, const TlDependencies *dependencies);

#endif
