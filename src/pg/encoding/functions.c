/* The SQL functions on code pages. */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_type.h"
#include "funcapi.h"
#include "mb/pg_wchar.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "pg/encoding/convert.h"
#include "pg/encoding/database.h"
#include "pg/encoding/fit.h"
#include "pg/encoding/names.h"
#include "pg/errors.h"
#include "pg/table_scan.h"
#include "pg/text.h"
#include "pg/upgrade/guard.h"

/* The characters that do not fit, each once, in the order met. */
typedef struct Misfits
{
	Bitmapset *seen;
	TlBuffer chars;
} Misfits;

/* What encoding_scan() has found in a column. */
typedef struct ColumnScan
{
	NameData name;
	TlEncoding *encoding;
	FmgrInfo output;
	int64 rows_lossy;
	Misfits lost;
	text *example;
	int32 max_bytes; /* -1 while there has been no value */
} ColumnScan;

static TlText
utf8_argument(FunctionCallInfo fcinfo, int number)
{
	return tl_to_utf8(tl_text_bytes(PG_GETARG_TEXT_PP(number)));
}

static TlEncoding *
encoding_argument(FunctionCallInfo fcinfo, int number)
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
	TlEncoding *named = PG_ARGISNULL(1) ? NULL : encoding_argument(fcinfo, 1);
	bool replace = replaces_errors(fcinfo, 2);
	size_t mark;
	TlEncoding *encoding = tl_encoding_of_data(named, data, &mark);
	TlBuffer out = {.arena = CurrentMemoryContext};
	size_t good =
		mark + tl_decode(encoding, (TlText){data.bytes + mark, data.length - mark}, replace, &out);

	if (good < data.length && !replace)
		tl_raise_bad_bytes(encoding, (TlText){data.bytes + good, data.length - good}, good);
	PG_RETURN_TEXT_P(tl_from_utf8(tl_buffer_text(&out)));
}

PG_FUNCTION_INFO_V1(tl_is_decodable);
Datum
tl_is_decodable(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();

	TlText data = tl_text_bytes(PG_GETARG_BYTEA_PP(0));
	TlEncoding *named = PG_ARGISNULL(1) ? NULL : encoding_argument(fcinfo, 1);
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

	TlEncoding *encoding = encoding_argument(fcinfo, 1);
	TlBuffer out = {.arena = CurrentMemoryContext};

	tl_buffer_reserve(&out, VARHDRSZ);
	out.length = VARHDRSZ;
	if (PG_ARGISNULL(2) ? encoding->needs_mark : PG_GETARG_BOOL(2))
	{
		if (encoding->mark.length == 0)
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("encoding \"%s\" has no byte order mark", encoding->name),
					errhint("UTF8, UTF-16 and UTF-32 have one."));
		tl_buffer_append(&out, encoding->mark);
	}
	tl_encode(encoding, utf8_argument(fcinfo, 0), replaces_errors(fcinfo, 3), &out);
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
	TlText string = utf8_argument(fcinfo, 0);

	PG_RETURN_BOOL(tl_encoding_fitting_prefix(encoding_argument(fcinfo, 1), string) ==
				   string.length);
}

/* Returns whether the string has any. Allocates in the current memory context. */
static bool
collect_misfits(TlEncoding *encoding, TlText string, Misfits *misfits)
{
	const char *cursor = string.bytes;
	const char *end = string.bytes + string.length;
	bool found = false;

	while ((cursor += tl_encoding_fitting_prefix(encoding, (TlText){cursor, end - cursor})) < end)
	{
		TlChar c = tl_utf8_next(&cursor);

		found = true;
		if (!bms_is_member(c, misfits->seen))
		{
			misfits->seen = bms_add_member(misfits->seen, c);
			tl_buffer_append_char(&misfits->chars, c);
		}
	}
	return found;
}

