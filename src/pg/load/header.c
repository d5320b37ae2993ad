#include "postgres.h"

#include "parser/scansup.h"
#include "utils/builtins.h"

#include "csv/sample.h"
#include "csv/titles.h"
#include "pg/excerpt.h"
#include "pg/load/header.h"
#include "pg/text.h"
#include "pg/translit/transforms.h"

#define SHOWN_BYTES 100

/* The target's columns. The two lists are in step. */
typedef struct Table
{
	const char *name;
	List *attributes;
	TlCsvColumns columns;
} Table;

static void
simplify(TlText name, TlBuffer *out)
{
	tl_buffer_append(out, tl_run_rule_file("base", name));
}

static TlCsvColumns
no_columns(void)
{
	return (TlCsvColumns){.arena = CurrentMemoryContext, .simplify = simplify};
}

static const char *
shown(TlText name)
{
	return tl_excerpt(tl_text(tl_load_readable(name)), SHOWN_BYTES);
}

static Table
table_of(Relation target)
{
	/* The fields point into it, and the cached one may be rebuilt during the load. */
	TupleDesc description = CreateTupleDescCopyConstr(RelationGetDescr(target));
	Table table = {RelationGetRelationName(target), NIL, no_columns()};

	for (int i = 0; i < description->natts; i++)
	{
		Form_pg_attribute attribute = TupleDescAttr(description, i);

		if (attribute->attisdropped)
			continue;
		table.attributes = lappend(table.attributes, attribute);
		tl_csv_add_column(&table.columns, tl_to_utf8(tl_text(NameStr(attribute->attname))));
	}
	return table;
}

static const char *
column_name(const Table *table, size_t column)
{
	return NameStr(((Form_pg_attribute) list_nth(table->attributes, (int) column))->attname);
}

static const char *
column_names(const Table *table)
{
	StringInfo names = makeStringInfo();

	for (size_t i = 0; i < table->columns.names.count; i++)
		appendStringInfo(names, "%s%s", i > 0 ? ", " : "", quote_identifier(column_name(table, i)));
	return names->data;
}

/* Raises the reason why the layout has no names. */
static __attribute__((noreturn)) void
raise_no_header(const TlLoadInput *input, const TlCsvLayout *layout, const Table *table)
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
		tl_load_raise(input, first, &error);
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
				  tl_excerpt(tl_text(tl_load_readable_raw(input, first->raw)), SHOWN_BYTES),
				  column_names(table)),
		errhint(
			"Check the delimiter and the encoding. If the header has other names, map them with the option "
			"\"columns\". If it is further down, pass the option \"skip\". If there is none, pass header => false."));
}

/* The header is sought by the known names, if there are any. */
static TlCsvLayout
find_layout(const TlLoadInput *input, const TlLoadOptions *options, const Table *table,
			const TlCsvColumns *known, size_t width)
{
	TlCsvLayout layout;
	TlError error;

	if (!tl_csv_find_layout(CurrentMemoryContext, input->reader, &options->format, known, width,
							&layout, &error))
		tl_load_raise(input, NULL, &error);
	if (!options->format.has_header)
		return layout;
	if (layout.names == NULL)
		raise_no_header(input, &layout, known != NULL ? table : NULL);
	if (!tl_csv_check_titles(CurrentMemoryContext, input->reader, &layout, known, &error))
		tl_load_raise(input, NULL, &error);
	if (known == NULL && !options->format.is_skip_given &&
		!tl_csv_check_header(input->reader, &layout, &error))
		tl_load_raise(input, NULL, &error);
	return layout;
}

static void
map_by_position(const TlLoadOptions *options, TlLoadNames *fields)
{
	if (options->columns.count > fields->count)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("option \"columns\" has %zu entries, but the header has %zu fields",
					   options->columns.count, fields->count),
				errhint("Check the delimiter. translit_read() shows the fields."));
	for (size_t i = 0; i < options->columns.count; i++)
		fields->mappings[i] = &options->columns.items[i];
}

