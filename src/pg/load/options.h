/* The arguments that describe a file: the delimiter, and the JSON of options. */
#ifndef TL_PG_LOAD_OPTIONS_H
#define TL_PG_LOAD_OPTIONS_H

#include "fmgr.h"

#include "csv/format.h"

/* One entry of the option "columns", in UTF-8. */
typedef struct TlLoadMapping
{
	TlText field;  /* a name in the header, unless the entries are by position */
	TlText column; /* its bytes are NULL to leave the field out */
} TlLoadMapping;

typedef struct TlLoadOptions
{
	TlCsvFormat format;
	TL_ARRAY(TlLoadMapping) columns;
	bool is_by_position;
	text *source; /* or NULL */
} TlLoadOptions;

/* From a call's arguments of those numbers. A function of version 1.0 lacks the second. */
TlLoadOptions tl_load_options(FunctionCallInfo fcinfo, int delimiter, int options, bool has_header);

#endif