PG_FUNCTION_INFO_V1(tl_unencodable_chars);
Datum
tl_unencodable_chars(PG_FUNCTION_ARGS)
{
	Misfits misfits = {.chars.arena = CurrentMemoryContext};

	collect_misfits(encoding_argument(fcinfo, 1), utf8_argument(fcinfo, 0), &misfits);
	PG_RETURN_TEXT_P(tl_from_utf8(tl_buffer_text(&misfits.chars)));
}

PG_FUNCTION_INFO_V1(tl_encoding_is_subset_sql);
Datum
tl_encoding_is_subset_sql(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(
		tl_encoding_is_subset(encoding_argument(fcinfo, 0), encoding_argument(fcinfo, 1)));
}

/* Whether the text form of the type can hold any character. An extension's type may, as hstore
 * does. */
static bool
holds_text(Oid type)
{
	Oid base = getBaseType(type);
	Oid element = get_element_type(base);
	char category;
	bool is_preferred;

	if (OidIsValid(element))
		return holds_text(element);
	if (type_is_multirange(base))
		return holds_text(get_multirange_range(base));
	if (type_is_range(base))
		return holds_text(get_range_subtype(base));
	get_type_category_preferred(base, &category, &is_preferred);
	return category == TYPCATEGORY_STRING || category == TYPCATEGORY_ENUM ||
		   category == TYPCATEGORY_COMPOSITE || base == JSONOID || base == JSONBOID ||
		   base == JSONPATHOID || base == XMLOID || base == TSVECTOROID || base == TSQUERYOID ||
		   (category == TYPCATEGORY_USER && base >= FirstNormalObjectId);
}

static void *
start_column(const FormData_pg_attribute *attribute, void *encoding)
{
	if (!holds_text(attribute->atttypid))
		return NULL;

	ColumnScan *column = palloc(sizeof(*column));
	Oid output;
	bool is_varlena;

	*column = (ColumnScan){.name = attribute->attname,
						   .encoding = encoding,
						   .lost.chars.arena = CurrentMemoryContext,
						   .max_bytes = -1};
	getTypeOutputInfo(attribute->atttypid, &output, &is_varlena);
	fmgr_info(output, &column->output);
	return column;
}

static void
scan_value(void *state, Datum value)
{
	ColumnScan *column = state;
	const char *string = OutputFunctionCall(&column->output, value);
	TlText utf8 = tl_to_utf8(tl_text(string));
	TlBuffer encoded = {.arena = CurrentMemoryContext};

	tl_encode(column->encoding, utf8, true, &encoded);
	column->max_bytes = Max(column->max_bytes, (int32) Min(encoded.length, PG_INT32_MAX));

	MemoryContext row_context = MemoryContextSwitchTo(column->lost.chars.arena);

	if (collect_misfits(column->encoding, utf8, &column->lost) && column->rows_lossy++ == 0)
		column->example = cstring_to_text(string);
	MemoryContextSwitchTo(row_context);
}

PG_FUNCTION_INFO_V1(tl_encoding_scan);
Datum
tl_encoding_scan(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	TlTableScan scan = {.start_column = start_column,
						.argument = encoding_argument(fcinfo, 1),
						.visit = scan_value};
	ListCell *cell;

	tl_scan_table(PG_GETARG_OID(0), &scan);
	InitMaterializedSRF(fcinfo, 0);
	foreach (cell, scan.columns)
	{
		ColumnScan *column = lfirst(cell);
		Datum values[] = {NameGetDatum(&column->name),
						  Int64GetDatum(scan.rows),
						  Int64GetDatum(column->rows_lossy),
						  PointerGetDatum(tl_from_utf8(tl_buffer_text(&column->lost.chars))),
						  PointerGetDatum(column->example),
						  Int32GetDatum(column->max_bytes)};
		bool nulls[] = {false, false, false, false, column->example == NULL, column->max_bytes < 0};

		tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
	}
	return (Datum) 0;
}
