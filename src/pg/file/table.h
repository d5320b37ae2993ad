/* The columns that a file is read into or written from, and how each one's values are written. */
#ifndef TL_PG_FILE_TABLE_H
#define TL_PG_FILE_TABLE_H

#include "access/tupdesc.h"
#include "utils/relcache.h"

#include "pg/file/options.h"

typedef struct TlFileTable
{
	const char *name;
	TupleDesc description; /* a copy, since the cached one may be rebuilt during a load */
	List *columns;         /* its attributes that are not dropped */
	bool is_for_insert;
} TlFileTable;

TlFileTable tl_file_table(const char *name, TupleDesc description);

/* The same for the target of a load. */
TlFileTable tl_file_target(Relation target);

/* Its index in the list. 22023 if there is no such column, which that option has named. */
size_t tl_file_find_column(const TlFileTable *table, const char *option, const char *name);

/* For a message. */
const char *tl_file_column_list(const TlFileTable *table);

/* What the column's type and the options say. */
TlCsvStyle tl_file_style(const TlFileOptions *options, Form_pg_attribute column);

#endif
