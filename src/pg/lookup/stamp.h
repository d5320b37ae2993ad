/*
 * Deciding, without reading a lookup again, whether a query would still see the same rows in it.
 * src/replace/README.md gives the argument. When in doubt the answer is no.
 */
#ifndef TL_PG_LOOKUP_STAMP_H
#define TL_PG_LOOKUP_STAMP_H

#include "utils/snapmgr.h"

#include "pg/lookup/source.h"

/* Differs between any two statements, and between two evaluations of a PL/pgSQL expression. */
typedef uint64 TlStatementId;

/* What this transaction has done to a lookup's tables, in rows. */
typedef struct TlOwnWrites
{
	int64 standing;
	int64 undone;
	bool are_counted;
	bool any_table_is_private; /* other sessions cannot write to it */
	bool any_table_is_shared;
} TlOwnWrites;

/* The circumstances in which a lookup was read. */
typedef struct TlStamp
{
	TlStatementId statement;
	TlText settings;
	LocalTransactionId transaction;
	TlOwnWrites writes;
	CommandId last_write;  /* none of those writes has a later command id */
	CommandId command;     /* the snapshot's */
	TransactionId commits; /* rises whenever a snapshot sees one more transaction ended */
	bool has_page_sum;
	uint64 page_sum;
} TlStamp;

/* That of the active snapshot. */
TlStatementId tl_statement_id(void);

/* The former stamp of the same source, if there is one, helps to date this transaction's writes. */
void tl_stamp_take(TlStamp *stamp, const TlSource *source, const TlStamp *former,
				   MemoryContext arena);

/* Lets the stamp outlast other transactions' commits, unless that would read too many pages. */
void tl_stamp_add_pages(TlStamp *stamp, const TlSource *source, uint64 most_pages);

/* Whether the settings that the source reads are as they were. One statement can change them. */
bool tl_stamp_settings_hold(const TlStamp *stamp, const TlSource *source);

/* The source must be locked and valid. A stamp that holds is brought up to date. */
bool tl_stamp_holds(TlStamp *stamp, const TlSource *source);

#endif
