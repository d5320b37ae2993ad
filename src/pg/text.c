#include "postgres.h"

#include "catalog/pg_conversion.h"
#include "catalog/pg_namespace.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include <unicode/uchar.h>

#include "base/buffer.h"
#include "pg/text.h"

/* PostgreSQL's converters and validators cannot be cancelled, so they get a piece at a time. */
#define PIECE_BYTES 65536

/* The whole characters at the start of the text that are valid; 22021 if there are none. */
static TlText
valid_piece(int encoding, TlText rest)
{
	int valid = pg_encoding_verifymbstr(encoding, rest.bytes, (int) Min(rest.length, PIECE_BYTES));

	if (valid == 0)
		report_invalid_encoding(encoding, rest.bytes, (int) rest.length);
	CHECK_FOR_INTERRUPTS();
	return (TlText){rest.bytes, valid};
}

static TlText
after(TlText piece, TlText whole)
{
	return tl_text_between(tl_text_end(piece), tl_text_end(whole));
}

/* Ours is faster on short UTF-8. Where it objects, PostgreSQL's finds the place for the message. */
static inline TlText
verified_as(int encoding, TlText given)
{
	if (likely(encoding == PG_UTF8 && tl_utf8_is_valid(given)))
		return given;
	for (TlText rest = given; rest.length > 0;)
		rest = after(valid_piece(encoding, rest), rest);
	return given;
}

TlText
tl_verified(TlText in_server_encoding)
{
	return verified_as(GetDatabaseEncoding(), in_server_encoding);
}

/* Not pg_server_to_any(), which looks the converter up in search_path, and for each value. */
static FmgrInfo *
converter_for(int from, int to)
{
	static FmgrInfo converters[2];
	FmgrInfo *converter = &converters[to == PG_UTF8];

	if (OidIsValid(converter->fn_oid))
		return converter;

	Oid function = FindDefaultConversion(PG_CATALOG_NAMESPACE, from, to);

	if (!OidIsValid(function))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("PostgreSQL cannot convert between %s and UTF8", GetDatabaseEncodingName()));
	fmgr_info_cxt(function, converter, TopMemoryContext);
	return converter;
}

/* EUC_JIS_2004 has single codes for some letters with a diacritic, so those are not parted. */
static TlText
utf8_piece(TlText rest)
{
	const char *end = tl_text_end(tl_utf8_clip(rest, PIECE_BYTES));

	while (end < tl_text_end(rest) && u_hasBinaryProperty(tl_utf8_peek(end), UCHAR_DIACRITIC))
		tl_utf8_next(&end);
	CHECK_FOR_INTERRUPTS();
	return tl_text_between(rest.bytes, end);
}

static TlText
converted(TlText given, int from, int to)
{
	FmgrInfo *converter = converter_for(from, to);
	TlBuffer result = {.arena = CurrentMemoryContext};

	for (TlText rest = given; rest.length > 0;)
	{
		TlText piece = from == PG_UTF8 ? utf8_piece(rest) : valid_piece(from, rest);
		char *out = tl_buffer_reserve(&result, piece.length * MAX_CONVERSION_GROWTH);

		FunctionCall6(converter, Int32GetDatum(from), Int32GetDatum(to),
					  CStringGetDatum(piece.bytes), CStringGetDatum(out),
					  Int32GetDatum((int32) piece.length), BoolGetDatum(false));
		result.length += strlen(out);
		rest = after(piece, rest);
	}
	return tl_buffer_text(&result);
}

static bool
needs_conversion(int encoding, TlText given)
{
	return encoding != PG_UTF8 && encoding != PG_SQL_ASCII && tl_ascii_prefix(given) < given.length;
}

TlText
tl_to_utf8(TlText in_server_encoding)
{
	int encoding = GetDatabaseEncoding();

	if (unlikely(needs_conversion(encoding, in_server_encoding)))
		return converted(in_server_encoding, encoding, PG_UTF8);
	return verified_as(PG_UTF8, in_server_encoding);
}

TlText
tl_in_server_encoding(TlText utf8)
{
	int encoding = GetDatabaseEncoding();

	return needs_conversion(encoding, utf8) ? converted(utf8, PG_UTF8, encoding) : utf8;
}

text *
tl_from_utf8(TlText utf8)
{
	TlText result = tl_in_server_encoding(utf8);

	if (result.length > MaxAllocSize - VARHDRSZ)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("result is longer than the 1 GB that a value can hold"));

	/* cstring_to_text_with_len() would keep a cancel waiting while it copies a gigabyte. */
	text *value = palloc(VARHDRSZ + result.length);

	SET_VARSIZE(value, VARHDRSZ + result.length);
	for (size_t at = 0; at < result.length; at += PIECE_BYTES)
	{
		CHECK_FOR_INTERRUPTS();
		memcpy(VARDATA(value) + at, result.bytes + at, Min(result.length - at, PIECE_BYTES));
	}
	return value;
}
