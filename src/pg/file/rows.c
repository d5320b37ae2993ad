/* translit_rows(): the typed rows of a file, with no table to load them into. */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/typcache.h"

#include "pg/file/reading.h"
#include "pg/text.h"

enum
{
	SHAPE,
	DATA,
	OPTIONS
};

static void
describe_place(void *argument)
{
	const TlReading *reading = argument;

	tl_reading_describe("reading", reading, reading->place);
}

/* The parser has checked the right to name the type, as it does for any other. */
static TlFileTable
table_of(FunctionCallInfo fcinfo)
{
	Oid type;
	TupleDesc description;

	if (get_call_result_type(fcinfo, &type, &description) != TYPEFUNC_COMPOSITE)
		ereport(
			ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
			errmsg("the first argument of translit_rows() has to have a row type"),
			errhint("Pass NULL::name for a table or a composite type. Or pass NULL::record, and "
					"list the columns after AS."));

	/* Only the type's own description tells which columns are generated. */
	if (type != RECORDOID)
		description = lookup_rowtype_tupdesc_copy(type, -1);
	return tl_file_table(format_type_be(type), description);
}

/* A column that the file lacks is NULL, which its domain may forbid. */
static void
check_missing_columns(TlReading *reading)
{
	ListCell *cell;

	foreach (cell, reading->table.columns)
	{
		Form_pg_attribute column = lfirst(cell);

		reading->place.column = NameStr(column->attname);
		if (!bms_is_member(column->attnum, reading->columns.filled) &&
			get_typtype(column->atttypid) == TYPTYPE_DOMAIN)
			domain_check((Datum) 0, true, column->atttypid, NULL, NULL);
	}
	reading->place.column = NULL;
}

static void
store_rows(TlReading *reading, const ReturnSetInfo *result)
{
	Datum *values = palloc(result->setDesc->natts * sizeof(Datum));
	bool *nulls = palloc(result->setDesc->natts * sizeof(bool));
	MemoryContext row_context =
		AllocSetContextCreate(CurrentMemoryContext, "translit row", ALLOCSET_DEFAULT_SIZES);

	MemoryContextSwitchTo(row_context);
	while (tl_reading_next(reading) != NULL)
	{
		CHECK_FOR_INTERRUPTS();
		tl_reading_convert(reading, values, nulls);
		tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
		MemoryContextReset(row_context);
	}
	if (tuplestore_tuple_count(result->setResult) > 0)
		check_missing_columns(reading);
}

/*
 * A bad value's error gets the hint that it would in a load. It is raised again in any case, so no
 * subtransaction is needed.
 */
static void
store_rows_with_hints(TlReading *reading, const ReturnSetInfo *result)
{
	MemoryContext caller = CurrentMemoryContext;

	PG_TRY();
	{
		store_rows(reading, result);
	}
	PG_CATCH();
	{
		if (reading->is_refused || reading->place.line == 0 ||
			ERRCODE_TO_CATEGORY(geterrcode()) != ERRCODE_DATA_EXCEPTION)
			PG_RE_THROW();
		MemoryContextSwitchTo(caller);

		ErrorData *error = CopyErrorData();

		FlushErrorState();
		tl_reading_recover(reading, error);
		tl_reading_confirm(reading);
		ReThrowError(error);
	}
	PG_END_TRY();
}

/* The rows are stored before any is returned, since the end of the file may yet refuse it. */
PG_FUNCTION_INFO_V1(tl_translit_rows);
Datum
tl_translit_rows(PG_FUNCTION_ARGS)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "translit rows", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	TlFileTable table = table_of(fcinfo);
	TlFileOptions options = tl_file_options(fcinfo, (TlFileArguments){.options = OPTIONS});

	InitMaterializedSRF(fcinfo, MAT_SRF_BLESS);
	if (!PG_ARGISNULL(DATA))
	{
		TlReading *reading = palloc0(sizeof(*reading));
		ErrorContextCallback place = {error_context_stack, describe_place, reading};

		reading->input.data = tl_text_bytes(PG_GETARG_BYTEA_PP(DATA));
		error_context_stack = &place;
		tl_reading_open(reading, &options, table);
		store_rows_with_hints(reading, (ReturnSetInfo *) fcinfo->resultinfo);
		error_context_stack = place.previous;
		tl_reading_report_skipped(reading);
		tl_reading_close(reading);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	return (Datum) 0;
}
