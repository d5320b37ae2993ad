/* Running a step of the load in a subtransaction, so that a bad row need not end the load. */
#ifndef TL_PG_LOAD_ATTEMPT_H
#define TL_PG_LOAD_ATTEMPT_H

#include "pg/load/state.h"

typedef void (*TlLoadStep)(TlLoad *load, void *argument);

/* Returns the step's error if a row may be its cause, and raises any other. */
ErrorData *tl_load_attempt(TlLoad *load, TlLoadStep step, void *argument);

/* Runs the step and rolls it back. Raises any error. */
void tl_load_dry_run(TlLoad *load, TlLoadStep step, void *argument);

/* Updates pg_stat_progress_copy. A rollback ends the report, which then has to restart. */
void tl_load_report_progress(const TlLoad *load, bool restart);

#endif
