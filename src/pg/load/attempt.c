#include "postgres.h"

#include "access/xact.h"
#include "commands/progress.h"
#include "utils/backend_progress.h"
#include "utils/resowner.h"

#include "pg/load/attempt.h"

void
tl_load_report_progress(const TlLoad *load, bool restart)
{
	const int parameters[] = {PROGRESS_COPY_COMMAND,          PROGRESS_COPY_TYPE,
							  PROGRESS_COPY_BYTES_TOTAL,      PROGRESS_COPY_BYTES_PROCESSED,
							  PROGRESS_COPY_TUPLES_PROCESSED, PROGRESS_COPY_TUPLES_EXCLUDED};
	const int64 values[] = {PROGRESS_COPY_COMMAND_FROM,
							load->input.path != NULL ? PROGRESS_COPY_TYPE_FILE
													 : PROGRESS_COPY_TYPE_CALLBACK,
							(int64) load->input.size,
							(int64) tl_csv_position(load->input.reader).offset,
							load->counts.loaded,
							load->counts.rejected};

	if (restart)
		pgstat_progress_start_command(PROGRESS_COMMAND_COPY, RelationGetRelid(load->target));
	pgstat_progress_update_multi_param(lengthof(parameters), parameters, values);
}

/* Input functions and triggers raise errors of any class, so this lists those that no row causes.
 */
static bool
may_be_caused_by_row(const TlLoad *load, int sqlstate)
{
	/* Some types of extensions report bad input with no SQLSTATE of their own. */
	if (sqlstate == ERRCODE_INTERNAL_ERROR)
		return load->current != NULL && load->current->column != NULL;
	switch (ERRCODE_TO_CATEGORY(sqlstate))
	{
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
			return sqlstate != ERRCODE_SEQUENCE_GENERATOR_LIMIT_EXCEEDED;
	}
}

static ErrorData *
in_subtransaction(TlLoad *load, TlLoadStep step, void *argument, bool commits)
{
	MemoryContext caller = CurrentMemoryContext;
	ResourceOwner owner = CurrentResourceOwner;
	ErrorData *volatile error = NULL;

	BeginInternalSubTransaction(NULL);
	MemoryContextSwitchTo(caller);
	PG_TRY();
	{
		step(load, argument);
		if (commits)
			ReleaseCurrentSubTransaction();
	}
	PG_CATCH();
	{
		MemoryContextSwitchTo(caller);
		error = CopyErrorData();
		FlushErrorState();
	}
	PG_END_TRY();
	if (error != NULL || !commits)
	{
		RollbackAndReleaseCurrentSubTransaction();
		tl_load_report_progress(load, true);
	}
	MemoryContextSwitchTo(caller);
	CurrentResourceOwner = owner;
	return error;
}

ErrorData *
tl_load_attempt(TlLoad *load, TlLoadStep step, void *argument)
{
	ErrorData *error = in_subtransaction(load, step, argument, true);

	if (error != NULL && !may_be_caused_by_row(load, error->sqlerrcode))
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
