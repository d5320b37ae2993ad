#include "postgres.h"

#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/pg_locale.h"

#include "pg/file/datums.h"
#include "pg/file/input.h"
#include "pg/file/values.h"
#include "pg/text.h"

void
tl_file_prepare_converter(TlFileConverter *converter, Form_pg_attribute column,
						  const TlCsvStyle *style, TlCsvScratch *scratch)
{
	Oid input;

	*converter = (TlFileConverter){
		.column = column,
		.cells = {.style = style, .scratch = scratch, .needs_text = !tl_file_makes_datums(column)},
		.is_plain_text = column->atttypid == TEXTOID ||
						 (column->atttypid == VARCHAROID && column->atttypmod < 0),
		.converts = GetDatabaseEncoding() != PG_UTF8};
	getTypeInputInfo(column->atttypid, &input, &converter->input_parameter);
	fmgr_info(input, &converter->input);
}

/*
 * The type money has the decimal mark and the currency of lc_monetary. Its input function gets the
 * file's currency too, and refuses any other.
 */
static TlText
for_money(const TlCsvValue *value)
{
	const char *mark = PGLC_localeconv()->mon_decimal_point;
	TlBuffer text = {.arena = CurrentMemoryContext};

	for (size_t i = 0; i < value->text.length; i++)
		tl_buffer_append(&text, value->text.bytes[i] == '.' && strlen(mark) == 1
									? tl_text(mark)
									: (TlText){&value->text.bytes[i], 1});
	if (value->currency.length > 0)
		tl_buffer_append(&text, value->currency);
	return tl_buffer_text(&text);
}

Datum
tl_file_convert(TlFileConverter *converter, TlText string)
{
	TlCsvKind kind = converter->cells.style->kind;

	converter->would_fit = 0;
	if (kind != TL_CSV_STRING && string.bytes != NULL)
	{
		TlCsvValue value;
		TlError error;
		Datum datum;

		if (!tl_csv_read_value(&converter->cells, string, &value, &error))
		{
			converter->would_fit = value.would_fit;
			tl_file_raise(NULL, NULL, &error);
		}
		if (value.form == TL_CSV_AS_MOMENT)
			return tl_file_moment(converter->column, value.day, value.time);
		if (value.form == TL_CSV_AS_AMOUNT &&
			tl_file_amount(converter->column, value.units, value.places, &datum))
			return datum;
		string = kind == TL_CSV_MONEY ? for_money(&value) : value.text;
	}
	if (converter->converts && string.bytes != NULL)
		string = tl_in_server_encoding(string);
	if (converter->is_plain_text && string.bytes != NULL)
		return PointerGetDatum(cstring_to_text_with_len(string.bytes, (int) string.length));
	return InputFunctionCall(&converter->input, unconstify(char *, string.bytes),
							 converter->input_parameter, converter->column->atttypmod);
}
