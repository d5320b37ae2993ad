/*
 * Delimited records gather as UTF-8 and are encoded many at a time. Each value has been checked
 * against the encoding before, while its row and column were known. A fixed-width field is encoded
 * by itself, since its width counts the encoded bytes.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/memutils.h"

#include "csv/values/booleans.h"
#include "csv/writer.h"
#include "pg/encoding/convert.h"
#include "pg/encoding/fit.h"
#include "pg/encoding/mark.h"
#include "pg/encoding/names.h"
#include "pg/file/input.h"
#include "pg/file/output.h"
#include "pg/file/printer.h"
#include "pg/text.h"

#define PENDING_BYTES 65536

typedef struct Column
{
	const char *name;
	TlText utf8_name;
	TlFilePrinter printer;
} Column;

struct TlFileOutput
{
	const TlFileOptions *options;
	const TlCsvDialect *dialect;
	TlEncoding *encoding;
	TlCsvWriter writer;
	Column *columns;
	size_t count;
	size_t stand_in; /* the column that has "" in a row of NULLs, or `count` if none can */

	TlBuffer file;    /* starts with room for the header of a bytea */
	TlBuffer pending; /* UTF-8 that is still to be encoded */
	TlBuffer *text;   /* where UTF-8 goes: to the pending text or, if it is UTF-8, to the file */
	TlBuffer field;
	TlBuffer space; /* encoded */

	int64 row; /* 0 for the header */
};

static __attribute__((noreturn)) void
refuse(const TlFileOutput *output, const Column *column, int code, const char *problem,
	   const char *hint)
{
	const char *row = output->row > 0 ? psprintf("row " INT64_FORMAT, output->row) : "the header";

	ereport(ERROR, errcode(code),
			column != NULL ? errmsg("%s, column \"%s\", %s", row, column->name, problem)
						   : errmsg("%s %s", row, problem),
			errhint("%s", hint));
}

static inline void
check_characters(const TlFileOutput *output, const Column *column, TlText value)
{
	size_t fitting = tl_encoding_fitting_prefix(output->encoding, value);

	if (fitting < value.length)
		refuse(output, column, ERRCODE_UNTRANSLATABLE_CHARACTER,
			   psprintf("has the character U+%04X, which does not fit encoding \"%s\"",
						(unsigned) tl_utf8_peek(value.bytes + fitting), output->encoding->name),
			   "fit_encoding() spells such characters in ASCII.");
}

static void
write_spaces(TlFileOutput *output, size_t bytes)
{
	char *to = tl_buffer_reserve(&output->file, bytes);

	for (size_t at = 0; at < bytes; at++)
		to[at] = output->space.bytes[at & (output->space.length - 1)];
	output->file.length += bytes;
}

/* Numbers stand at the right of their field, and all else at the left. */
static void
write_fixed(TlFileOutput *output, size_t index, TlText value)
{
	const Column *column = &output->columns[index];
	size_t width = output->dialect->widths[index];
	bool is_number = tl_csv_conventions_of(column->printer.style.kind) == TL_CSV_ANY_DECIMAL;

	if (value.length > 0 && output->dialect->record_length == 0 &&
		tl_csv_needs_quotes(&output->writer, value, false))
		refuse(output, column, ERRCODE_INVALID_PARAMETER_VALUE,
			   "has a line break, which would end its record",
			   "Remove it with clean_text(), or pass the option \"record_length\".");
	if (output->text != &output->file)
	{
		output->field.length = 0;
		tl_encode_unchecked(output->encoding, value, &output->field);
		value = tl_buffer_text(&output->field);
	}
	if (value.length > width)
		refuse(output, column, ERRCODE_STRING_DATA_RIGHT_TRUNCATION,
			   psprintf("has %zu bytes, but its field has %zu", value.length, width),
			   "fit_length() cuts a string between characters. Or give more in \"widths\".");
	write_spaces(output, is_number ? width - value.length : 0);
	tl_buffer_append(&output->file, value);
	write_spaces(output, is_number ? 0 : width - value.length);
}

