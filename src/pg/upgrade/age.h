/* Proofs that a dependent holds no result of another version, whatever the record says. */
#ifndef TL_PG_UPGRADE_AGE_H
#define TL_PG_UPGRADE_AGE_H

#include "pg/upgrade/dependents.h"

/* Whether this transaction created it. */
bool tl_dependent_is_new(const TlDependent *dependent);

/* Whether no other transaction has committed a row that it covers. False if in doubt. */
bool tl_dependent_is_empty(const TlDependent *dependent);

#endif
