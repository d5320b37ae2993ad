#include "postgres.h"

#include "commands/progress.h"
#include "utils/backend_progress.h"

#include "pg/load/attempt.h"
#include "pg/subtransaction.h"

void
tl_load_report_progress(const TlLoad *load, bool restart)
{
	const int parameters[] = {PROGRESS_COPY_COMMAND,          PROGRESS_COPY_TYPE,
							  PROGRESS_COPY_BYTES_TOTAL,      PROGRESS_COPY_BYTES_PROCESSED,
							  PROGRESS_COPY_TUPLES_PROCESSED, PROGRESS_COPY_TUPLES_EXCLUDED};
	const int64 values[] = {PROGRESS_COPY_COMMAND_FROM,
							load->reading.input.path != NULL ? PROGRESS_COPY_TYPE_FILE
															 : PROGRESS_COPY_TYPE_CALLBACK,
							(int64) load->reading.input.size,
							(int64) tl_file_progress(&load->reading.input),
							load->counts.loaded,
							load->counts.rejected};

	if (restart)
		pgstat_progress_start_command(PROGRESS_COMMAND_COPY, RelationGetRelid(load->target));
	pgstat_progress_update_multi_param(lengthof(parameters), parameters, values);
}

/*
 * An error of these classes is mostly about the code that ran, like a query on a missing table. But
 * input functions raise them for a bad value, as those of regclass and tsquery do. And a trigger
 * that refuses a row may call it an undefined or a duplicate object, or not supported.
 */
static bool
is_fault_of_code(const ErrorData *error, bool is_reading_value)
{
	/* A policy may refuse a row. That ends the load too, but only once the row is known. */
	if (error->sqlerrcode == ERRCODE_INSUFFICIENT_PRIVILEGE)
		return false;
	if (error->internalquery != NULL)
		return true;
	return !is_reading_value && error->sqlerrcode != ERRCODE_UNDEFINED_OBJECT &&
		   error->sqlerrcode != ERRCODE_DUPLICATE_OBJECT &&
		   error->sqlerrcode != ERRCODE_FEATURE_NOT_SUPPORTED;
}

/* Input functions and triggers raise errors of any class, so the exceptions are listed. */
static bool
may_be_caused_by_row(const TlLoad *load, const ErrorData *error)
{
	bool is_reading_value = load->reading.place.column != NULL;

	if (load->reading.is_refused)
		return false;

	/*
	 * Some types of extensions report bad input with no SQLSTATE of their own. So may an extension
	 * that takes an INSERT of several rows over: see statement.c.
	 */
	if (error->sqlerrcode == ERRCODE_INTERNAL_ERROR)
		return is_reading_value || (load->current == NULL && !tl_load_has_plain_plan(load->insert));
	switch (ERRCODE_TO_CATEGORY(error->sqlerrcode))
	{
		case ERRCODE_FEATURE_NOT_SUPPORTED:
		case ERRCODE_INVALID_CURSOR_STATE:
		case ERRCODE_INVALID_SQL_STATEMENT_NAME:
		case ERRCODE_DEPENDENT_PRIVILEGE_DESCRIPTORS_STILL_EXIST:
		case ERRCODE_INVALID_TRANSACTION_TERMINATION:
		case ERRCODE_SQL_ROUTINE_EXCEPTION:
		case ERRCODE_INVALID_CURSOR_NAME:
		case ERRCODE_EXTERNAL_ROUTINE_INVOCATION_EXCEPTION:
		case ERRCODE_INVALID_CATALOG_NAME:
		case ERRCODE_INVALID_SCHEMA_NAME:
		case ERRCODE_SYNTAX_ERROR_OR_ACCESS_RULE_VIOLATION:
			return !is_fault_of_code(error, is_reading_value);
		case ERRCODE_CONNECTION_EXCEPTION:
		case ERRCODE_INVALID_TRANSACTION_STATE:
		case ERRCODE_INVALID_AUTHORIZATION_SPECIFICATION:
		case ERRCODE_TRANSACTION_ROLLBACK:
		case ERRCODE_INSUFFICIENT_RESOURCES:
		case ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE:
		case ERRCODE_OPERATOR_INTERVENTION:
		case ERRCODE_SYSTEM_ERROR:
		case ERRCODE_CONFIG_FILE_ERROR:
		case ERRCODE_FDW_ERROR:
		case ERRCODE_INTERNAL_ERROR:
			return false;
		default:
			return error->sqlerrcode != ERRCODE_SEQUENCE_GENERATOR_LIMIT_EXCEEDED;
	}
}

typedef struct Call
{
	TlLoadStep step;
	TlLoad *load;
	void *argument;
} Call;

static void
run_call(void *argument)
{
	const Call *call = argument;

	call->step(call->load, call->argument);
}

static ErrorData *
in_subtransaction(TlLoad *load, TlLoadStep step, void *argument, bool commits)
{
	ErrorData *error = tl_in_subtransaction(run_call, &(Call){step, load, argument}, commits);

	if (error != NULL || !commits)
		tl_load_report_progress(load, true);
	return error;
}

ErrorData *
tl_load_attempt(TlLoad *load, TlLoadStep step, void *argument)
{
	ErrorData *error = in_subtransaction(load, step, argument, true);

	if (error != NULL && !may_be_caused_by_row(load, error))
		ReThrowError(error);
	return error;
}

void
tl_load_dry_run(TlLoad *load, TlLoadStep step, void *argument)
{
	ErrorData *error = in_subtransaction(load, step, argument, false);

	if (error != NULL)
		ReThrowError(error);
}
