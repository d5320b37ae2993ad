/* The objects that store, or make a promise about, results that depend on a version. */
#ifndef TL_PG_UPGRADE_DEPENDENTS_H
#define TL_PG_UPGRADE_DEPENDENTS_H

#include "catalog/objectaddress.h"

#include "pg/upgrade/families.h"

/*
 * In the order of a refresh: updates need sound indexes, a row must be in its partition to be
 * updated, and constraints judge the final rows.
 */
typedef enum TlDependentKind
{
	TL_INDEX,
	TL_PARTITION_KEY,
	TL_GENERATED_COLUMN,
	TL_TABLE_CONSTRAINT,
	TL_DOMAIN_CONSTRAINT
} TlDependentKind;

typedef struct TlDependent
{
	TlDependentKind kind;
	ObjectAddress address; /* for a partition key, its table's */
	Oid holder;            /* its table or domain */
	TlFamilySet families;
	bool is_certain; /* it does not rest on what an operator in a string body is */
} TlDependent;

/* Those of the families, by kind. Takes no lock on them, so any may be gone when it is used. */
List *tl_find_dependents(TlFamilySet families);

/* For messages: "index public.names_idx". */
char *tl_dependent_description(const TlDependent *dependent);

#endif