static void
map_by_name(const TlLoadOptions *options, TlLoadNames *fields)
{
	TlCsvColumns keys = no_columns();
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
					   shown(options->columns.items[i].field)),
				errhint(
					"Its keys are names in the file, and its values are columns. translit_read() shows the header."));
}

static TlLoadNames
fields_of(const TlCsvLayout *layout, const TlLoadOptions *options)
{
	TlLoadNames fields = {.count = Min(layout->width, TL_CSV_KEPT_FIELDS), .names = layout->names};

	fields.mappings = palloc0(fields.count * sizeof(TlLoadMapping *));
	if (fields.names != NULL)
		fields.made =
			tl_csv_column_names(CurrentMemoryContext, simplify, fields.names, fields.count);
	if (options->is_by_position)
		map_by_position(options, &fields);
	else if (options->columns.count > 0)
		map_by_name(options, &fields);
	return fields;
}

static TlCsvMatch
mapped_column(const Table *table, const TlLoadMapping *mapping)
{
	if (mapping->column.bytes == NULL)
		return (TlCsvMatch){.kind = TL_CSV_LEFT_OUT};

	char *name = text_to_cstring(tl_from_utf8(mapping->column));

	truncate_identifier(name, (int) strlen(name), false);
	for (size_t i = 0; i < table->columns.names.count; i++)
		if (strcmp(column_name(table, i), name) == 0)
			return (TlCsvMatch){.kind = TL_CSV_MATCHED, .column = i};
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("option \"columns\" names \"%s\", which is not a column of \"%s\"", name,
				   table->name),
			errhint("The columns are: %s.", column_names(table)));
}

/* Raises unless the field has a column, or may do without. */
static void
check_match(const TlLoad *load, const Table *table, const TlLoadNames *fields, size_t field,
			TlCsvMatch match)
{
	const char *name = shown(fields->names[field]);
	const char *key = shown(fields->made[field]);
	bool ignores = load->options.format.ignores_extra_columns;

	if (match.kind == TL_CSV_AMBIGUOUS_NAME)
		ereport(ERROR, errcode(ERRCODE_AMBIGUOUS_COLUMN),
				errmsg("name \"%s\" in the header is ambiguous", name),
				errdetail("It may mean %s or %s.",
						  quote_identifier(column_name(table, match.column)),
						  quote_identifier(column_name(table, match.other_column))),
				errhint("Say which: " TL_CSV_OPTION("\"columns\": {\"%s\": \"%s\"}") ".", key,
						column_name(table, match.column)));
	if (match.kind == TL_CSV_REPEATED_NAME || (match.kind == TL_CSV_LESSER_NAME && !ignores))
		ereport(
			ERROR, errcode(ERRCODE_DUPLICATE_COLUMN),
			errmsg("header names column \"%s\" more than once", column_name(table, match.column)),
			errhint(
				"To leave out field %zu, pass " TL_CSV_OPTION(
					"\"columns\": {\"%s\": null}") ". To load it, put a column in place of null.",
				field + 1, key));
	if (match.kind == TL_CSV_UNKNOWN_NAME && *name != '\0' && !ignores)
		ereport(
			ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
			load->options.is_by_position
				? errmsg("header names \"%s\", which has no entry in option \"columns\"", name)
				: errmsg("header names \"%s\", which is not a column of \"%s\"", name, table->name),
			errdetail("The columns are: %s.", column_names(table)),
			errhint(
				"To leave out such fields, pass %s. To load it, map it to a column with the option \"columns\".",
				TL_CSV_OPTION("\"extra_columns\": \"ignore\"")));
}

static bool
takes_value(Form_pg_attribute column)
{
	return !column->attgenerated && column->attidentity != ATTRIBUTE_IDENTITY_ALWAYS;
}

