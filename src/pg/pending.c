/* The functions that the SQL scripts declare and that are not written yet. */
#include "postgres.h"

#include "fmgr.h"

#define PENDING(name)                                                                              \
	__attribute__((weak)) PGDLLEXPORT Datum name(PG_FUNCTION_ARGS);                                \
	__attribute__((weak)) PGDLLEXPORT const Pg_finfo_record *pg_finfo_##name(void);                \
	Datum name(PG_FUNCTION_ARGS)                                                                   \
	{                                                                                              \
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED), errmsg("not written yet"));         \
	}                                                                                              \
	PG_FUNCTION_INFO_V1(name)

PENDING(tl_name_keys);
PENDING(tl_fix_mojibake_read_as);
