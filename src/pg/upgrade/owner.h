/*
 * Running what belongs to a table's owner, such as its triggers and the functions in its indexes.
 * As in REINDEX, those get the owner's rights and not the caller's.
 */
#ifndef TL_PG_UPGRADE_OWNER_H
#define TL_PG_UPGRADE_OWNER_H

typedef struct TlCallerState
{
	Oid role;
	int security;
	int settings;
} TlCallerState;

/* No row security policy applies to the owner meanwhile. An abort restores the caller too. */
TlCallerState tl_act_as_owner(Oid owner);

void tl_act_as_caller(TlCallerState caller);

#endif
