/*
 * The layout, dates and numbers, in delimited and fixed-width files. Three bytes of options come
 * before the file. Whatever loads with no conventions given has to load the same when some are.
 */
#include "../unit/csv_load.h"
#include "../unit/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool
loads_the_same_when_told(TlText file, TlCsvFormat format, const CsvTable *table, TlText loaded,
						 TlBuffer *out)
{
	TlError error;

	for (unsigned order = TL_CSV_DMY; order <= TL_CSV_YMD; order *= 2)
		for (unsigned decimal = TL_CSV_POINT; decimal <= TL_CSV_COMMA; decimal *= 2)
		{
			format.style.conventions = order | decimal;
			if (load_csv(file, &format, table, out, &error) &&
				tl_text_equal(tl_buffer_text(out), loaded))
				return true;
		}
	return false;
}

static TlCsvFormat
format_of(const uint8_t *options)
{
	static const size_t widths[] = {8, 5, 3};
	static TlText words[] = {{"NA", 2}, {"n\xC3\xA3o", 4}};
	bool is_fixed = options[2] & 1;

	return (TlCsvFormat){.dialect = {.quote = options[0] & 1 ? 0 : '"',
									 .escape = (options[0] & 3) == 2 ? '\\' : 0,
									 .trims = options[0] & 4,
									 .fills_short_rows = options[0] & 16,
									 .widths = widths,
									 .width_count = is_fixed ? TL_LENGTH(widths) : 0,
									 .total_width = 16,
									 .record_length = is_fixed && options[2] & 2 ? 16 : 0},
						 .has_header = !(options[0] & 8),
						 .ignores_extra_columns = options[0] & 32,
						 .skip = options[0] / 64,
						 .is_skip_given = options[0] >= 64,
						 .footer = options[1] / 64,
						 .trailing_delimiters = options[2] & 4 ? 1 : 0,
						 .is_trailing_given = options[2] & 4,
						 .style = {.first_year = options[2] & 8 ? 1900 : 0,
								   .nulls = {words, options[2] & 16 ? 1 : 0, 0},
								   .booleans = {{words + 1, options[2] & 16 ? 1 : 0, 0}}}};
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const names[] = {"d", "n", "t"};
	static const TlCsvKind first_kinds[] = {TL_CSV_DATE, TL_CSV_TIME, TL_CSV_DATE_LIST,
											TL_CSV_DATE_MIX};

	if (size < 3)
		return 0;

	TlText file = {(const char *) data + 3, size - 3};
	TlCsvKind kinds[] = {first_kinds[data[2] / 64], data[1] & 1 ? TL_CSV_INTEGER : TL_CSV_NUMBER,
						 data[1] & 8 ? TL_CSV_BOOLEAN : TL_CSV_STRING};
	TlCsvFormat format = format_of(data);
	CsvTable table = {names, kinds, TL_LENGTH(names), format.has_header && !(data[1] & 2)};
	TlArena *arena = tl_arena_create(NULL, "csv fuzz");
	TlBuffer loaded = {.arena = arena};
	TlBuffer again = {.arena = arena};
	TlError error;

	if (load_csv(file, &format, &table, &loaded, &error))
		CHECK(loads_the_same_when_told(file, format, &table, tl_buffer_text(&loaded), &again),
			  "a column was read in two conventions");
	tl_arena_destroy(arena);
	return 0;
}
