/*
 * The table translit_versions, which says under which version stored values were computed.
 *
 * The record is the rows of the newest generation. A row speaks for one holder, a table or domain,
 * or with InvalidOid for all the others. Rows are only ever added, so writers never wait for each
 * other. pg_upgrade keeps the rows and the holders' OIDs; pg_dump leaves the rows out.
 */
#ifndef TL_PG_UPGRADE_RECORD_H
#define TL_PG_UPGRADE_RECORD_H

#include "nodes/pg_list.h"

Oid tl_record_table(void);

/* What is committed by now, or written by this transaction, whatever its snapshot. */
List *tl_read_record(void);

/* Whether it puts every holder at the running version. */
bool tl_record_is_current(const List *record);

/* The holder's version, or NULL if that is the running one. */
const char *tl_stale_version(const List *record, Oid holder);

/* Adds a row to the generation after that of the given record. Needs no privilege. */
void tl_supersede_record(const List *record, Oid holder, const char *version);

#endif
