#include "csv_load.h"

#include "csv/sniff/layout.h"
#include "csv/sniff/titles.h"
#include "csv/values/cells.h"

#include <unicode/utf8.h>

#include "host.h"

#define RECORD_LIMIT 2000

typedef struct Load
{
	TlArena *arena;
	TlCsvInput input;
	const TlCsvFormat *format;
	const CsvTable *table;
	TlCsvColumns columns;
	TlCsvLayout layout;
	TlCsvMatch *matches;
	size_t field_count;
	TlCsvStyle *styles;
	TlCsvCells *cells;
	TlCsvScratch scratch;
	TlCsvSurvey *survey;
} Load;

size_t
read_text(void *context, uint64_t offset, char *into, size_t room)
{
	const TlText *data = context;
	size_t length = TL_MIN(room, data->length - offset);

	memcpy(into, data->bytes + offset, length);
	return length;
}

static size_t
decode_utf8(__attribute__((unused)) void *context, TlText raw, TlBuffer *out)
{
	size_t first_bad = raw.length;

	for (int32_t at = 0, length = (int32_t) raw.length; at < length;)
	{
		size_t start = at;
		UChar32 c;

		U8_NEXT(raw.bytes, at, length, c);
		if (c <= 0)
			first_bad = TL_MIN(first_bad, start);
		tl_buffer_append_char(out, c > 0 ? c : 0xFFFD);
	}
	return first_bad;
}

static void
keep_as_is(TlText text, TlBuffer *out)
{
	tl_buffer_append(out, text);
}

static bool
match_fields(Load *load, TlCsvReader *reader, TlError *error)
{
	const TlCsvColumns *known = load->table->finds_header_by_name ? &load->columns : NULL;
	TlCsvLayout *layout = &load->layout;

	if (!tl_csv_find_layout(load->arena, reader, load->format, known, load->table->width, layout,
							error))
		return false;
	if (load->format->has_header && layout->names == NULL)
		return tl_fail(error, TL_BAD_FILE, "no header");
	if (load->format->has_header && !load->format->is_skip_given &&
		!tl_csv_check_top(load->arena, reader, layout, known, error))
		return false;
	if (layout->lacks_first_name)
		return tl_fail(error, TL_BAD_FILE, "the header lacks a name");
	load->field_count = TL_MIN(layout->width, TL_CSV_KEPT_FIELDS);
	load->matches = tl_alloc_zero(load->arena, load->field_count * sizeof(TlCsvMatch));
	if (known != NULL)
		tl_csv_match_names(
			known, layout->names,
			tl_csv_column_names(load->arena, keep_as_is, layout->names, load->field_count),
			load->field_count, load->matches);
	for (size_t i = 0; known == NULL && i < TL_MIN(load->field_count, load->table->width); i++)
		load->matches[i] = (TlCsvMatch){TL_CSV_MATCHED, i, 0};
	return true;
}

static TlCsvRows *
open_rows(void *context)
{
	const Load *load = context;

	return tl_csv_open_rows(load->arena, tl_csv_open(load->arena, &load->input), load->format,
							&load->layout, &load->columns);
}

static void
open_survey(Load *load)
{
	const CsvTable *table = load->table;

	load->scratch = tl_csv_scratch(load->arena);
	load->styles = tl_alloc_zero(load->arena, load->field_count * sizeof(TlCsvStyle));
	load->cells = tl_alloc_zero(load->arena, load->field_count * sizeof(TlCsvCells));
	for (size_t i = 0; i < load->field_count; i++)
	{
		size_t column = load->matches[i].column;

		if (load->matches[i].kind != TL_CSV_MATCHED)
			continue;
		load->styles[i] = load->format->style;
		load->styles[i].kind = table->kinds[column];
		load->cells[i] =
			(TlCsvCells){.style = &load->styles[i], .scratch = &load->scratch, .needs_text = true};
	}
	load->survey = tl_csv_open_survey(load->arena, &load->layout, load->styles, load->field_count,
									  open_rows, load);
}

static bool
read_value(const Load *load, const TlCsvRecord *record, size_t field, TlBuffer *out, TlError *error)
{
	TlCsvValue value = {.text = tl_csv_field(&load->styles[field], record, field)};

	if (value.text.bytes == NULL)
		value.text = tl_text(NULL_VALUE);
	else if (!tl_csv_read_value(&load->cells[field], value.text, &value, error))
	{
		CHECK(error->status != TL_BAD_FILE, "the survey has left a value open: %s", error->message);
		return false;
	}
	else if (load->styles[field].kind == TL_CSV_INTEGER &&
			 strspn(value.text.bytes, "-0123456789") < value.text.length)
		return false; /* "2,5" is left to the input function, which refuses it */
	CHECK(strlen(value.text.bytes) == value.text.length, "a value is not terminated");
	tl_buffer_append(out, value.text);
	tl_buffer_append(out, tl_text(END_OF_VALUE));
	return true;
}

static bool
read_rows(Load *load, TlBuffer *out, TlError *error)
{
	TlCsvRows *rows = open_rows(load);
	int64_t line = 0;
	TlCsvVerdict verdict;

	out->length = 0;
	for (const TlCsvRecord *record; (record = tl_csv_next_row(rows, &verdict, error)) != NULL;)
	{
		size_t start = out->length;
		bool is_good = verdict == TL_CSV_GOOD;

		CHECK(record->start.line > line, "line %d comes again", (int) line);
		line = record->start.line;
		if (verdict == TL_CSV_REFUSED ||
			(is_good && load->survey != NULL && !tl_csv_survey_row(load->survey, record, error)))
			return false;
		for (size_t column = 0; column < load->table->width; column++)
			for (size_t i = 0; i < load->field_count && is_good; i++)
				if (load->matches[i].kind == TL_CSV_MATCHED && load->matches[i].column == column)
					is_good = read_value(load, record, i, out, error);
		if (!is_good)
		{
			out->length = start;
			tl_buffer_append(out, tl_text(BAD_ROW));
		}
		tl_buffer_append(out, tl_text(END_OF_ROW));
	}
	return load->survey == NULL || tl_csv_finish_survey(load->survey, true, error);
}

bool
load_csv(TlText data, const TlCsvFormat *format, const CsvTable *table, TlBuffer *out,
		 TlError *error)
{
	TlArena *arena = tl_arena_create(NULL, "csv load");
	Load load = {.arena = arena,
				 .input = {&data, read_text, decode_utf8, 1, "\r", "\n", "\n", RECORD_LIMIT},
				 .format = format,
				 .table = table,
				 .columns = {.arena = arena, .simplify = keep_as_is}};

	for (size_t i = 0; i < table->width; i++)
		tl_csv_add_column(&load.columns, tl_text(table->names[i]));

	bool is_read = match_fields(&load, tl_csv_open(arena, &load.input), error);

	if (is_read)
	{
		open_survey(&load);
		is_read = read_rows(&load, out, error);
	}
	tl_arena_destroy(arena);
	return is_read;
}