/* A NULL is empty, with no quotes. */
static inline void
write_delimited(TlFileOutput *output, size_t index, TlText value, bool is_null)
{
	/* A space at the start of a name would be taken for the padding of all fields. */
	bool needs_quotes = !(is_null && value.length == 0) &&
						(tl_csv_needs_quotes(&output->writer, value, index == 0) ||
						 (output->row == 0 && *value.bytes == ' '));

	if (index > 0)
		tl_buffer_append_char(output->text, output->dialect->delimiter);
	if (!needs_quotes)
		tl_buffer_append(output->text, value);
	else if (output->dialect->quote != 0)
		tl_csv_write_quoted(&output->writer, value, output->text);
	else
		refuse(
			output, &output->columns[index], ERRCODE_INVALID_PARAMETER_VALUE,
			"cannot be written without quotes",
			"It is empty, or holds the delimiter or a line break. Leave out the option \"quote\".");
}

static inline void
write_field(TlFileOutput *output, size_t index, TlText value, bool is_null)
{
	if (!output->encoding->has_all_chars)
		check_characters(output, &output->columns[index], value);
	if (output->dialect->width_count > 0)
		write_fixed(output, index, value);
	else
		write_delimited(output, index, value, is_null);
}

static TlText
without_formula(TlFileOutput *output, const Column *column, TlText value)
{
	if (output->options->formulas == TL_FILE_KEEP_FORMULAS || !tl_csv_is_formula(value))
		return value;
	if (output->options->formulas == TL_FILE_REFUSE_FORMULAS)
		refuse(
			output, column, ERRCODE_INVALID_PARAMETER_VALUE, "would be a formula in a spreadsheet",
			"To put an apostrophe before it, pass " TL_CSV_OPTION("\"formulas\": \"escape\"") ". If no spreadsheet will open the file, pass " TL_CSV_OPTION(
				"\"formulas\": \"keep\"") ".");
	tl_buffer_assign(&output->field, tl_text("'"));
	tl_buffer_append(&output->field, value);
	return tl_buffer_text(&output->field);
}

static TlText
without_padding(const TlFileOutput *output, const Column *column, TlText value)
{
	/* The spaces at the end of a char(n) are padding already. */
	while (column->printer.type == BPCHAROID && value.length > 0 && tl_text_end(value)[-1] == ' ')
		value.length--;
	if (value.length == 0 || tl_csv_trimmed(value).length < value.length)
		refuse(output, column, ERRCODE_INVALID_PARAMETER_VALUE,
			   "is empty or has white space at an end, which a fixed-width field loses",
			   "Write nullif(trim(value), '') in the query.");
	return value;
}

/* Returns the value as it is to be written. */
static inline TlText
checked(TlFileOutput *output, const Column *column, TlText value, TlCsvKind kind)
{
	if (value.length > TL_FILE_RECORD_LIMIT)
		refuse(output, column, ERRCODE_PROGRAM_LIMIT_EXCEEDED,
			   psprintf("is longer than the limit of %d MB for a record", TL_FILE_RECORD_LIMIT_MB),
			   "Use COPY for such values.");
	if (output->dialect->width_count > 0)
		return without_padding(output, column, value);

	/* The other kinds have forms that PostgreSQL makes, but an enum's labels are anyone's. */
	return kind == TL_CSV_STRING || kind == TL_CSV_OTHER ? without_formula(output, column, value)
														 : value;
}

static void
encode_pending(TlFileOutput *output)
{
	tl_encode_unchecked(output->encoding, tl_buffer_text(&output->pending), &output->file);
	output->pending.length = 0;
	if (output->file.length > MaxAllocSize)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("the file is longer than the 1 GB that a value can hold"),
				errhint("Write it in parts."));
}

