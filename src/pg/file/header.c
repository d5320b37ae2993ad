#include "postgres.h"

#include "utils/builtins.h"
#include "utils/memutils.h"

#include "csv/rows.h"
#include "csv/sniff/layout.h"
#include "csv/sniff/sample.h"
#include "csv/sniff/titles.h"
#include "pg/excerpt.h"
#include "pg/file/header.h"
#include "pg/file/option_json.h"
#include "pg/translit/transforms.h"

#define SHOWN_BYTES 100

/* Every field of the leading records comes here, so its copies go with the buffer's arena. */
static void
simplify(TlText name, TlBuffer *out)
{
	MemoryContext caller = MemoryContextSwitchTo(out->arena);

	tl_buffer_append(out, tl_run_rule_file("base", name));
	MemoryContextSwitchTo(caller);
}

TlCsvColumns
tl_file_no_columns(void)
{
	return (TlCsvColumns){.arena = CurrentMemoryContext, .simplify = simplify};
}

const char *
tl_file_shown(TlText name)
{
	return tl_excerpt(tl_text(tl_file_readable(name)), SHOWN_BYTES);
}

const char *
tl_file_shown_raw(const TlFileInput *input, TlText raw)
{
	return tl_excerpt(tl_text(tl_file_readable_raw(input, raw)), SHOWN_BYTES);
}

/* Raises the reason why the layout has no names. */
static __attribute__((noreturn)) void
raise_no_header(const TlFileInput *input, const TlCsvLayout *layout, const TlFileTable *table)
{
	const TlCsvRecord *first;

	tl_csv_seek(input->reader, layout->header);
	do
		first = tl_csv_next(input->reader);
	while (first != NULL && first->is_blank);
	if (first == NULL)
		ereport(ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
				errmsg("no header found: the file is empty%s",
					   layout->top.line > 1 ? " below the lines to skip" : ""));

	/* A fault in quoting may only mean another delimiter, unless a header was found there. */
	bool is_found = table == NULL || layout->first_row.offset > layout->header.offset;

	if (first->fault == TL_CSV_BAD_BYTES || first->fault == TL_CSV_LINE_TOO_LONG ||
		(first->fault != TL_CSV_SOUND && is_found))
	{
		TlError error;

		tl_csv_explain_fault(first, &error);
		if (first->fault != TL_CSV_LINE_TOO_LONG)
			tl_fail_detail(&error, "This is the header, in line %lld.",
						   (long long) first->start.line);
		tl_file_raise(input, first, &error);
	}
	if (first->filled_count > TL_CSV_KEPT_FIELDS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("header has more than %d fields", TL_CSV_KEPT_FIELDS));
	if (table == NULL)
		ereport(ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
				errmsg("no header found: the file is blank"));
	ereport(
		ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
		errmsg("no header found: none of the first %d records names a column of \"%s\"",
			   TL_CSV_SAMPLE_RECORDS, table->name),
		errdetail("The first record is \"%s\". The columns are: %s.",
				  tl_file_shown_raw(input, first->raw), tl_file_column_list(table)),
		errhint(
			"If there is none, pass %s. If it has other names, map them with the option \"columns\". If it is "
			"further down, pass the option \"skip\". Otherwise check the options \"delimiter\" and \"encoding\".",
			TL_CSV_OPTION("\"header\": false")));
}

TlCsvLayout
tl_file_find_layout(const TlFileInput *input, const TlFileOptions *options,
					const TlFileTable *table, const TlCsvColumns *known, size_t width)
{
	const TlCsvFormat *format = &options->format;
	TlCsvLayout layout;
	TlError error;

	if (!tl_csv_find_layout(CurrentMemoryContext, input->reader, format, known, width, &layout,
							&error))
		tl_file_raise(input, NULL, &error);
	if (format->has_header && layout.names == NULL)
		raise_no_header(input, &layout, known != NULL ? table : NULL);
	if (format->has_header && !format->is_skip_given &&
		!tl_csv_check_top(CurrentMemoryContext, input->reader, &layout, known, &error))
		tl_file_raise(input, NULL, &error);
	return layout;
}

