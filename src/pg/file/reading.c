#include "postgres.h"

#include "pg/file/header.h"
#include "pg/file/hints.h"
#include "pg/file/reading.h"

/* A longer value is no label of a closing line, such as "Balance carried forward". */
#define LONGEST_LABEL 60

static TlCsvRows *
rows_of(TlReading *reading, TlCsvReader *reader)
{
	return tl_csv_open_rows(reading->input.context, reader, &reading->options.format,
							&reading->columns.layout, &reading->columns.known_names);
}

static TlCsvRows *
open_rows_ahead(void *context)
{
	TlReading *reading = context;

	return rows_of(reading, tl_file_open_reader(&reading->input));
}

static void
prepare_fields(TlReading *reading)
{
	const TlFileColumns *columns = &reading->columns;

	reading->styles = palloc0(columns->count * sizeof(TlCsvStyle));
	reading->converters = palloc0(columns->count * sizeof(TlFileConverter));
	for (size_t i = 0; i < columns->count; i++)
	{
		if (columns->of_field[i] == NULL)
			continue;
		reading->styles[i] = tl_file_style(&reading->options, columns->of_field[i]);
		tl_file_prepare_converter(&reading->converters[i], columns->of_field[i],
								  &reading->styles[i], &reading->scratch);
	}
}

/* A constant is read as a field of its column is, but a number of JSON has a decimal point. */
static void
prepare_constants(TlReading *reading)
{
	const TlFileTable *table = &reading->table;

	reading->constants = palloc0(table->description->natts * sizeof(Datum));
	reading->constant_nulls = palloc(table->description->natts * sizeof(bool));
	memset(reading->constant_nulls, true, table->description->natts * sizeof(bool));
	for (size_t i = 0; i < reading->options.constants.count; i++)
	{
		const TlFileConstant *constant = &reading->options.constants.items[i];
		Form_pg_attribute column = list_nth(
			table->columns, (int) tl_file_find_column(table, "constants", constant->column));
		TlCsvStyle style = tl_file_style(&reading->options, column);
		TlFileConverter converter;

		if (constant->is_number || (style.conventions & TL_CSV_ANY_DECIMAL) == 0)
			style.conventions = (style.conventions & TL_CSV_ANY_ORDER) | TL_CSV_POINT;
		tl_file_prepare_converter(&converter, column, &style, &reading->scratch);
		reading->place.column = constant->column;
		reading->constants[column->attnum - 1] = tl_file_convert(&converter, constant->value);
		reading->constant_nulls[column->attnum - 1] = constant->value.bytes == NULL;
	}
	reading->place.column = NULL;
}

void
tl_reading_open(TlReading *reading, const TlFileOptions *options, TlFileTable table)
{
	reading->options = *options;
	reading->table = table;
	reading->scratch = tl_csv_scratch(CurrentMemoryContext);
	tl_file_open_input(&reading->input, options);
	reading->columns = tl_file_find_columns(&reading->input, options, &table, &reading->place.line);
	prepare_fields(reading);
	prepare_constants(reading);
	reading->survey =
		tl_csv_open_survey(CurrentMemoryContext, &reading->columns.layout, reading->styles,
						   reading->columns.count, open_rows_ahead, reading);
	reading->rows = rows_of(reading, reading->input.reader);
}

void
tl_reading_close(const TlReading *reading)
{
	tl_file_close_input(&reading->input);
}

/* The survey has refused the file for its values, or for a record that it met further on. */
static __attribute__((noreturn)) void
raise_refusal(TlReading *reading)
{
	TlCsvQuestion question = tl_csv_question(reading->survey);
	const TlError *error = &reading->error;

	if (question.topic == TL_CSV_NO_QUESTION)
		tl_file_raise(NULL, NULL, error);

	const char *column = NameStr(reading->columns.of_field[question.field]->attname);
	const char *hint = tl_file_question_hint(&reading->options, column, question);

	reading->place = (TlReadingPlace){.column = column};
	tl_file_raise_with_hint(error, hint);
}

static __attribute__((noreturn)) void
raise_unnamed_field(TlReading *reading, size_t number)
{
	static const char ignore[] = TL_CSV_OPTION("\"extra_columns\": \"ignore\"");

	reading->place.line = reading->record->start.line;
	if (!reading->options.format.has_header || reading->options.is_by_position)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
				errmsg("field %zu has a value but no column", number),
				errhint("To leave it out, pass %s. To load it, give it an entry in \"columns\".",
						ignore));
	ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
			errmsg("field %zu has a value but no name in the header", number),
			errhint("To leave it out, pass %s. To load it, pass " TL_CSV_OPTION(
						"\"columns\": {\"column_%zu\": \"its column\"}") ".",
					ignore, number));
}

static inline void
check_unnamed_fields(TlReading *reading)
{
	const TlCsvRecord *record = reading->record;
	TlCsvStyle style = reading->options.format.style;
	ListCell *cell;

	style.kind = TL_CSV_OTHER;
	if (record->filled_count > reading->columns.count &&
		!reading->options.format.ignores_extra_columns)
		raise_unnamed_field(reading, record->filled_count);
	foreach (cell, reading->columns.unnamed)
		if (tl_csv_field(&style, record, lfirst_int(cell)).bytes != NULL)
			raise_unnamed_field(reading, lfirst_int(cell) + 1);
}

