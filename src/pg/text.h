/*
 * The door between text values and the lower layers, which trust their UTF-8 to be well-formed.
 *
 * A text value need not be valid in the database's encoding: shared catalogs and pg_stat_activity
 * hold the bytes of other databases. So every text from outside comes in through a function here,
 * unless tl_transform_run_unchecked() finds it well-formed on the way.
 */
#ifndef TL_PG_TEXT_H
#define TL_PG_TEXT_H

#include "base/utf8.h"
#include "pg/compat.h"

/* The bytes of a detoasted value, unchecked. By itself it is for bytea, and for comparing. */
static inline TlText
tl_text_bytes(const text *value)
{
	return (TlText){VARDATA_ANY(value), VARSIZE_ANY_EXHDR(value)};
}

/* For text that stays in the database's encoding. Returns it if it is valid there, else 22021. */
TlText tl_verified(TlText in_server_encoding);

/* Well-formed UTF-8, else 22021. Copies only if it must convert. SQL_ASCII is read as UTF-8. */
TlText tl_to_utf8(TlText in_server_encoding);

/* The same for a value that may be toasted, such as PG_GETARG_DATUM(0). */
#define tl_datum_to_utf8(datum) tl_to_utf8(tl_text_bytes(DatumGetTextPP(datum)))

/* The text itself, or a converted and terminated copy. 22P05 if the database cannot hold it. */
TlText tl_in_server_encoding(TlText utf8);

/* The same as a new value; 54000 past the size of one. */
text *tl_from_utf8(TlText utf8);

#endif
