/* translit_write(): the result of a query as a file. */
#include "postgres.h"

#include "executor/spi.h"
#include "utils/builtins.h"
#include "utils/guc.h"

#include "pg/file/output.h"
#include "pg/row_receiver.h"
#include "pg/subtransaction.h"
#include "pg/text.h"

enum
{
	QUERY,
	OPTIONS
};

/*
 * The first keeps the query's functions from writing. The others are those under which pg_dump and
 * postgres_fdw write values, so that any session reads them back the same.
 */
static const char *const settings[][2] = {{"transaction_read_only", "on"},
										  {"DateStyle", "ISO"},
										  {"IntervalStyle", "postgres"},
										  {"extra_float_digits", "3"}};

/* Returns the description of its rows. */
static TupleDesc
check_query(SPIPlanPtr plan)
{
	const List *sources = SPI_plan_get_plan_sources(plan);
	const CachedPlanSource *source = list_length(sources) == 1 ? linitial(sources) : NULL;

	if (source == NULL || source->commandTag != CMDTAG_SELECT || source->resultDesc == NULL ||
		linitial_node(Query, source->query_list)->hasModifyingCTE)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("translit_write() needs one query that only reads"),
				errhint("Give a SELECT, TABLE or VALUES."));
	return source->resultDesc;
}

typedef struct Run
{
	SPIPlanPtr plan;
	SPIExecuteOptions options;
} Run;

static void
run_query(void *argument)
{
	const Run *run = argument;

	for (size_t i = 0; i < lengthof(settings); i++)
		(void) set_config_option(settings[i][0], settings[i][1], PGC_USERSET, PGC_S_SESSION,
								 GUC_ACTION_LOCAL, true, 0, false);

	int result = SPI_execute_plan_extended(run->plan, &run->options);

	if (result < 0)
		elog(ERROR, "could not run the query: %s", SPI_result_code_string(result));
}

PG_FUNCTION_INFO_V1(tl_translit_write);
Datum
tl_translit_write(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(QUERY))
		PG_RETURN_NULL();

	MemoryContext caller = CurrentMemoryContext;

	/* All but the file goes with SPI_finish(). */
	SPI_connect();
	tl_verified(tl_text_bytes(PG_GETARG_TEXT_PP(QUERY)));

	TlFileOptions options =
		tl_file_options(fcinfo, (TlFileArguments){.options = OPTIONS, .is_for_writing = true});
	SPIPlanPtr plan = SPI_prepare_cursor(text_to_cstring(PG_GETARG_TEXT_PP(QUERY)), 0, NULL,
										 CURSOR_OPT_PARALLEL_OK);

	if (plan == NULL)
		elog(ERROR, "could not prepare the query: %s", SPI_result_code_string(SPI_result));

	TlFileTable table = tl_file_table("the query", check_query(plan));
	TlFileOutput *output = tl_file_open_output(&options, &table, caller);
	Run run = {plan, {.dest = tl_row_receiver(tl_file_write_row, output)}};

	/* Only the end of a subtransaction can undo read-only mode. Its rollback undoes all settings.
	 */
	ErrorData *error = tl_in_subtransaction(run_query, &run, false);

	if (error != NULL)
		ReThrowError(error);

	bytea *file = tl_file_close_output(output);

	SPI_finish();
	PG_RETURN_BYTEA_P(file);
}
