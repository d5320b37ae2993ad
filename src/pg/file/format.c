/* translit_format(): what a load would decide about a file, as the options that say so. */
#include "postgres.h"

#include "access/table.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#include "pg/file/option_json.h"
#include "pg/file/reading.h"
#include "pg/relation.h"
#include "pg/text.h"

enum
{
	TARGET,
	DATA,
	OPTIONS
};

static void
describe_place(void *argument)
{
	const TlReading *reading = argument;

	tl_reading_describe("finding the format for", reading, reading->place);
}

static Jsonb *
with_character(Jsonb *json, const char *key, TlChar c)
{
	TlCsvSymbol symbol = tl_csv_symbol(c);

	return tl_file_with_option(json, NULL, key,
							   tl_file_json_string(tl_file_readable(tl_text(symbol.bytes))));
}

/*
 * "footer" and the usual "quote" are left out. The file has not shown them, and to state them would
 * turn off the checks for a row of totals and for stray quotes.
 */
static Jsonb *
with_layout(Jsonb *json, const TlReading *reading)
{
	const TlCsvFormat *format = &reading->options.format;
	const TlCsvLayout *layout = &reading->columns.layout;
	const TlCsvDialect *dialect = &layout->dialect;

	json = tl_file_with_option(json, NULL, "header", format->has_header ? "true" : "false");
	json = tl_file_with_option(
		json, NULL, "skip",
		psprintf("%lld", (long long) Max(format->skip, layout->header.line - 1)));
	if (tl_csv_shown_delimiter(layout) != 0)
		json = with_character(json, "delimiter", dialect->delimiter);
	if (dialect->quote != format->dialect.quote)
		json = with_character(json, "quote", dialect->quote);
	if (layout->trailing_delimiters > 0)
		json = tl_file_with_option(json, NULL, "trailing_delimiters",
								   psprintf("%zu", layout->trailing_delimiters));
	return json;
}

/* A convention is stated for the whole file, unless the columns differ. */
static Jsonb *
with_conventions(Jsonb *json, const TlReading *reading)
{
	unsigned file_wide = 0;

	for (size_t i = 0; i < reading->columns.count; i++)
	{
		Form_pg_attribute column = reading->columns.of_field[i];

		if (column == NULL)
			continue;

		unsigned found = reading->styles[i].conventions &
						 ~tl_file_style(&reading->options, column).conventions & ~file_wide;

		CHECK_FOR_INTERRUPTS();
		if (found == 0)
			continue;
		if (tl_csv_holds_for_file(reading->survey, found))
			file_wide |= found;
		json = tl_file_with_convention(
			json, (file_wide & found) != 0 ? NULL : NameStr(column->attname), found);
	}
	return json;
}

static Jsonb *
find_format(TlReading *reading)
{
	Jsonb *json = reading->options.json;
	bool has_bad_bytes = false;

	while (tl_reading_next(reading) != NULL)
		has_bad_bytes |= reading->record->fault == TL_CSV_BAD_BYTES;

	/* A file that is not all UTF-8 has not shown its encoding. */
	if (reading->options.encoding == NULL && !has_bad_bytes)
		json = tl_file_with_option(json, NULL, "encoding",
								   tl_file_json_string(reading->input.encoding->name));
	return with_conventions(with_layout(json, reading), reading);
}

PG_FUNCTION_INFO_V1(tl_translit_format);
Datum
tl_translit_format(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(TARGET) || PG_ARGISNULL(DATA))
		PG_RETURN_NULL();

	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "translit format", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	TlFileOptions options = tl_file_options(fcinfo, (TlFileArguments){.options = OPTIONS});
	Relation target = tl_relation_open_for_insert(PG_GETARG_OID(TARGET), AccessShareLock);
	TlReading reading = {.input.data = tl_text_bytes(PG_GETARG_BYTEA_PP(DATA))};
	ErrorContextCallback place = {error_context_stack, describe_place, &reading};

	error_context_stack = &place;
	tl_reading_open(&reading, &options, tl_file_target(target));

	Datum format = JsonbPGetDatum(find_format(&reading));

	error_context_stack = place.previous;
	tl_reading_close(&reading);
	table_close(target, NoLock);
	MemoryContextSwitchTo(caller);
	format = datumCopy(format, false, -1);
	MemoryContextDelete(context);
	return format;
}
