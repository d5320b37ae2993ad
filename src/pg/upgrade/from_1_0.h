/* Release 1.0 kept its record in a table, with one version for all functions. */
#ifndef TL_PG_UPGRADE_FROM_1_0_H
#define TL_PG_UPGRADE_FROM_1_0_H

#include "nodes/pg_list.h"

#define TL_UPDATE_HINT "Run ALTER EXTENSION translit UPDATE, and then CALL translit_refresh()."

/* That table as a record of families. */
List *tl_read_1_0_record(void);

#endif
