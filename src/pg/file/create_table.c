/* translit_create_table(): a table of text columns, from the header of a file. */
#include "postgres.h"

#include "catalog/namespace.h"
#include "executor/spi.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/regproc.h"
#include "utils/varlena.h"

#include "csv/rows.h"
#include "pg/file/header.h"
#include "pg/text.h"

enum
{
	NAME,
	DATA,
	ENCODING,
	DELIMITER,
	OPTIONS
};

/* Unnamed fields at the end of the header need no column, if the rows show that they are empty. */
static size_t
used_width(const TlFileInput *input, const TlCsvFormat *format, const TlCsvLayout *layout)
{
	TlCsvRows *rows = tl_csv_open_rows(CurrentMemoryContext, input->reader, format, layout, NULL);
	size_t used = layout->least_width;
	bool has_rows = false;
	const TlCsvRecord *record;
	TlCsvVerdict verdict;
	TlError error;

	while (used < layout->width && (record = tl_csv_next_row(rows, &verdict, &error)) != NULL)
	{
		if (verdict == TL_CSV_REFUSED)
			tl_file_raise(input, record, &error);
		if (verdict == TL_CSV_GOOD)
			used = Max(used, record->filled_count);
		has_rows = true;
	}
	return has_rows ? used : layout->width;
}

static List *
column_names(const TlFileInput *input, const TlFileOptions *options)
{
	TlCsvLayout layout = tl_file_find_layout(input, options, NULL, NULL,
											 options->is_by_position ? options->columns.count : 0);
	TlFileNames fields = tl_file_name_fields(&layout, options);
	size_t used = used_width(input, &options->format, &layout);
	List *names = NIL;

	for (size_t i = 0; i < fields.count; i++)
	{
		TlText name = fields.made[i];

		if (fields.mappings[i] != NULL)
			name = fields.mappings[i]->column;
		else if (i >= used || options->is_by_position)
			continue;
		if (name.bytes != NULL || layout.lacks_first_name)
			names = lappend(names, name.bytes != NULL ? text_to_cstring(tl_from_utf8(name)) : NULL);
	}
	if (layout.lacks_first_name)
		tl_file_refuse_short_header(&layout, options, lcons("row_name", names));
	for (size_t i = 0; i < options->constants.count; i++)
		names = lappend(names, pstrdup(options->constants.items[i].column));
	return names;
}

static void
create_table(const List *name, const List *columns)
{
	StringInfo command = makeStringInfo();
	ListCell *cell;

	appendStringInfo(command, "CREATE TABLE %s (",
					 NameListToQuotedString(unconstify(List *, name)));
	foreach (cell, columns)
		appendStringInfo(command, "%s%s pg_catalog.text",
						 foreach_current_index(cell) > 0 ? ", " : "",
						 quote_identifier(lfirst(cell)));
	appendStringInfoChar(command, ')');

	int result = SPI_execute(command->data, false, 0);

	if (result != SPI_OK_UTILITY)
		elog(ERROR, "could not create the table: %s", SPI_result_code_string(result));
}

PG_FUNCTION_INFO_V1(tl_translit_create_table);
Datum
tl_translit_create_table(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(NAME) || PG_ARGISNULL(DATA))
		PG_RETURN_NULL();

	/* All that is allocated here goes with SPI_finish(). */
	SPI_connect();

	tl_verified(tl_text_bytes(PG_GETARG_TEXT_PP(NAME)));

	List *name = textToQualifiedNameList(PG_GETARG_TEXT_PP(NAME));
	const RangeVar *table = makeRangeVarFromNameList(name);
	TlFileOptions options = tl_file_options(
		fcinfo,
		(TlFileArguments){.encoding = ENCODING, .delimiter = DELIMITER, .options = OPTIONS});
	TlFileInput input = {.data = tl_text_bytes(PG_GETARG_BYTEA_PP(DATA))};

	tl_file_open_input(&input, &options);
	create_table(name, column_names(&input, &options));
	tl_file_close_input(&input);

	/* The name alone might find an older table that comes first on the search path. */
	Oid id = get_relname_relid(table->relname, RangeVarGetCreationNamespace(table));

	SPI_finish();
	PG_RETURN_OID(id);
}
