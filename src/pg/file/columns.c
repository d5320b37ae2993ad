#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "parser/scansup.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"

#include "pg/file/columns.h"
#include "pg/file/header.h"
#include "pg/text.h"

static Form_pg_attribute
column_at(const TlFileTable *table, size_t index)
{
	return list_nth(table->columns, (int) index);
}

static const char *
column_name(const TlFileTable *table, size_t index)
{
	return NameStr(column_at(table, index)->attname);
}

static TlCsvMatch
mapped_column(const TlFileTable *table, const TlFileMapping *mapping)
{
	if (mapping->column.bytes == NULL)
		return (TlCsvMatch){.kind = TL_CSV_LEFT_OUT};

	char *name = text_to_cstring(tl_from_utf8(mapping->column));

	truncate_identifier(name, (int) strlen(name), false);
	return (TlCsvMatch){TL_CSV_MATCHED, tl_file_find_column(table, "columns", name), 0};
}

/* Raises unless the field has a column, or may do without. */
static void
check_match(const TlFileOptions *options, const TlFileTable *table, const TlFileNames *fields,
			size_t field, TlCsvMatch match)
{
	const char *name = tl_file_shown(fields->names[field]);
	const char *key = tl_file_shown(fields->made[field]);
	bool ignores = options->format.ignores_extra_columns;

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
			options->is_by_position
				? errmsg("header names \"%s\", which has no entry in option \"columns\"", name)
				: errmsg("header names \"%s\", which is not a column of \"%s\"", name, table->name),
			errdetail("The columns are: %s.", tl_file_column_list(table)),
			errhint(
				"To load it, add %s to the option \"columns\". To leave out such fields, pass %s.",
				options->is_by_position ? "an entry" : psprintf("{\"%s\": \"its column\"}", key),
				TL_CSV_OPTION("\"extra_columns\": \"ignore\"")));
}

static bool
takes_value(Form_pg_attribute column)
{
	return !column->attgenerated && column->attidentity != ATTRIBUTE_IDENTITY_ALWAYS;
}

/* INSERT would refuse it too, but with a hint that a load cannot follow. */
static void
check_takes_value(Form_pg_attribute column, const TlFileNames *fields, size_t field)
{
	if (!takes_value(column))
		ereport(
			ERROR, errcode(ERRCODE_GENERATED_ALWAYS),
			errmsg("cannot load column \"%s\", which is GENERATED ALWAYS",
				   NameStr(column->attname)),
			fields->mappings[field] != NULL
				? errhint("To leave it out, put null in its place in the option \"columns\".")
				: errhint("To leave it out, pass " TL_CSV_OPTION("\"columns\": {\"%s\": null}") ".",
						  tl_file_shown(fields->made[field])));
}

/* With no header and no list, fields go to the columns that take a value and have no constant. */
static List *
open_columns(const TlFileTable *table, const Bitmapset *filled)
{
	List *indexes = NIL;

	for (int i = 0; i < list_length(table->columns); i++)
		if (takes_value(column_at(table, i)) && !bms_is_member(column_at(table, i)->attnum, filled))
			indexes = lappend_int(indexes, i);
	if (indexes == NIL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("\"%s\" has no column that takes a value", table->name));
	return indexes;
}

static Bitmapset *
constant_columns(const TlFileTable *table, const TlFileOptions *options)
{
	Bitmapset *numbers = NULL;

	for (size_t i = 0; i < options->constants.count; i++)
	{
		const char *name = options->constants.items[i].column;

		numbers = bms_add_member(
			numbers, column_at(table, tl_file_find_column(table, "constants", name))->attnum);
	}
	return numbers;
}

static TlCsvColumns
names_of(const TlFileTable *table)
{
	TlCsvColumns names = tl_file_no_columns();

	for (int i = 0; i < list_length(table->columns); i++)
		tl_csv_add_column(&names, tl_to_utf8(tl_text(column_name(table, i))));
	return names;
}

static TlCsvMatch *
match_fields(const TlFileTable *table, const TlFileOptions *options, const TlFileNames *fields,
			 const List *positions)
{
	TlCsvMatch *matches = palloc0(fields->count * sizeof(TlCsvMatch));

	if (fields->count < (size_t) list_length(positions))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("option \"widths\" has %zu fields, but \"%s\" has %d columns to fill",
					   fields->count, table->name, list_length(positions)),
				errhint("List a column for each field in the option \"columns\"."));
	for (size_t i = 0; i < fields->count; i++)
		if (fields->mappings[i] != NULL)
			matches[i] = mapped_column(table, fields->mappings[i]);
		else if (i < (size_t) list_length(positions))
			matches[i] = (TlCsvMatch){TL_CSV_MATCHED, list_nth_int(positions, (int) i), 0};
	if (fields->names != NULL && !options->is_by_position)
	{
		TlCsvColumns names = names_of(table);

		tl_csv_match_names(&names, fields->names, fields->made, fields->count, matches);
	}
	return matches;
}

