/* encoding_scan(): what each column of a table would lose in a code page. */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_type.h"
#include "funcapi.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "pg/encoding/fit.h"
#include "pg/encoding/functions.h"
#include "pg/table_scan.h"
#include "pg/text.h"

/* What encoding_scan() has found in a column. */
typedef struct ColumnScan
{
	NameData name;
	TlEncoding *encoding;
	FmgrInfo output;
	int64 rows_lossy;
	TlMisfits lost;
	text *example;
	int32 max_bytes; /* -1 while there has been no value */
} ColumnScan;

/* Whether the type's text form can hold any character, as that of an extension's type may. */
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

	if (tl_collect_misfits(column->encoding, utf8, &column->lost) && column->rows_lossy++ == 0)
		column->example = cstring_to_text(string);
	MemoryContextSwitchTo(row_context);
}

PG_FUNCTION_INFO_V1(tl_encoding_scan);
Datum
tl_encoding_scan(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	TlTableScan scan = {.start_column = start_column,
						.argument = tl_encoding_argument(fcinfo, 1),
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
