/* Finding the header, and what the file and the options call each field. */
#ifndef TL_PG_FILE_HEADER_H
#define TL_PG_FILE_HEADER_H

#include "csv/names.h"
#include "pg/file/input.h"
#include "pg/file/table.h"

typedef struct TlFileNames
{
	size_t count;
	const TlText *names;            /* NULL if there is no header */
	const TlText *made;             /* the names that translit_create_table() gives them */
	const TlFileMapping **mappings; /* NULL where the option "columns" says nothing */
} TlFileNames;

/*
 * Raises unless the layout is beyond doubt. The header is sought by the known names of the table,
 * unless those are NULL. A file with no header should have `width` fields, unless that is 0.
 */
TlCsvLayout tl_file_find_layout(const TlFileInput *input, const TlFileOptions *options,
								const TlFileTable *table, const TlCsvColumns *known, size_t width);

TlFileNames tl_file_name_fields(const TlCsvLayout *layout, const TlFileOptions *options);

/* For a layout that lacks its first name. The hint has a column, or NULL, for each field of a row.
 */
__attribute__((noreturn)) void tl_file_refuse_short_header(const TlCsvLayout *layout,
														   const TlFileOptions *options,
														   const List *columns);

/* An empty list of names, which compare as base_chars() has them. */
TlCsvColumns tl_file_no_columns(void);

/* For a message: the start of a name of the header, or of a record's bytes. */
const char *tl_file_shown(TlText name);
const char *tl_file_shown_raw(const TlFileInput *input, TlText raw);

#endif
