/* From a value to its text in a file. */
#ifndef TL_PG_FILE_PRINTER_H
#define TL_PG_FILE_PRINTER_H

#include "catalog/pg_attribute.h"
#include "fmgr.h"

#include "csv/format.h"

typedef struct TlFilePrinter
{
	TlCsvStyle style;
	Oid type; /* under any domain */
	FmgrInfo output;
	char scratch[24]; /* for a date or an integer */
} TlFilePrinter;

void tl_file_prepare_printer(TlFilePrinter *printer, Form_pg_attribute column, TlCsvStyle style);

/* As UTF-8, which is valid until the next value. DateStyle has to be ISO. */
TlText tl_file_print(TlFilePrinter *printer, Datum value);

#endif