static void
end_record(TlFileOutput *output)
{
	if (output->options->has_filler)
		write_spaces(output, output->dialect->widths[output->count]);
	if (output->dialect->record_length == 0)
		tl_buffer_append(output->text, tl_text(output->options->has_crlf ? "\r\n" : "\n"));
	if (output->pending.length >= (output->dialect->width_count > 0 ? 1 : PENDING_BYTES) ||
		output->file.length > MaxAllocSize)
		encode_pending(output);
}

static TlText
marker_of(const Column *column)
{
	const TlCsvWords *nulls = &column->printer.style.nulls;

	return nulls->count > 0 ? nulls->items[0] : tl_text("");
}

static bool
is_blank(const TlFileOutput *output, const TupleTableSlot *row)
{
	for (size_t i = 0; i < output->count; i++)
		if (!row->tts_isnull[i] || marker_of(&output->columns[i]).length > 0)
			return false;
	return true;
}

/* A load passes over a blank row. Outside a column of strings, "" is a NULL that is not blank. */
static void
write_blank_row(TlFileOutput *output)
{
	if (output->stand_in == output->count)
		refuse(output, NULL, ERRCODE_INVALID_PARAMETER_VALUE,
			   "has only NULLs, so it would be a blank line, which a load skips",
			   "Give a word for NULL, such as " TL_CSV_OPTION("\"nulls\": [\"NULL\"]") ".");
	for (size_t i = 0; i < output->count; i++)
		write_delimited(output, i, tl_text(""), i != output->stand_in);
}

static void
write_values(TlFileOutput *output, const TupleTableSlot *row)
{
	bool repeats_header = output->options->format.has_header && output->count > 1;

	for (size_t i = 0; i < output->count; i++)
	{
		Column *column = &output->columns[i];
		const TlCsvStyle *style = &column->printer.style;
		bool is_null = row->tts_isnull[i];
		TlText value =
			is_null ? marker_of(column)
					: checked(output, column, tl_file_print(&column->printer, row->tts_values[i]),
							  style->kind);

		if (!is_null && tl_csv_means_null(style, value))
			refuse(
				output, column, ERRCODE_INVALID_PARAMETER_VALUE,
				"has a value that would be read as NULL",
				tl_csv_trimmed(value).length > 0 || style->kind == TL_CSV_STRING
					? "Give another word in the option \"nulls\"."
					: "Only a string can be blank. Cast it to text, or for a boolean, give another word.");
		repeats_header = repeats_header && tl_text_equal(tl_csv_trimmed(value), column->utf8_name);
		write_field(output, i, value, is_null);
	}
	if (repeats_header)
		refuse(output, NULL, ERRCODE_INVALID_PARAMETER_VALUE,
			   "equals the header, so a load would skip it",
			   "Rename a column, or pass " TL_CSV_OPTION("\"header\": false") ".");
}

void
tl_file_write_row(void *state, const TupleTableSlot *row)
{
	TlFileOutput *output = state;

	output->row++;
	if (is_blank(output, row))
		write_blank_row(output);
	else
		write_values(output, row);
	end_record(output);
}

/* The word that is written for NULL, true or false has to come back as that. */
static void
check_words(const TlFileOutput *output, const Column *column)
{
	const TlCsvStyle *style = &column->printer.style;
	TlText marker = marker_of(column);

	if (output->dialect->width_count > 0 && tl_csv_trimmed(marker).length > 0 &&
		tl_csv_trimmed(marker).length < marker.length)
		ereport(
			ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg(
				"the first word of option \"nulls\" has white space at an end, which a fixed-width field loses"));
	for (int truth = 0; truth < 2 && style->kind == TL_CSV_BOOLEAN; truth++)
		if (style->booleans[truth].count == 0 &&
			tl_csv_is_among(&style->booleans[!truth], tl_text(truth ? "t" : "f")))
			ereport(
				ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("column \"%s\" would have the same word for true and false", column->name),
				errhint("Give both of the options \"true\" and \"false\"."));
}

