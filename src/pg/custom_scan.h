/* Telling from a plan whether its tables hold their own rows. */
#ifndef TL_PG_CUSTOM_SCAN_H
#define TL_PG_CUSTOM_SCAN_H

#include "nodes/plannodes.h"

/*
 * A custom scan may get its rows from anywhere. Under Citus the table itself is an empty shell, and
 * TimescaleDB keeps compressed rows in another.
 */
bool tl_has_custom_scan(const PlannedStmt *statement);

#endif
