/* Everything in the database that can lead to a call of one of our functions. */
#ifndef TL_PG_UPGRADE_CALLERS_H
#define TL_PG_UPGRADE_CALLERS_H

#include "catalog/objectaddress.h"

#include "pg/upgrade/families.h"

/* Joins the families of an object that reaches us by a way with no ambiguous operator in it. */
#define TL_CERTAIN_CALL TL_FAMILY_BIT(TL_FAMILY_COUNT + 1)

typedef struct TlCaller
{
	ObjectAddress object; /* of any kind, and never a column */
	TlFamilySet families;
} TlCaller;

/* The TlCallers of the families, each once. */
List *tl_find_callers(TlFamilySet families);

#endif