static void
prepare_columns(TlFileOutput *output, const TlFileTable *table)
{
	const TlFileOptions *options = output->options;
	size_t fields = output->dialect->width_count - options->has_filler;

	if (output->count == 0 || (fields > 0 && fields != output->count))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				output->count == 0
					? errmsg("the query has no columns")
					: errmsg("option \"widths\" has %zu fields, but the query has %zu columns",
							 fields, output->count));
	for (size_t i = 0; i < options->formats.count; i++)
		tl_file_find_column(table, "formats", options->formats.items[i].column);
	output->stand_in = output->count;
	for (size_t i = output->count; i-- > 0;)
	{
		Form_pg_attribute attribute = list_nth(table->columns, (int) i);
		Column *column = &output->columns[i];

		column->name = NameStr(attribute->attname);
		column->utf8_name = tl_to_utf8(tl_text(column->name));
		tl_file_prepare_printer(&column->printer, attribute, tl_file_style(options, attribute));
		check_words(output, column);
		if (column->printer.style.kind != TL_CSV_STRING && fields == 0 &&
			output->dialect->quote != 0)
			output->stand_in = i;
	}
}

static void
prepare_encoding(TlFileOutput *output)
{
	const TlFileOptions *options = output->options;
	const TlCsvDialect *dialect = output->dialect;
	TlEncoding *encoding = output->encoding;
	const TlChar symbols[] = {dialect->delimiter, dialect->quote, dialect->escape};

	tl_file_check_encoding(encoding, dialect);
	for (size_t i = 0; i < lengthof(symbols); i++)
		if (symbols[i] != 0 && !tl_encoding_has_char(encoding, symbols[i]))
			ereport(ERROR, errcode(ERRCODE_UNTRANSLATABLE_CHARACTER),
					errmsg("the delimiter, quote or escape U+%04X does not fit encoding \"%s\"",
						   (unsigned) symbols[i], encoding->name));
	tl_encode(encoding, tl_text(" "), false, &output->space);
	tl_append_mark(encoding, options->is_bom_given ? options->has_bom : encoding->needs_mark,
				   &output->file);

	/* Where no header shows a load the delimiter, no other one may stand without quotes. */
	bool is_delimiter_open = (!options->format.has_header || output->count == 1) &&
							 dialect->quote != 0 && dialect->width_count == 0 &&
							 !options->is_delimiter_given;

	output->writer =
		tl_csv_writer(dialect, psprintf("%s%s", is_delimiter_open ? ";\t|" : "",
										tl_file_is_ebcdic(encoding) ? "\xC2\x85" : ""));
}

TlFileOutput *
tl_file_open_output(const TlFileOptions *options, const TlFileTable *table, MemoryContext keeper)
{
	TlFileOutput *output = palloc(sizeof(*output));
	size_t count = list_length(table->columns);

	*output =
		(TlFileOutput){.options = options,
					   .dialect = &options->format.dialect,
					   .encoding = options->encoding != NULL ? options->encoding
															 : tl_encoding_open(tl_text("UTF8")),
					   .columns = palloc(count * sizeof(Column)),
					   .count = count,
					   .file.arena = keeper,
					   .pending.arena = CurrentMemoryContext,
					   .field.arena = CurrentMemoryContext,
					   .space.arena = CurrentMemoryContext};
	output->text = output->encoding->kind == TL_CONVERTER_UTF8 ? &output->file : &output->pending;
	tl_buffer_reserve(&output->file, VARHDRSZ);
	output->file.length = VARHDRSZ;
	prepare_columns(output, table);
	prepare_encoding(output);
	if (!options->format.has_header)
		return output;
	for (size_t i = 0; i < count; i++)
	{
		const Column *column = &output->columns[i];

		write_field(output, i, checked(output, column, column->utf8_name, TL_CSV_STRING), false);
	}
	end_record(output);
	return output;
}

bytea *
tl_file_close_output(TlFileOutput *output)
{
	encode_pending(output);
	SET_VARSIZE(output->file.bytes, output->file.length);
	return (bytea *) output->file.bytes;
}
