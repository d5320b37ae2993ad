/*
 * The record of the versions that computed this database's stored results.
 *
 * It is the body of the function translit_record(). No grant, TRUNCATE or publication reaches a
 * function's body, and reading it takes no lock. pg_upgrade keeps it and the OIDs in it, and
 * pg_dump leaves it out. Only a refresh and the extension's scripts write it.
 */
#ifndef TL_PG_UPGRADE_RECORD_H
#define TL_PG_UPGRADE_RECORD_H

#include "utils/snapshot.h"

#include "pg/upgrade/families.h"

/* A record is a List of these. */
typedef struct TlRecordEntry
{
	TlFamily family;
	Oid holder; /* a table or domain, or InvalidOid for all that have no entry */
	const char *version;
} TlRecordEntry;

/* InvalidOid until the extension has been updated from 1.0. */
Oid tl_record_function(void);

/* The record as the snapshot sees it. With NULL, it is the newest one. */
List *tl_read_record(Oid function, Snapshot snapshot);

/* The transaction that wrote the newest record. */
TransactionId tl_record_writer(Oid function);

List *tl_add_to_record(List *record, TlFamily family, Oid holder, const char *version);

/* The holder's version, or NULL if that is the running one. */
const char *tl_stale_version(const List *record, TlFamily family, Oid holder);

/* Those of the families that the record puts at another version, for any holder. */
TlFamilySet tl_outdated_families(const List *record, TlFamilySet families);

/* The TlDependents that the record puts at another version, each with just those families. */
List *tl_stale_dependents(const List *record, TlFamilySet families);

/* Waits for any other writer, keeps them out until the transaction ends, and reads the record. */
List *tl_lock_record(Oid function);

/* Puts all but the stale dependents at the running version. Needs no privilege. */
void tl_renew_record(Oid function, const List *record, const List *stale);

#endif
