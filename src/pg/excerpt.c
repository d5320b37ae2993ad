#include "postgres.h"

#include "mb/pg_wchar.h"

#include "pg/excerpt.h"

char *
tl_excerpt(TlText value, int most_bytes)
{
	/* An SQL_ASCII database holds UTF-8 for all we know, and a client may check that. */
	int encoding = GetDatabaseEncoding() == PG_SQL_ASCII ? PG_UTF8 : GetDatabaseEncoding();
	int shown = value.length <= (size_t) most_bytes
					? (int) value.length
					: pg_encoding_mbcliplen(encoding, value.bytes, (int) value.length, most_bytes);

	return psprintf("%.*s%s", shown, value.bytes, (size_t) shown < value.length ? "..." : "");
}
