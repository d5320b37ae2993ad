/* translit_read(): the records of a file, with no table. */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "funcapi.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "csv/rows.h"
#include "csv/sniff/layout.h"
#include "pg/encoding/database.h"
#include "pg/file/input.h"
#include "pg/file/options.h"
#include "pg/text.h"
#include "pg/upgrade/guard.h"

enum
{
	DATA,
	ENCODING,
	DELIMITER,
	OPTIONS
};

/* Why a sound record cannot be shown, or NULL. */
static const char *
obstacle(const TlCsvRecord *record)
{
	if (record->field_count > TL_CSV_KEPT_FIELDS)
		return psprintf("record has more than %d fields", TL_CSV_KEPT_FIELDS);
	for (size_t i = 0; i < record->filled_count; i++)
		if (!tl_database_can_hold(record->fields[i]))
			return psprintf("field %zu has a character that encoding \"%s\" lacks", i + 1,
							GetDatabaseEncodingName());
	return NULL;
}

static Datum
fields_of(const TlCsvFormat *format, const TlCsvRecord *record)
{
	int count = (int) record->field_count;
	int first = 1;
	Datum *values = palloc(count * sizeof(Datum));
	bool *nulls = palloc(count * sizeof(bool));

	for (int i = 0; i < count; i++)
	{
		TlText field = tl_csv_field(&format->style, record, i);

		nulls[i] = field.bytes == NULL;
		values[i] = nulls[i] ? (Datum) 0 : PointerGetDatum(tl_from_utf8(field));
	}
	return PointerGetDatum(
		construct_md_array(values, nulls, 1, &count, &first, TEXTOID, -1, false, TYPALIGN_INT));
}

static void
store_record(const ReturnSetInfo *result, const TlCsvFormat *format, const TlCsvRecord *record,
			 const char *error)
{
	Datum values[] = {Int64GetDatum(record->start.line),
					  error == NULL ? fields_of(format, record) : (Datum) 0,
					  error != NULL ? CStringGetTextDatum(error) : (Datum) 0};
	bool nulls[] = {false, error != NULL, error == NULL};

	tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
}

static void
store_records(const ReturnSetInfo *result, const TlFileInput *input, const TlCsvFormat *format)
{
	MemoryContext row_context =
		AllocSetContextCreate(CurrentMemoryContext, "translit read row", ALLOCSET_DEFAULT_SIZES);
	const TlCsvRecord *record;
	TlCsvLayout layout;
	TlCsvVerdict verdict;
	TlError error;

	if (!tl_csv_find_layout(CurrentMemoryContext, input->reader, format, NULL, 0, &layout, &error))
		tl_file_raise(input, NULL, &error);

	TlCsvRows *rows = tl_csv_open_rows(CurrentMemoryContext, input->reader, format, &layout, NULL);

	tl_csv_seek(input->reader, layout.top);
	MemoryContextSwitchTo(row_context);
	while ((record = tl_csv_next_record(rows, &verdict, &error)) != NULL)
	{
		CHECK_FOR_INTERRUPTS();
		if (verdict == TL_CSV_REFUSED)
			tl_file_raise(input, record, &error);
		if (record->fault == TL_CSV_BAD_BYTES)
			store_record(
				result, format, record,
				psprintf("invalid byte sequence for encoding \"%s\" at byte offset " UINT64_FORMAT,
						 input->encoding->name,
						 (uint64) (record->start.offset + record->bad_byte)));
		else
			store_record(result, format, record,
						 verdict == TL_CSV_BAD ? error.message : obstacle(record));
		MemoryContextReset(row_context);
	}
}

PG_FUNCTION_INFO_V1(tl_translit_read);
Datum
tl_translit_read(PG_FUNCTION_ARGS)
{
	tl_check_version(TL_FAMILY_READ);
	InitMaterializedSRF(fcinfo, 0);
	if (PG_ARGISNULL(DATA))
		return (Datum) 0;

	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "translit read", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	TlFileOptions options = tl_file_options(
		fcinfo,
		(TlFileArguments){.encoding = ENCODING, .delimiter = DELIMITER, .options = OPTIONS});
	TlFileInput input = {.data = tl_text_bytes(PG_GETARG_BYTEA_PP(DATA))};

	tl_file_open_input(&input, &options);
	store_records((ReturnSetInfo *) fcinfo->resultinfo, &input, &options.format);
	tl_file_close_input(&input);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
	return (Datum) 0;
}