static void
set_fields(TlFileColumns *columns, const TlFileTable *table, const TlFileOptions *options,
		   const TlFileNames *fields, const TlCsvMatch *matches)
{
	const Bitmapset *constants = bms_copy(columns->filled);

	columns->count = fields->count;
	columns->of_field = palloc0(fields->count * sizeof(Form_pg_attribute));
	for (size_t i = 0; i < fields->count; i++)
	{
		if (matches[i].kind != TL_CSV_MATCHED)
		{
			if (fields->names != NULL && !columns->layout.lacks_first_name)
				check_match(options, table, fields, i, matches[i]);
			if (matches[i].kind == TL_CSV_UNKNOWN_NAME && !options->format.ignores_extra_columns)
				columns->unnamed = lappend_int(columns->unnamed, (int) i);
			continue;
		}

		Form_pg_attribute column = columns->of_field[i] = column_at(table, matches[i].column);

		if (table->is_for_insert)
			check_takes_value(column, fields, i);
		if (bms_is_member(column->attnum, columns->filled))
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					bms_is_member(column->attnum, constants)
						? errmsg("option \"constants\" names \"%s\", which the file has too",
								 NameStr(column->attname))
						: errmsg("option \"columns\" names \"%s\" more than once",
								 NameStr(column->attname)));
		columns->filled = bms_add_member(columns->filled, column->attnum);
	}
	if (bms_equal(columns->filled, constants))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("option \"columns\" leaves out every field"));
}

static bool
is_serial(const TlFileTable *table, Form_pg_attribute column)
{
	const TupleConstr *constraints = table->description->constr;

	for (int i = 0; constraints != NULL && i < constraints->num_defval; i++)
		if (constraints->defval[i].adnum == column->attnum)
		{
			const Node *value =
				strip_implicit_coercions(stringToNode(constraints->defval[i].adbin));

			return IsA(value, FuncExpr) && ((const FuncExpr *) value)->funcid == F_NEXTVAL;
		}
	return false;
}

/* The names of the columns that nothing fills, but for those that the database fills by itself. */
static List *
missing_columns(const TlFileColumns *columns, const TlFileTable *table)
{
	List *names = NIL;
	ListCell *cell;

	foreach (cell, table->columns)
	{
		Form_pg_attribute column = lfirst(cell);

		if (!bms_is_member(column->attnum, columns->filled) && !column->attidentity &&
			!column->attgenerated && !is_serial(table, column))
			names = lappend(names, NameStr(column->attname));
	}
	return names;
}

/* The hint gives the unnamed field to the one missing column, or else leaves it out. */
static __attribute__((noreturn)) void
refuse_short_header(const TlFileColumns *columns, const TlFileOptions *options, const List *missing)
{
	List *names = list_make1(list_length(missing) == 1 ? linitial(missing) : NULL);

	for (size_t i = 0; i < columns->count; i++)
		names = lappend(names, columns->of_field[i] != NULL ? NameStr(columns->of_field[i]->attname)
															: NULL);
	tl_file_refuse_short_header(&columns->layout, options, names);
}

TlFileColumns
tl_file_find_columns(const TlFileInput *input, const TlFileOptions *options,
					 const TlFileTable *table, int64 *line)
{
	bool is_by_name = options->format.has_header && !options->is_by_position;
	TlFileColumns columns = {.known_names = names_of(table),
							 .filled = constant_columns(table, options)};
	List *positions =
		is_by_name || options->is_by_position ? NIL : open_columns(table, columns.filled);

	for (size_t i = 0; i < options->formats.count; i++)
		tl_file_find_column(table, "formats", options->formats.items[i].column);
	for (size_t i = 0; i < options->columns.count && is_by_name; i++)
		tl_csv_add_column(&columns.known_names, options->columns.items[i].field);
	columns.layout = tl_file_find_layout(
		input, options, table, is_by_name ? &columns.known_names : NULL,
		options->is_by_position ? options->columns.count : (size_t) list_length(positions));
	*line = options->format.has_header ? columns.layout.header.line : 0;

	TlFileNames fields = tl_file_name_fields(&columns.layout, options);

	set_fields(&columns, table, options, &fields, match_fields(table, options, &fields, positions));

	List *missing = missing_columns(&columns, table);

	if (columns.layout.lacks_first_name)
		refuse_short_header(&columns, options, missing);
	if (options->needs_all_columns && missing != NIL)
		ereport(
			ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
			errmsg("the file has no field for column \"%s\"", (const char *) linitial(missing)),
			errhint(
				"Map a field to it with the option \"columns\", or give it a value with \"constants\". "
				"To give it its default, pass %s.",
				TL_CSV_OPTION("\"missing_columns\": \"default\"")));
	*line = 0;
	return columns;
}
