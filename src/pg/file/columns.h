/* Deciding which column of a table each field of a file goes to. */
#ifndef TL_PG_FILE_COLUMNS_H
#define TL_PG_FILE_COLUMNS_H

#include "nodes/bitmapset.h"

#include "csv/names.h"
#include "pg/file/input.h"
#include "pg/file/table.h"

typedef struct TlFileColumns
{
	TlCsvLayout layout;
	TlCsvColumns known_names; /* that a header may use */

	size_t count;                /* of fields */
	Form_pg_attribute *of_field; /* NULL for a field that is left out */
	List *unnamed;               /* the indexes of those that are left out only while empty */
	Bitmapset *filled;           /* the numbers of the columns that have a field or a constant */
} TlFileColumns;

/* While an error would be about the header, *line is set to its line. */
TlFileColumns tl_file_find_columns(const TlFileInput *input, const TlFileOptions *options,
								   const TlFileTable *table, int64 *line);

#endif
