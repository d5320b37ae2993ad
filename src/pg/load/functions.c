/* translit_load() and translit_load_file(): the arguments, and a load from start to end. */
#include "postgres.h"

#include "access/table.h"
#include "access/xact.h"
#include "executor/spi.h"
#include "funcapi.h"
#include "utils/backend_progress.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "pg/load/attempt.h"
#include "pg/load/direct.h"
#include "pg/load/rejects.h"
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

static List *
filled_columns(const TlLoad *load)
{
	List *names = NIL;

	for (int number = -1; (number = bms_next_member(load->reading.columns.filled, number)) >= 0;)
		names = lappend(names, NameStr(TupleDescAttr(load->description, number - 1)->attname));
	return names;
}

static void
describe_place(void *argument)
{
	const TlLoad *load = argument;
	TlReadingPlace place = load->reading.place;

	if (load->current != NULL)
		place.line = load->current->start.line;
	tl_reading_describe("loading", &load->reading, place);
}

static void
run_load(FunctionCallInfo fcinfo, TlLoad *load)
{
	TlFileOptions options = tl_file_options(fcinfo, (TlFileArguments){.encoding = ENCODING,
																	  .delimiter = DELIMITER,
																	  .header = HEADER,
																	  .options = OPTIONS});

	load->target = tl_relation_open_for_insert(PG_GETARG_OID(TARGET), RowExclusiveLock);
	load->description = CreateTupleDescCopy(RelationGetDescr(load->target));
	load->rejects = rejects_argument(fcinfo, options.source);
	tl_reading_open(&load->reading, &options, tl_file_target(load->target));
	load->insert =
		tl_load_prepare(load->target, "loaded_rows", load->description, filled_columns(load));
	load->direct = tl_load_direct_open(load);

	tl_load_report_progress(load, true);
	tl_load_rows(load);
	pgstat_progress_end_command();
	tl_reading_report_skipped(&load->reading);

	if (load->direct != NULL)
		tl_load_direct_close(load->direct);
	tl_reading_close(&load->reading);
	table_close(load->target, NoLock);
	CommandCounterIncrement();
}

static Datum
load_from(FunctionCallInfo fcinfo, TlFileInput input)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	TlLoad load = {.reading.input = input};
	ErrorContextCallback place = {error_context_stack, describe_place, &load};

	require_argument(fcinfo, TARGET, "target");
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
	return load_from(fcinfo, (TlFileInput){.data = tl_text_bytes(PG_GETARG_BYTEA_PP(SOURCE))});
}

PG_FUNCTION_INFO_V1(tl_translit_load_file);
Datum
tl_translit_load_file(PG_FUNCTION_ARGS)
{
	require_argument(fcinfo, SOURCE, "path");
	return load_from(fcinfo, (TlFileInput){.path = text_to_cstring(PG_GETARG_TEXT_PP(SOURCE))});
}
