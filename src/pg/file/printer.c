#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/builtins.h"
#include "utils/date.h"
#include "utils/datetime.h"
#include "utils/lsyscache.h"

#include "csv/values/dates.h"
#include "pg/file/printer.h"
#include "pg/text.h"

void
tl_file_prepare_printer(TlFilePrinter *printer, Form_pg_attribute column, TlCsvStyle style)
{
	Oid output;
	bool is_varlena;

	*printer = (TlFilePrinter){.style = style, .type = getBaseType(column->atttypid)};
	getTypeOutputInfo(printer->type == MONEYOID ? NUMERICOID : printer->type, &output, &is_varlena);
	fmgr_info(output, &printer->output);
}

/* Turns "2024-11-25" into "25/11/2024" or "11/25/2024". Other years keep their ISO order. */
static void
reorder_date(char *text, size_t length, unsigned conventions)
{
	char iso[sizeof("yyyy-mm-dd") - 1];
	bool is_day_first = (conventions & TL_CSV_DMY) != 0;

	if (length < sizeof(iso) || text[4] != '-' || text[length - 1] == 'C')
		return;
	memcpy(iso, text, sizeof(iso));
	memcpy(text, iso + strlen(is_day_first ? "yyyy-mm-" : "yyyy-"), 2);
	memcpy(text + strlen("dd/"), iso + strlen(is_day_first ? "yyyy-" : "yyyy-mm-"), 2);
	memcpy(text + strlen("dd/mm/"), iso, 4);
	text[2] = text[5] = '/';
}

/* A shortcut for the usual date, in ISO order. NULL unless its year has four digits. */
static char *
print_date(DateADT date, char *text)
{
	TlCsvDay day;

	if (DATE_NOT_FINITE(date))
		return NULL;
	j2date(date + POSTGRES_EPOCH_JDATE, &day.year, &day.month, &day.day);
	if (day.year < 1 || day.year > 9999)
		return NULL;
	tl_csv_print_day(day, text);
	return text;
}

static TlText
printed(TlFilePrinter *printer, Datum value)
{
	const TlCsvStyle *style = &printer->style;
	char *text =
		printer->type == DATEOID ? print_date(DatumGetDateADT(value), printer->scratch) : NULL;

	if (text == NULL)
		text = OutputFunctionCall(&printer->output, value);

	size_t length = strlen(text);
	char *point;

	if (style->kind == TL_CSV_DATE && (style->conventions & (TL_CSV_DMY | TL_CSV_MDY)) != 0)
		reorder_date(text, length, style->conventions);
	if ((tl_csv_conventions_of(style->kind) & style->conventions) == TL_CSV_COMMA &&
		(point = memchr(text, '.', length)) != NULL)
		*point = ',';

	/* Dates and numbers are ASCII. */
	return tl_csv_conventions_of(style->kind) != 0 ? (TlText){text, length}
												   : tl_to_utf8((TlText){text, length});
}

TlText
tl_file_print(TlFilePrinter *printer, Datum value)
{
	const TlCsvWords *words;

	switch (printer->type)
	{
		case TEXTOID:
		case VARCHAROID:
			return tl_datum_to_utf8(value);
		case INT4OID:
			return (TlText){printer->scratch, pg_ltoa(DatumGetInt32(value), printer->scratch)};
		case INT8OID:
			return (TlText){printer->scratch, pg_lltoa(DatumGetInt64(value), printer->scratch)};
		case BOOLOID:
			words = &printer->style.booleans[DatumGetBool(value)];
			return words->count > 0 ? words->items[0] : tl_text(DatumGetBool(value) ? "t" : "f");
		case MONEYOID:
			/* Its own form would depend on lc_monetary. */
			return printed(printer, DirectFunctionCall1(cash_numeric, value));
		default:
			return printed(printer, value);
	}
}