/* INSERT would refuse it too, but with a hint that a load cannot follow. */
static void
check_takes_value(Form_pg_attribute column, const TlLoadNames *fields, size_t field)
{
	if (!takes_value(column))
		ereport(
			ERROR, errcode(ERRCODE_GENERATED_ALWAYS),
			errmsg("cannot load column \"%s\", which is GENERATED ALWAYS",
				   NameStr(column->attname)),
			fields->mappings[field] != NULL
				? errhint("To leave it out, put null in its place in the option \"columns\".")
				: errhint("To leave it out, pass " TL_CSV_OPTION("\"columns\": {\"%s\": null}") ".",
						  shown(fields->made[field])));
}

/* With no header and no option, fields go to the columns that INSERT takes a value for. */
static List *
writable_columns(const Table *table)
{
	List *numbers = NIL;
	ListCell *cell;

	foreach (cell, table->attributes)
		if (takes_value(lfirst(cell)))
			numbers = lappend_int(numbers, foreach_current_index(cell));
	if (numbers == NIL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("\"%s\" has no column that takes a value", table->name));
	return numbers;
}

static void
set_fields(TlLoad *load, const Table *table, const List *positions)
{
	TlLoadNames fields = fields_of(&load->layout, &load->options);
	TlCsvMatch *matches = palloc0(fields.count * sizeof(TlCsvMatch));

	for (size_t i = 0; i < fields.count; i++)
		if (fields.mappings[i] != NULL)
			matches[i] = mapped_column(table, fields.mappings[i]);
		else if (i < (size_t) list_length(positions))
			matches[i] =
				(TlCsvMatch){.kind = TL_CSV_MATCHED, .column = list_nth_int(positions, (int) i)};
	if (fields.names != NULL && !load->options.is_by_position)
		tl_csv_match_names(&table->columns, fields.names, fields.made, fields.count, matches);

	load->fields = palloc0(fields.count * sizeof(TlLoadField));
	for (size_t i = 0; i < fields.count; i++)
	{
		TlLoadField field = {.must_be_empty = matches[i].kind == TL_CSV_UNKNOWN_NAME &&
											  !load->options.format.ignores_extra_columns};

		if (matches[i].kind == TL_CSV_MATCHED)
			field.column = list_nth(table->attributes, (int) matches[i].column);
		else if (fields.names != NULL)
			check_match(load, table, &fields, i, matches[i]);
		if (field.column != NULL)
			check_takes_value(field.column, &fields, i);
		if (field.column != NULL && tl_load_has_field(load, field.column->attnum))
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("option \"columns\" names \"%s\" more than once",
						   NameStr(field.column->attname)));
		load->fields[load->field_count++] = field;
	}
}

void
tl_load_read_header(TlLoad *load)
{
	const TlLoadOptions *options = &load->options;
	bool has_header = options->format.has_header;
	Table table = table_of(load->target);
	List *positions = has_header || options->is_by_position ? NIL : writable_columns(&table);

	load->known_names = no_columns();
	for (size_t i = 0; i < table.columns.names.count; i++)
		TL_PUSH(CurrentMemoryContext, load->known_names.names, table.columns.names.items[i]);
	for (size_t i = 0; i < options->columns.count && !options->is_by_position; i++)
		tl_csv_add_column(&load->known_names, options->columns.items[i].field);
	load->layout = find_layout(&load->input, options, &table,
							   has_header && !options->is_by_position ? &load->known_names : NULL,
							   options->is_by_position ? options->columns.count
													   : (size_t) list_length(positions));

	TlLoadRow header = {.start = load->layout.header};

	load->current = has_header ? &header : NULL;
	set_fields(load, &table, positions);
	load->current = NULL;
}

TlLoadHeader
tl_load_find_header(const TlLoadInput *input, const TlLoadOptions *options)
{
	TlCsvLayout layout = find_layout(input, options, NULL, NULL, 0);

	return (TlLoadHeader){layout, fields_of(&layout, options)};
}
