#include "postgres.h"

#include "pg/encoding/names.h"
#include "pg/excerpt.h"
#include "pg/file/option_json.h"
#include "pg/file/options.h"
#include "pg/text.h"

/* The loaders of a 1.0 catalog have no argument for options. */
static bool
is_given(FunctionCallInfo fcinfo, int number)
{
	return number > 0 && number < PG_NARGS() && !PG_ARGISNULL(number);
}

static void
check_agreement(const char *name, bool disagrees)
{
	if (disagrees)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("argument %s disagrees with option \"%s\"", name, name),
				errhint("Give only one of them."));
}

static void
set_arguments(TlFileOptions *options, FunctionCallInfo fcinfo, TlFileArguments numbers)
{
	TlCsvFormat *format = &options->format;

	if (is_given(fcinfo, numbers.encoding))
	{
		TlEncoding *named = tl_encoding_open(tl_text_bytes(PG_GETARG_TEXT_PP(numbers.encoding)));

		check_agreement("encoding", options->encoding != NULL && options->encoding != named);
		options->encoding = named;
	}
	if (is_given(fcinfo, numbers.delimiter))
	{
		TlText given = tl_text_bytes(PG_GETARG_TEXT_PP(numbers.delimiter));
		TlChar c = tl_file_character(tl_to_utf8(given));

		if (c <= 0)
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("invalid value for delimiter: \"%s\"", tl_excerpt(given, NAMEDATALEN)),
					errhint("Give one character other than a line end. A tab is E'\\t'."));
		check_agreement("delimiter",
						format->dialect.delimiter != 0 && format->dialect.delimiter != c);
		format->dialect.delimiter = c;
	}
	if (is_given(fcinfo, numbers.header))
	{
		check_agreement("header", options->is_header_given &&
									  format->has_header != PG_GETARG_BOOL(numbers.header));
		format->has_header = PG_GETARG_BOOL(numbers.header);
	}
	else if (!options->is_header_given)
		format->has_header = format->dialect.width_count == 0;
}

/* Why the options cannot stand together, or NULL. */
static const char *
conflict_of(const TlFileOptions *options, bool is_for_writing)
{
	const TlCsvFormat *format = &options->format;
	const TlCsvDialect *dialect = &format->dialect;

	if (dialect->width_count > 0 &&
		(dialect->delimiter != 0 || format->is_quote_given || dialect->escape != 0))
		return "a file with \"widths\" has no delimiter, quote or escape";
	if (dialect->escape != 0 && dialect->quote == 0)
		return "option \"escape\" needs a quote";
	if (dialect->delimiter != 0 &&
		(dialect->delimiter == dialect->quote || dialect->delimiter == dialect->escape))
		return "the delimiter cannot also be the quote or the escape";
	if (options->columns.count > 0 && !options->is_by_position && !format->has_header)
		return "option \"columns\" has to be an array for a file with no header";
	if (is_for_writing && (format->skip > 0 || format->footer > 0))
		return "a written file has no lines to skip and no footer";
	return NULL;
}

TlFileOptions
tl_file_options(FunctionCallInfo fcinfo, TlFileArguments numbers)
{
	TlFileOptions options = {.json = is_given(fcinfo, numbers.options)
										 ? PG_GETARG_JSONB_P(numbers.options)
										 : tl_file_no_options(),
							 .format.dialect.quote = '"'};
	TlCsvDialect *dialect = &options.format.dialect;

	tl_file_set_keys(&options, numbers.is_for_writing);
	set_arguments(&options, fcinfo, numbers);
	options.is_delimiter_given = dialect->delimiter != 0;
	if (numbers.is_for_writing && !options.is_delimiter_given && dialect->width_count == 0)
		dialect->delimiter = ',';
	if (dialect->escape == dialect->quote)
		dialect->escape = 0;

	const char *conflict = conflict_of(&options, numbers.is_for_writing);

	if (conflict != NULL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("%s", conflict));
	return options;
}

const TlCsvStyle *
tl_file_own_style(const TlFileOptions *options, const char *column)
{
	for (size_t i = 0; i < options->formats.count; i++)
		if (strcmp(options->formats.items[i].column, column) == 0)
			return &options->formats.items[i].style;
	return NULL;
}
