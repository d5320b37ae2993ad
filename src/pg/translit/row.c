/* translit_row(): every text column of a row. */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "funcapi.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "pg/text.h"
#include "pg/translit/transforms.h"
#include "pg/upgrade/guard.h"

PG_FUNCTION_INFO_V1(tl_translit_row);

typedef struct Column
{
	Oid base_type;
	int32 base_typmod;
	void *domain_cache;
} Column;

typedef struct RowCall
{
	TlTransformMemo memo;
	Oid domain; /* over the row type, or InvalidOid */
	void *domain_cache;
	uint64 row_type_identifier; /* changes with the type's columns */
	Column *columns;
} RowCall;

static RowCall *
prepare_call(FmgrInfo *function)
{
	if (function->fn_extra != NULL)
		return function->fn_extra;

	Oid type = get_fn_expr_argtype(function, 0);

	if (!type_is_rowtype(type))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("translit_row takes a row, not a value of type %s", format_type_be(type)),
				errhint("For a single value, use translit."));

	RowCall *call = MemoryContextAllocZero(function->fn_mcxt, sizeof(RowCall));

	call->domain = getBaseType(type) == type ? InvalidOid : type;
	return function->fn_extra = call;
}

static void
describe_columns(RowCall *call, TupleDesc row_type, MemoryContext context)
{
	uint64 identifier = assign_record_type_identifier(row_type->tdtypeid, row_type->tdtypmod);

	if (identifier == call->row_type_identifier)
		return;
	call->row_type_identifier = 0;
	call->columns = tl_resize(context, call->columns, row_type->natts * sizeof(Column));
	for (int i = 0; i < row_type->natts; i++)
	{
		Form_pg_attribute attribute = TupleDescAttr(row_type, i);
		Column *column = &call->columns[i];

		*column = (Column){.base_typmod = attribute->atttypmod};
		if (!attribute->attisdropped)
			column->base_type = getBaseTypeAndTypmod(attribute->atttypid, &column->base_typmod);
	}
	call->row_type_identifier = identifier;
}

static Datum
transform_column(TlTransform *transform, const Column *column, Datum value)
{
	/* The padding of char(n) is no part of its text. */
	if (column->base_type == BPCHAROID)
		value = DirectFunctionCall1(rtrim1, value);
	value = PointerGetDatum(tl_transform_value(transform, DatumGetTextPP(value)));
	if (column->base_type == TEXTOID)
		return value;
	return DirectFunctionCall3(column->base_type == BPCHAROID ? bpchar : varchar, value,
							   Int32GetDatum(column->base_typmod), BoolGetDatum(false));
}

static void
name_column(void *attribute)
{
	errcontext("column \"%s\"", NameStr(((Form_pg_attribute) attribute)->attname));
}

static void
transform_columns(FunctionCallInfo fcinfo, TupleDesc row_type, Datum *values, const bool *nulls)
{
	RowCall *call = fcinfo->flinfo->fn_extra;

	for (int i = 0; i < row_type->natts; i++)
	{
		Form_pg_attribute attribute = TupleDescAttr(row_type, i);
		Column *column = &call->columns[i];
		Oid type = column->base_type;

		if (nulls[i] || (type != TEXTOID && type != VARCHAROID && type != BPCHAROID))
			continue;

		/* For each column, because a domain's constraint may open other transforms. */
		TlTransform *transform = tl_transform_argument(fcinfo, TL_SOURCE_ID, &call->memo);
		ErrorContextCallback context = {error_context_stack, name_column, attribute};

		error_context_stack = &context;
		values[i] = transform_column(transform, column, values[i]);
		if (attribute->atttypid != type)
			domain_check(values[i], false, attribute->atttypid, &column->domain_cache,
						 fcinfo->flinfo->fn_mcxt);
		error_context_stack = context.previous;
	}
}

Datum
tl_translit_row(PG_FUNCTION_ARGS)
{
	RowCall *call = prepare_call(fcinfo->flinfo);

	tl_check_version(TL_FAMILY_TRANSLIT);
	/* The id is checked even for a row with no text. */
	tl_transform_argument(fcinfo, TL_SOURCE_ID, &call->memo);

	HeapTupleHeader header = PG_GETARG_HEAPTUPLEHEADER(0);
	HeapTupleData row = {.t_len = HeapTupleHeaderGetDatumLength(header), .t_data = header};
	TupleDesc row_type =
		lookup_rowtype_tupdesc(HeapTupleHeaderGetTypeId(header), HeapTupleHeaderGetTypMod(header));
	Datum *values = palloc(row_type->natts * sizeof(Datum));
	bool *nulls = palloc(row_type->natts * sizeof(bool));

	describe_columns(call, row_type, fcinfo->flinfo->fn_mcxt);
	heap_deform_tuple(&row, row_type, values, nulls);
	transform_columns(fcinfo, row_type, values, nulls);

	Datum result = HeapTupleGetDatum(heap_form_tuple(row_type, values, nulls));

	ReleaseTupleDesc(row_type);
	if (OidIsValid(call->domain))
		domain_check(result, false, call->domain, &call->domain_cache, fcinfo->flinfo->fn_mcxt);
	return result;
}
