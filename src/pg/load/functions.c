/* translit_load() and translit_load_file(): the arguments, and a load from start to end. */
#include "postgres.h"

#include "access/table.h"
#include "access/xact.h"
#include "catalog/objectaddress.h"
#include "executor/spi.h"
#include "funcapi.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/backend_progress.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "pg/load/attempt.h"
#include "pg/load/direct.h"
#include "pg/load/header.h"
#include "pg/load/rejects.h"
#include "pg/load/values.h"
#include "pg/load/write.h"
#include "pg/relation.h"
#include "pg/text.h"

enum
{
	TARGET,
	SOURCE,
	ENCODING,
	DELIMITER,
	HEADER,
	REJECTS,
	MAX_REJECTS,
	OPTIONS
};

static void
require_argument(FunctionCallInfo fcinfo, int number, const char *name)
{
	if (PG_ARGISNULL(number))
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("%s must not be null", name));
}

/* NULL if there is no table. */
static TlLoadRejects *
rejects_argument(FunctionCallInfo fcinfo, const text *source)
{
	int64 limit = PG_ARGISNULL(MAX_REJECTS) ? -1 : PG_GETARG_INT64(MAX_REJECTS);

	if (!PG_ARGISNULL(MAX_REJECTS) && limit < 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("invalid value for max_rejects: " INT64_FORMAT, limit),
				errhint("Give 0 or more, or NULL for no limit."));
	if (PG_ARGISNULL(REJECTS))
		return NULL;
	if (PG_GETARG_OID(REJECTS) == PG_GETARG_OID(TARGET))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("the target cannot also be the table of rejects"));
	return tl_load_rejects_open(PG_GETARG_OID(REJECTS), limit, source);
}

/* The rights to each column are checked with the INSERT. This comes before any reading. */
static Relation
open_target(Oid id)
{
	Relation target = tl_relation_open(id, RowExclusiveLock);

	if (pg_class_aclcheck(id, GetUserId(), ACL_INSERT) != ACLCHECK_OK &&
		pg_attribute_aclcheck_all(id, GetUserId(), ACL_INSERT, ACLMASK_ANY) != ACLCHECK_OK)
		aclcheck_error(ACLCHECK_NO_PRIV, get_relkind_objtype(target->rd_rel->relkind),
					   RelationGetRelationName(target));
	return target;
}

static List *
field_columns(const TlLoad *load)
{
	List *names = NIL;

	for (size_t i = 0; i < load->field_count; i++)
		if (load->fields[i].column != NULL)
			names = lappend(names, NameStr(load->fields[i].column->attname));
	if (names == NIL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("option \"columns\" leaves out every field"));
	return names;
}

static void
describe_place(void *argument)
{
	const TlLoad *load = argument;
	const TlLoadRow *row = load->current;

	if (row != NULL)
		errcontext("loading %s, line " INT64_FORMAT "%s%s", RelationGetRelationName(load->target),
				   (int64) row->start.line, row->column != NULL ? ", column " : "",
				   row->column != NULL ? row->column : "");
}

static void
report_skipped(const TlLoad *load)
{
	const TlCsvLayout *layout = &load->layout;
	TlCsvSkipped skipped = tl_csv_skipped(load->records);
	int64 above = layout->header.line - 1;

	if (above > load->options.format.skip)
		ereport(NOTICE, errmsg("skipped " INT64_FORMAT " %s above the %s", above,
							   above == 1 ? "line" : "lines",
							   load->options.format.has_header ? "header" : "rows"));
	if (skipped.blank_rows > 0)
		ereport(NOTICE, errmsg("skipped " INT64_FORMAT " blank %s", (int64) skipped.blank_rows,
							   skipped.blank_rows == 1 ? "row" : "rows"));
	if (skipped.headers > 0)
		ereport(NOTICE, errmsg("skipped " INT64_FORMAT " repeated %s line " INT64_FORMAT,
							   (int64) skipped.headers,
							   skipped.headers == 1 ? "header, in" : "headers, the first in",
							   (int64) skipped.first_header_line));
}

static void
run_load(FunctionCallInfo fcinfo, TlLoad *load)
{
	load->options = tl_load_options(fcinfo, DELIMITER, OPTIONS, PG_GETARG_BOOL(HEADER));

	TlEncoding *named = tl_load_encoding_argument(fcinfo, ENCODING);

	load->target = open_target(PG_GETARG_OID(TARGET));
	load->description = CreateTupleDescCopy(RelationGetDescr(load->target));
	load->converts = GetDatabaseEncoding() != PG_UTF8;
	load->rejects = rejects_argument(fcinfo, load->options.source);
	tl_load_open_input(&load->input, named);
	tl_load_read_header(load);
	load->records = tl_csv_open_rows(load->context, load->input.reader, &load->options.format,
									 &load->layout, &load->known_names);
	tl_load_prepare_values(load);
	load->insert =
		tl_load_prepare(load->target, "loaded_rows", load->description, field_columns(load));
	load->direct = tl_load_direct_open(load);

	tl_load_report_progress(load, true);
	tl_load_rows(load);
	pgstat_progress_end_command();
	report_skipped(load);

	if (load->direct != NULL)
		tl_load_direct_close(load->direct);
	tl_load_close_input(&load->input);
	table_close(load->target, NoLock);
	CommandCounterIncrement();
}

static Datum
load_from(FunctionCallInfo fcinfo, TlLoadInput input)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	TlLoad load = {.input = input};
	ErrorContextCallback place = {error_context_stack, describe_place, &load};

	require_argument(fcinfo, TARGET, "target");
	require_argument(fcinfo, HEADER, "header");
	InitMaterializedSRF(fcinfo, 0);

	/* All that the load allocates goes with SPI_finish(). */
	SPI_connect();
	load.context = CurrentMemoryContext;
	load.batch_context =
		AllocSetContextCreate(load.context, "translit load batch", ALLOCSET_DEFAULT_SIZES);
	load.row_context =
		AllocSetContextCreate(load.context, "translit load row", ALLOCSET_DEFAULT_SIZES);
	error_context_stack = &place;
	run_load(fcinfo, &load);
	error_context_stack = place.previous;
	SPI_finish();

	TlLoadCounts counts = load.counts;
	Datum values[] = {Int64GetDatum(counts.loaded + counts.rejected), Int64GetDatum(counts.loaded),
					  Int64GetDatum(counts.rejected)};
	bool nulls[lengthof(values)] = {0};

	tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(tl_translit_load);
Datum
tl_translit_load(PG_FUNCTION_ARGS)
{
	require_argument(fcinfo, SOURCE, "data");
	return load_from(fcinfo, (TlLoadInput){.data = tl_text_bytes(PG_GETARG_BYTEA_PP(SOURCE))});
}

PG_FUNCTION_INFO_V1(tl_translit_load_file);
Datum
tl_translit_load_file(PG_FUNCTION_ARGS)
{
	require_argument(fcinfo, SOURCE, "path");
	return load_from(fcinfo, (TlLoadInput){.path = text_to_cstring(PG_GETARG_TEXT_PP(SOURCE))});
}
