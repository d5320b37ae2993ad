/* The SQL functions on code pages. */
#include "postgres.h"

#include "access/relation.h"
#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "funcapi.h"
#include "mb/pg_wchar.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "pg/encoding/convert.h"
#include "pg/encoding/fit.h"
#include "pg/encoding/names.h"
#include "pg/errors.h"
#include "pg/relation.h"
#include "pg/text.h"
#include "pg/upgrade/guard.h"

#define ROWS_PER_FETCH 100

/* The characters that do not fit, each once, in the order met. */
typedef struct Misfits
{
	Bitmapset *seen;
	TlBuffer chars;
} Misfits;

/* What encoding_scan() has found in a column. */
typedef struct ColumnScan
{
	Name name;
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

/* Whether tl_from_utf8() would succeed. */
static bool
database_can_hold(TlText utf8)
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
				   database_can_hold(tl_buffer_text(&out)));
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

/* Whether the text form of the type can hold any character. */
static bool
holds_text(Oid type)
{
	Oid base = getBaseType(type);
	Oid element = get_element_type(base);
	char category;
	bool is_preferred;

	if (OidIsValid(element))
		return holds_text(element);
	get_type_category_preferred(base, &category, &is_preferred);
	return category == TYPCATEGORY_STRING || category == TYPCATEGORY_ENUM ||
		   category == TYPCATEGORY_COMPOSITE || base == JSONOID || base == JSONBOID ||
		   base == XMLOID || base == TSVECTOROID;
}

/* Returns the columns to scan, and writes the query that reads them. */
static List *
plan_scan(Relation source, StringInfo query)
{
	TupleDesc description = RelationGetDescr(source);
	List *columns = NIL;

	appendStringInfoString(query, "SELECT ");
	for (int i = 0; i < description->natts; i++)
	{
		Form_pg_attribute attribute = TupleDescAttr(description, i);
		Oid output;
		bool is_varlena;

		if (attribute->attisdropped || !holds_text(attribute->atttypid))
			continue;

		ColumnScan *column = palloc(sizeof(*column));

		*column = (ColumnScan){
			.name = palloc(NAMEDATALEN), .lost.chars.arena = CurrentMemoryContext, .max_bytes = -1};
		*column->name = attribute->attname;
		getTypeOutputInfo(attribute->atttypid, &output, &is_varlena);
		fmgr_info(output, &column->output);
		appendStringInfo(query, "%s%s", columns != NIL ? ", " : "",
						 quote_identifier(NameStr(attribute->attname)));
		columns = lappend(columns, column);
	}
	appendStringInfo(query, " FROM %s", tl_relation_sql_name(source));
	return columns;
}

static void
scan_value(TlEncoding *encoding, ColumnScan *column, Datum value, MemoryContext scratch)
{
	MemoryContext lasting = MemoryContextSwitchTo(scratch);
	const char *string = OutputFunctionCall(&column->output, value);
	TlText utf8 = tl_to_utf8(tl_text(string));
	TlBuffer encoded = {.arena = scratch};

	tl_encode(encoding, utf8, true, &encoded);
	column->max_bytes = Max(column->max_bytes, (int32) Min(encoded.length, PG_INT32_MAX));
	MemoryContextSwitchTo(lasting);
	if (collect_misfits(encoding, utf8, &column->lost) && column->rows_lossy++ == 0)
		column->example = cstring_to_text(string);
	MemoryContextReset(scratch);
}

/* Returns the number of rows. */
static int64
scan_rows(TlEncoding *encoding, const char *query, List *columns)
{
	MemoryContext lasting = CurrentMemoryContext;
	MemoryContext scratch = tl_arena_create(lasting, "translit encoding scan");
	int64 rows = 0;
	uint64 fetched;

	SPI_connect();

	Portal cursor = SPI_cursor_open_with_args(NULL, query, 0, NULL, NULL, NULL, true, 0);

	do
	{
		SPI_cursor_fetch(cursor, true, ROWS_PER_FETCH);
		MemoryContextSwitchTo(lasting);

		SPITupleTable *table = SPI_tuptable;
		ListCell *cell;

		fetched = table->numvals;
		for (uint64 row = 0; row < fetched; row++, rows++)
			foreach (cell, columns)
			{
				bool is_null;
				Datum value = SPI_getbinval(table->vals[row], table->tupdesc,
											foreach_current_index(cell) + 1, &is_null);

				if (!is_null)
					scan_value(encoding, lfirst(cell), value, scratch);
			}
		SPI_freetuptable(table);
	} while (fetched > 0);
	SPI_cursor_close(cursor);
	SPI_finish();
	return rows;
}

PG_FUNCTION_INFO_V1(tl_encoding_scan);
Datum
tl_encoding_scan(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	TlEncoding *encoding = encoding_argument(fcinfo, 1);
	Relation source = tl_relation_open(PG_GETARG_OID(0), AccessShareLock);
	StringInfo query = makeStringInfo();
	List *columns = plan_scan(source, query);
	int64 rows = scan_rows(encoding, query->data, columns);
	ListCell *cell;

	relation_close(source, NoLock);
	InitMaterializedSRF(fcinfo, 0);
	foreach (cell, columns)
	{
		ColumnScan *column = lfirst(cell);
		Datum values[] = {NameGetDatum(column->name),
						  Int64GetDatum(rows),
						  Int64GetDatum(column->rows_lossy),
						  PointerGetDatum(tl_from_utf8(tl_buffer_text(&column->lost.chars))),
						  PointerGetDatum(column->example),
						  Int32GetDatum(column->max_bytes)};
		bool nulls[] = {false, false, false, false, column->example == NULL, column->max_bytes < 0};

		tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
	}
	return (Datum) 0;
}
