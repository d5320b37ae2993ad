#include "postgres.h"

#include "mb/pg_wchar.h"
#include "utils/memutils.h"

#include "pg/encoding/convert.h"
#include "pg/encoding/database.h"
#include "pg/encoding/names.h"

bool
tl_database_can_hold(TlText utf8)
{
	TlBuffer converted = {.arena = CurrentMemoryContext};

	if (utf8.length > MaxAllocSize - VARHDRSZ)
		return false;
	if (GetDatabaseEncoding() == PG_UTF8 || GetDatabaseEncoding() == PG_SQL_ASCII ||
		tl_ascii_prefix(utf8) == utf8.length)
		return true;
	return tl_encode_unchecked(tl_encoding_open(tl_text(GetDatabaseEncodingName())), utf8,
							   &converted);
}