static void
map_by_position(const TlFileOptions *options, TlFileNames *fields)
{
	if (options->columns.count > fields->count)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("option \"columns\" has %zu entries, but the file has %zu fields",
					   options->columns.count, fields->count),
				errhint("Check the delimiter. translit_read() shows the fields."));
	for (size_t i = 0; i < options->columns.count; i++)
		fields->mappings[i] = &options->columns.items[i];
}

static void
map_by_name(const TlFileOptions *options, TlFileNames *fields)
{
	TlCsvColumns keys = tl_file_no_columns();
	TlCsvMatch *matches = palloc0(fields->count * sizeof(TlCsvMatch));
	bool *is_used = palloc0(options->columns.count);

	for (size_t i = 0; i < options->columns.count; i++)
		tl_csv_add_column(&keys, options->columns.items[i].field);
	tl_csv_match_names(&keys, fields->names, fields->made, fields->count, matches);
	for (size_t i = 0; i < fields->count; i++)
		if (matches[i].kind == TL_CSV_MATCHED)
		{
			fields->mappings[i] = &options->columns.items[matches[i].column];
			is_used[matches[i].column] = true;
		}
	for (size_t i = 0; i < options->columns.count; i++)
		if (!is_used[i])
			ereport(
				ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("option \"columns\" maps \"%s\", which is not in the header",
					   tl_file_shown(options->columns.items[i].field)),
				errhint(
					"Its keys are names in the file, and its values are columns. translit_read() shows the header."));
}

TlFileNames
tl_file_name_fields(const TlCsvLayout *layout, const TlFileOptions *options)
{
	TlFileNames fields = {.count = Min(layout->width, TL_CSV_KEPT_FIELDS), .names = layout->names};

	/* A list that has an entry for the unnamed first field is right for the rows as it is. */
	if (layout->lacks_first_name && options->columns.count > fields.count &&
		options->is_by_position)
		tl_file_refuse_short_header(layout, options, NIL);
	fields.mappings = palloc0(fields.count * sizeof(TlFileMapping *));
	fields.made = tl_csv_column_names(CurrentMemoryContext, simplify, fields.names, fields.count);
	if (options->is_by_position)
		map_by_position(options, &fields);
	else if (options->columns.count > 0)
		map_by_name(options, &fields);
	return fields;
}

void
tl_file_refuse_short_header(const TlCsvLayout *layout, const TlFileOptions *options,
							const List *columns)
{
	long long line = layout->header.line;
	Jsonb *json = tl_file_with_option(tl_file_no_options(), NULL, "header", "false");

	json = tl_file_with_option(json, NULL, "skip",
							   psprintf("%lld", (long long) layout->first_row.line - 1));
	if (columns != NIL)
		json = tl_file_with_option(json, NULL, "columns", tl_file_json_list(columns));

	/* "amount" above "1,50" may be a file of one column, under any other delimiter. */
	const char *as_one_column =
		layout->width == 1 && options->format.dialect.delimiter == 0
			? psprintf("If the file has one column, pass %s. ",
					   tl_csv_delimiter_option(layout->dialect.delimiter == ',' ? ';' : ','))
			: "";

	ereport(
		ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
		errmsg(
			"the header in line %lld is ambiguous: it has one name less than the rows have fields",
			line),
		errdetail(
			"R writes no name for the first field. Or each row has a delimiter in a value that is not quoted."),
		errhint(
			"%sIf the first name is missing, pass %s. The first entry of \"columns\" is for that field. "
			"If the line is a title, pass " TL_CSV_SKIP_OPTION ".",
			as_one_column, tl_file_as_argument(json), (long long) layout->first_row.line - 1));
}
