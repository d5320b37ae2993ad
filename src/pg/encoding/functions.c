/* The SQL functions that convert one value to or from a code page, or ask if that is possible. */
#include "postgres.h"

#include "utils/memutils.h"

#include "pg/encoding/convert.h"
#include "pg/encoding/database.h"
#include "pg/encoding/fit.h"
#include "pg/encoding/functions.h"
#include "pg/encoding/mark.h"
#include "pg/encoding/names.h"
#include "pg/errors.h"
#include "pg/text.h"
#include "pg/upgrade/guard.h"

TlEncoding *
tl_encoding_argument(FunctionCallInfo fcinfo, int number)
{
	TlEncoding *encoding = tl_encoding_open(tl_text_bytes(PG_GETARG_TEXT_PP(number)));

	if (tl_encoding_has_version(encoding))
		tl_check_version(TL_FAMILY_CODE_PAGES);
	return encoding;
}

static bool
replaces_errors(FunctionCallInfo fcinfo, int number)
{
	static const char *const choices[] = {"error", "replace", NULL};

	return tl_choose("on_error", PG_GETARG_TEXT_PP(number), choices) == 1;
}

PG_FUNCTION_INFO_V1(tl_decode_text);
Datum
tl_decode_text(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0) || PG_ARGISNULL(2))
		PG_RETURN_NULL();

	TlText data = tl_text_bytes(PG_GETARG_BYTEA_PP(0));
	TlEncoding *named = PG_ARGISNULL(1) ? NULL : tl_encoding_argument(fcinfo, 1);
	bool replace = replaces_errors(fcinfo, 2);
	size_t mark;
	TlEncoding *encoding = tl_encoding_of_data(named, data, &mark);
	TlBuffer out = {.arena = CurrentMemoryContext};
	size_t good =
		mark + tl_decode(encoding, (TlText){data.bytes + mark, data.length - mark}, replace, &out);

	if (good < data.length && !replace)
		tl_raise_bad_bytes(encoding, (TlText){data.bytes + good, data.length - good}, good, false);
	PG_RETURN_TEXT_P(tl_from_utf8(tl_buffer_text(&out)));
}

PG_FUNCTION_INFO_V1(tl_is_decodable);
Datum
tl_is_decodable(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();

	TlText data = tl_text_bytes(PG_GETARG_BYTEA_PP(0));
	TlEncoding *named = PG_ARGISNULL(1) ? NULL : tl_encoding_argument(fcinfo, 1);
	size_t mark;
	TlEncoding *encoding = tl_try_encoding_of_data(named, data, &mark);
	TlBuffer out = {.arena = CurrentMemoryContext};

	if (encoding == NULL)
		PG_RETURN_BOOL(false);
	data = (TlText){data.bytes + mark, data.length - mark};
	PG_RETURN_BOOL(tl_decode(encoding, data, false, &out) == data.length &&
				   tl_database_can_hold(tl_buffer_text(&out)));
}

PG_FUNCTION_INFO_V1(tl_encode_text);
Datum
tl_encode_text(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1) || PG_ARGISNULL(3))
		PG_RETURN_NULL();

	TlEncoding *encoding = tl_encoding_argument(fcinfo, 1);
	TlBuffer out = {.arena = CurrentMemoryContext};

	tl_buffer_reserve(&out, VARHDRSZ);
	out.length = VARHDRSZ;
	tl_append_mark(encoding, PG_ARGISNULL(2) ? encoding->needs_mark : PG_GETARG_BOOL(2), &out);
	tl_encode(encoding, tl_datum_to_utf8(PG_GETARG_DATUM(0)), replaces_errors(fcinfo, 3), &out);
	if (out.length > MaxAllocSize)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("encoded text is longer than the 1 GB that a value can hold"));
	SET_VARSIZE(out.bytes, out.length);
	PG_RETURN_BYTEA_P(out.bytes);
}

PG_FUNCTION_INFO_V1(tl_is_encodable);
Datum
tl_is_encodable(PG_FUNCTION_ARGS)
{
	TlText string = tl_datum_to_utf8(PG_GETARG_DATUM(0));

	PG_RETURN_BOOL(tl_encoding_fitting_prefix(tl_encoding_argument(fcinfo, 1), string) ==
				   string.length);
}

PG_FUNCTION_INFO_V1(tl_unencodable_chars);
Datum
tl_unencodable_chars(PG_FUNCTION_ARGS)
{
	TlMisfits misfits = {.chars.arena = CurrentMemoryContext};

	tl_collect_misfits(tl_encoding_argument(fcinfo, 1), tl_datum_to_utf8(PG_GETARG_DATUM(0)),
					   &misfits);
	PG_RETURN_TEXT_P(tl_from_utf8(tl_buffer_text(&misfits.chars)));
}

PG_FUNCTION_INFO_V1(tl_encoding_is_subset_sql);
Datum
tl_encoding_is_subset_sql(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(
		tl_encoding_is_subset(tl_encoding_argument(fcinfo, 0), tl_encoding_argument(fcinfo, 1)));
}
