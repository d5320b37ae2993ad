/* Finding the header, and settling where each field goes. */
#ifndef TL_PG_LOAD_HEADER_H
#define TL_PG_LOAD_HEADER_H

#include "pg/load/state.h"

/* What the file and the options call the fields of a row. */
typedef struct TlLoadNames
{
	size_t count;
	const TlText *names;            /* NULL if there is no header */
	const TlText *made;             /* the names that translit_create_table() gives them */
	const TlLoadMapping **mappings; /* NULL where the option "columns" says nothing */
} TlLoadNames;

typedef struct TlLoadHeader
{
	TlCsvLayout layout;
	TlLoadNames fields;
} TlLoadHeader;

/* Sets the load's layout and fields. */
void tl_load_read_header(TlLoad *load);

/* Finds the header with no table to go by. */
TlLoadHeader tl_load_find_header(const TlLoadInput *input, const TlLoadOptions *options);

#endif
