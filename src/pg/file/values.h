/* From the text of a field to a value of its column's type. */
#ifndef TL_PG_FILE_VALUES_H
#define TL_PG_FILE_VALUES_H

#include "catalog/pg_attribute.h"
#include "fmgr.h"

#include "csv/values/cells.h"

typedef struct TlFileConverter
{
	Form_pg_attribute column;
	TlCsvCells cells;
	bool is_plain_text; /* any string is a value as it is */
	bool converts;      /* from UTF-8 to the server's encoding */
	FmgrInfo input;
	Oid input_parameter;
	unsigned would_fit; /* after an error, the conventions in which the value would be good */
} TlFileConverter;

/* The style may still gain a convention. */
void tl_file_prepare_converter(TlFileConverter *converter, Form_pg_attribute column,
							   const TlCsvStyle *style, TlCsvScratch *scratch);

/* The text is terminated UTF-8, or its bytes are NULL for NULL, which a domain may refuse. */
Datum tl_file_convert(TlFileConverter *converter, TlText string);

#endif