const TlCsvRecord *
tl_reading_next(TlReading *reading)
{
	TlCsvSurvey *survey = reading->survey;

	/* Any error from here on is about the file, such as that of a cut archive. */
	reading->is_refused = true;
	reading->record = tl_csv_next_row(reading->rows, &reading->verdict, &reading->error);
	if (reading->record == NULL)
	{
		if (survey != NULL && !tl_csv_finish_survey(survey, true, &reading->error))
			raise_refusal(reading);
	}
	else if (reading->verdict == TL_CSV_REFUSED)
		tl_file_raise(&reading->input, reading->record, &reading->error);
	else if (reading->verdict == TL_CSV_GOOD)
	{
		check_unnamed_fields(reading);
		if (survey != NULL && !tl_csv_survey_row(survey, reading->record, &reading->error))
			raise_refusal(reading);
	}
	reading->is_refused = false;
	return reading->record;
}

void
tl_reading_convert(TlReading *reading, Datum *values, bool *nulls)
{
	const TlCsvRecord *record = reading->record;
	int width = reading->table.description->natts;

	reading->place.line = record->start.line;
	if (reading->verdict == TL_CSV_BAD)
		tl_file_raise(&reading->input, record, &reading->error);
	memcpy(values, reading->constants, width * sizeof(Datum));
	memcpy(nulls, reading->constant_nulls, width * sizeof(bool));
	for (size_t i = 0; i < reading->columns.count; i++)
	{
		Form_pg_attribute column = reading->columns.of_field[i];

		if (column == NULL)
			continue;

		TlText value = tl_csv_field(&reading->styles[i], record, i);

		reading->place.column = NameStr(column->attname);
		reading->place.field = i;
		values[column->attnum - 1] = tl_file_convert(&reading->converters[i], value);
		nulls[column->attnum - 1] = value.bytes == NULL;
	}
	reading->place = (TlReadingPlace){0};
}

/* A last row that starts with a word where a date or a number belongs may be a closing line. */
static char *
footer_hint(const TlReading *reading, size_t field)
{
	const TlCsvRecord *record = reading->record;

	if (field > 0 || tl_csv_conventions_of(reading->styles[0].kind) == 0 ||
		record->start.offset == reading->columns.layout.first_row.offset ||
		record->fields[0].length == 0 || record->fields[0].length > LONGEST_LABEL ||
		strpbrk(record->fields[0].bytes, "0123456789") != NULL)
		return NULL;

	long long footer = tl_csv_footer_from(reading->rows, record->start);

	return footer > 0 ? psprintf("If a footer starts here, pass " TL_CSV_FOOTER_OPTION ".", footer)
					  : NULL;
}

const char *
tl_reading_recover(TlReading *reading, ErrorData *error)
{
	TlReadingPlace place = reading->place;

	reading->place = (TlReadingPlace){0};

	/* A value that a domain refuses has been read, so no option would mend it. */
	if (place.column == NULL || ERRCODE_TO_CATEGORY(error->sqlerrcode) != ERRCODE_DATA_EXCEPTION)
		return place.column;

	const TlCsvStyle *style = &reading->styles[place.field];
	char *hint = tl_file_value_hint(&reading->options, place.column, style,
									tl_csv_field(style, reading->record, place.field),
									reading->converters[place.field].would_fit);

	if (hint == NULL && error->hint == NULL)
		hint = footer_hint(reading, place.field);

	/* PostgreSQL's only hint for a date out of range is about DateStyle, which has no say here. */
	if (hint != NULL || error->sqlerrcode == ERRCODE_DATETIME_FIELD_OVERFLOW)
		error->hint = hint;
	return place.column;
}

void
tl_reading_confirm(TlReading *reading)
{
	reading->is_refused = true;
	if (reading->survey != NULL && !tl_csv_finish_survey(reading->survey, false, &reading->error))
		raise_refusal(reading);
	if (reading->input.unzip != NULL)
		tl_unzip_verify(reading->input.unzip);
	reading->is_refused = false;
}

void
tl_reading_describe(const char *verb, const TlReading *reading, TlReadingPlace place)
{
	if (place.line == 0 && place.column == NULL)
		return;
	errcontext("%s %s%s%s%s", verb, reading->table.name,
			   place.line != 0 ? psprintf(", line " INT64_FORMAT, place.line) : "",
			   place.column != NULL ? ", column " : "", place.column != NULL ? place.column : "");
}

/* The option "footer" leaves out the last records whatever they hold, so the first is shown. */
static void
report_footer(const TlReading *reading)
{
	const TlCsvLayout *layout = &reading->columns.layout;

	if (layout->end.offset == UINT64_MAX)
		return;

	const TlCsvRecord *first =
		tl_csv_record_at(reading->input.reader, layout->end, layout->dialect);

	if (first != NULL)
		ereport(NOTICE,
				errmsg("skipped the footer, from line " INT64_FORMAT ": %s",
					   (int64) first->start.line, tl_file_shown_raw(&reading->input, first->raw)));
}

void
tl_reading_report_skipped(const TlReading *reading)
{
	const TlCsvFormat *format = &reading->options.format;
	TlCsvSkipped skipped = tl_csv_skipped(reading->rows);
	int64 above = reading->columns.layout.header.line - 1;

	if (above > format->skip)
		ereport(NOTICE,
				errmsg("skipped " INT64_FORMAT " %s above the %s", above,
					   above == 1 ? "line" : "lines", format->has_header ? "header" : "rows"));
	if (skipped.blank_rows > 0)
		ereport(NOTICE, errmsg("skipped " INT64_FORMAT " blank %s", (int64) skipped.blank_rows,
							   skipped.blank_rows == 1 ? "row" : "rows"));
	if (skipped.headers > 0)
		ereport(NOTICE, errmsg("skipped " INT64_FORMAT " repeated %s line " INT64_FORMAT,
							   (int64) skipped.headers,
							   skipped.headers == 1 ? "header, in" : "headers, the first in",
							   (int64) skipped.first_header_line));
	report_footer(reading);
}
