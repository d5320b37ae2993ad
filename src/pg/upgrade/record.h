/*
 * The record of the versions that computed this database's stored results.
 *
 * It is the body of the function translit_record(). No grant, TRUNCATE or publication reaches a
 * function's body, and reading it takes no lock. pg_upgrade keeps it and the OIDs in it, and
 * pg_dump leaves it out. The materialized view translit_versions is a copy, which we never read.
 */
#ifndef TL_PG_UPGRADE_RECORD_H
#define TL_PG_UPGRADE_RECORD_H

#include "storage/lockdefs.h"
#include "utils/relcache.h"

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

/* translit_versions, or NULL if it is not of that kind. */
Relation tl_open_versions(char kind, LOCKMODE lock);

/* What is committed by now, or written by this transaction, whatever its snapshot. */
List *tl_read_record(Oid function);

List *tl_add_to_record(List *record, TlFamily family, Oid holder, const char *version);

/* The holder's version, or NULL if that is the running one. */
const char *tl_stale_version(const List *record, TlFamily family, Oid holder);

/* Whether the holder has an entry of its own, having been found stale. */
bool tl_record_lists(const List *record, Oid holder);

/* Those of the families that the record puts at another version, for any holder. */
TlFamilySet tl_outdated_families(const List *record, TlFamilySet families);

/* The TlDependents that the record puts at another version, each with just those families. */
List *tl_stale_dependents(const List *record, TlFamilySet families);

/* A writer takes this before it reads. False if another has it, and the caller would not wait. */
bool tl_lock_record(Oid function, bool may_wait);

/* Puts all but the stale dependents at the running version. Needs no privilege. */
void tl_renew_record(Oid function, const List *record, const List *stale);

#endif
