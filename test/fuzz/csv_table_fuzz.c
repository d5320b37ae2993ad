/*
 * The dialect, the header, dates and numbers. Two bytes of options come before the file. Whatever
 * loads with no options has to load the same when they name some order of dates and decimal mark.
 */
#include "../unit/csv_load.h"
#include "../unit/host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool
loads_the_same_when_told(TlText file, TlCsvFormat format, const CsvTable *table, TlText loaded,
						 TlBuffer *out)
{
	TlError error;

	for (format.date_order = TL_CSV_DMY; format.date_order <= TL_CSV_YMD; format.date_order *= 2)
		for (format.decimal = TL_CSV_POINT; format.decimal <= TL_CSV_COMMA; format.decimal *= 2)
			if (load_csv(file, &format, table, out, &error) &&
				tl_text_equal(tl_buffer_text(out), loaded))
				return true;
	return false;
}

/*
 * Naming the year first also changes "24-Mar-04", so files with letters beyond the header's are
 * spared.
 */
static bool
may_have_month_names(TlText file)
{
	for (size_t i = 0; i < file.length; i++)
		if ((int8_t) file.bytes[i] < 0 ||
			(file.bytes[i] >= 'A' && strchr("dnt|", file.bytes[i]) == NULL))
			return true;
	return false;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const names[] = {"d", "n", "t"};

	if (size < 2)
		return 0;

	TlText file = {(const char *) data + 2, size - 2};
	TlCsvKind kinds[] = {data[1] & 4 ? TL_CSV_TIME : TL_CSV_DATE,
						 data[1] & 1 ? TL_CSV_INTEGER : TL_CSV_NUMBER,
						 data[1] & 8 ? TL_CSV_BOOLEAN : TL_CSV_NO_CONVENTION};
	TlCsvFormat format = {.quote = data[0] & 1 ? 0 : '"',
						  .escape = (data[0] & 3) == 2 ? '\\' : 0,
						  .trims = data[0] & 4,
						  .has_header = !(data[0] & 8),
						  .fills_short_rows = data[0] & 16,
						  .ignores_extra_columns = data[0] & 32,
						  .skip = data[0] / 64,
						  .footer = data[1] / 64};
	CsvTable table = {names, kinds, TL_LENGTH(names), format.has_header && !(data[1] & 2)};
	TlArena *arena = tl_arena_create(NULL, "csv fuzz");
	TlBuffer loaded = {.arena = arena};
	TlBuffer again = {.arena = arena};
	TlError error;

	if (!load_csv(file, &format, &table, &loaded, &error))
		CHECK(strstr(error.message, "the values have changed") != error.message,
			  "the survey missed a value");
	else if (!may_have_month_names(file))
		CHECK(loads_the_same_when_told(file, format, &table, tl_buffer_text(&loaded), &again),
			  "a column was read in two conventions");
	tl_arena_destroy(arena);
	return 0;
}
