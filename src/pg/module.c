/* What PostgreSQL looks for when it loads the library. */
#include "postgres.h"

#include "utils/guc.h"

#include "pg/translit/transforms.h"

PG_MODULE_MAGIC;

PGDLLEXPORT void _PG_init(void);

void
_PG_init(void)
{
	tl_define_engine_setting();
	MarkGUCPrefixReserved("translit");
}
