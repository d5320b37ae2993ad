/*
 * A random table in a random dialect comes back the same or is refused as ambiguous, never
 * different.
 */
#include "csv_load.h"
#include "host.h"

#define MOST_COLUMNS 6
#define PICK(array) ((array)[random_below(&seed, TL_LENGTH(array))])
#define ONE_IN(count) (random_below(&seed, count) == 0)

typedef struct Style
{
	char delimiter;
	const char *line_end;
	bool quotes_all;
	bool escapes;
	bool pads;
	bool ends_with_delimiter;

	unsigned order;
	char date_mark;
	bool has_short_years;
	char decimal;
	const char *group;
	bool has_brackets;
} Style;

typedef struct Case
{
	Style style;
	const char *names[MOST_COLUMNS];
	TlCsvKind kinds[MOST_COLUMNS];
	CsvTable table;
	int title_lines;
	TlBuffer file;
	TlBuffer expected;
} Case;

static uint64_t seed = 1;

static Style
random_style(void)
{
	static const char delimiters[] = {',', ';', '\t', '|'};
	static const char *const line_ends[] = {"\n", "\r\n", "\r", "\r\r\n"};
	static const unsigned orders[] = {TL_CSV_DMY, TL_CSV_MDY, TL_CSV_YMD};
	static const char marks[] = {'/', '-', '.'};
	static const char *const groups[] = {"", "", " ", "\u202F", "'", NULL, NULL};
	Style style = {.delimiter = PICK(delimiters)};

	style.line_end = PICK(line_ends);
	style.quotes_all = ONE_IN(4);
	style.escapes = ONE_IN(8);
	style.pads = ONE_IN(6);
	style.ends_with_delimiter = ONE_IN(8);
	style.order = PICK(orders);
	style.date_mark = PICK(marks);
	style.has_short_years = ONE_IN(3);
	style.decimal = ONE_IN(2) ? '.' : ',';
	style.group = PICK(groups);
	style.has_brackets = ONE_IN(6);

	/* Where a file shows nothing else, custom decides these two, so they follow it. */
	if (style.date_mark == '.')
		style.order = TL_CSV_DMY;
	if (style.group == NULL)
		style.group = style.decimal == '.' ? "," : style.delimiter == ';' ? "." : "";
	return style;
}

/* A bare quote is data only inside a value. At its end it may close one of an earlier field. */
static bool
needs_quotes(const Style *style, const char *text)
{
	return *text == '\0' || *text == ' ' || *text == '"' || text[strlen(text) - 1] == '"' ||
		   strpbrk(text, "\r\n") != NULL || strchr(text, style->delimiter) != NULL;
}

static void
write_field(Case *test, const char *text, size_t column)
{
	const Style *style = &test->style;
	bool is_quoted = text != NULL && (style->quotes_all || needs_quotes(style, text));

	if (column > 0)
		tl_buffer_append(&test->file, (TlText){(char[]){style->delimiter, ' '}, 1 + style->pads});
	if (is_quoted)
		tl_buffer_append_char(&test->file, '"');
	for (const char *at = text; at != NULL && *at != '\0'; at++)
	{
		if (is_quoted && (*at == '"' || (*at == '\\' && style->escapes)))
			tl_buffer_append_char(&test->file, style->escapes ? '\\' : '"');
		tl_buffer_append(&test->file, (TlText){at, 1});
	}
	if (is_quoted)
		tl_buffer_append_char(&test->file, '"');
}

static void
random_text(char *text)
{
	static const char *const pieces[] = {"x", "y",  "z", "é",  "山", "7",  " ",   ",",
										 ";", "\t", "|", "\"", "\\", "\n", "\r\n"};
	size_t kinds = ONE_IN(4) ? TL_LENGTH(pieces) : 7;

	*text++ = 'x';
	for (size_t count = random_below(&seed, 7); count > 0; count--)
		text = stpcpy(text, pieces[random_below(&seed, kinds)]);
	*text = '\0';
}

static void
random_date(const Style *style, char *written, char *value)
{
	int year = 1970 + (int) random_below(&seed, 70);
	int month = 1 + (int) random_below(&seed, 12);
	int day = 1 + (int) random_below(&seed, 28);
	int shown = style->has_short_years ? year % 100 : year;
	char mark = style->date_mark;

	(void) sprintf(value, "%d-%02d-%02d", year, month, day);
	if (style->order == TL_CSV_YMD)
		(void) sprintf(written, "%02d%c%02d%c%02d", shown, mark, month, mark, day);
	else
		(void) sprintf(written, ONE_IN(2) ? "%02d%c%02d%c%02d" : "%d%c%d%c%02d",
					   style->order == TL_CSV_DMY ? day : month, mark,
					   style->order == TL_CSV_DMY ? month : day, mark, shown);
}

static void
random_number(const Style *style, bool is_integer, char *written, char *value)
{
	static const size_t bounds[] = {10, 1000, 100000, 100000000};
	bool is_negative = ONE_IN(4);
	size_t bound = PICK(bounds);
	char whole[16];
	int digits = sprintf(whole, "%u", random_below(&seed, bound));
	int places = is_integer ? 0 : (int) random_below(&seed, 5);

	value += sprintf(value, "%s%s%s", is_negative ? "-" : "", whole, places > 0 ? "." : "");
	if (is_negative)
		*written++ = style->has_brackets ? '(' : '-';
	for (int i = 0; i < digits; i++)
		written +=
			sprintf(written, "%s%c", i > 0 && (digits - i) % 3 == 0 ? style->group : "", whole[i]);
	if (places > 0)
		*written++ = style->decimal;
	for (int i = 0; i < places; i++)
		*written++ = *value++ = (char) ('0' + random_below(&seed, 10));
	if (is_negative && style->has_brackets)
		*written++ = ')';
	*written = *value = '\0';
}

static void
write_row(Case *test)
{
	for (size_t i = 0; i < test->table.width; i++)
	{
		bool is_null = i > 0 && ONE_IN(8);
		char written[64];
		char value[64];

		if (test->kinds[i] == TL_CSV_DATE)
			random_date(&test->style, written, value);
		else if (test->kinds[i] != TL_CSV_STRING)
			random_number(&test->style, test->kinds[i] == TL_CSV_INTEGER, written, value);
		else
		{
			random_text(value);
			memcpy(written, value, strlen(value) + 1);
		}
		write_field(test, is_null ? NULL : written, i);
		tl_buffer_append(&test->expected, tl_text(is_null ? NULL_VALUE : value));
		tl_buffer_append(&test->expected, tl_text(END_OF_VALUE));
	}
	tl_buffer_append(&test->expected, tl_text(END_OF_ROW));
}

static void
write_file(Case *test, size_t rows)
{
	static const char *const names[MOST_COLUMNS] = {"id",  "Full name",  "Währung",
													"a/b", "Amount (€)", "note"};
	static const TlCsvKind kinds[] = {TL_CSV_STRING, TL_CSV_DATE, TL_CSV_NUMBER, TL_CSV_INTEGER};
	TlText line_end = tl_text(test->style.line_end);

	if (ONE_IN(4))
	{
		tl_buffer_append(&test->file, tl_text("Statement of accounts"));
		test->title_lines = 1 + (int) random_below(&seed, 2);
		for (int i = 0; i < test->title_lines; i++)
			tl_buffer_append(&test->file, line_end);
	}
	for (size_t i = 0; i < test->table.width; i++)
	{
		test->names[i] = names[i];
		test->kinds[i] = PICK(kinds);
		write_field(test, names[i], i);
	}
	for (size_t row = 0; row < rows; row++)
	{
		for (size_t count = ONE_IN(20) ? 2 : 1; count > 0; count--)
			tl_buffer_append(&test->file, line_end);
		write_row(test);
		if (test->style.ends_with_delimiter && rows > 1)
			write_field(test, NULL, 1);
	}
	if (ONE_IN(2))
		tl_buffer_append(&test->file, line_end);
}

/* Returns whether it loaded with no help. */
static bool
check_random_table(size_t rows)
{
	TlArena *arena = tl_arena_create(NULL, "csv test");
	Case test = {.style = random_style(), .file.arena = arena, .expected.arena = arena};
	TlCsvFormat format = {.dialect = {.quote = '"', .escape = test.style.escapes ? '\\' : 0},
						  .has_header = true};
	TlBuffer loaded = {.arena = arena};
	TlError error;

	test.table =
		(CsvTable){test.names, test.kinds, 2 + random_below(&seed, MOST_COLUMNS - 1), ONE_IN(2)};
	write_file(&test, rows);

	TlText file = tl_buffer_text(&test.file);
	bool is_loaded = load_csv(file, &format, &test.table, &loaded, &error);

	if (!is_loaded)
	{
		CHECK(strstr(error.message, "ambiguous") != NULL, "%s\n%s", error.message, file.bytes);
		format.dialect.delimiter = (uint8_t) test.style.delimiter;
		format.skip = test.title_lines;
		format.is_quote_given = format.is_skip_given = true;
		format.style.conventions =
			test.style.order | (test.style.decimal == '.' ? TL_CSV_POINT : TL_CSV_COMMA);
		CHECK(load_csv(file, &format, &test.table, &loaded, &error), "with options: %s\n%s",
			  error.message, file.bytes);
	}
	CHECK(tl_text_equal(tl_buffer_text(&loaded), tl_buffer_text(&test.expected)),
		  "misread:\n%s\nas:\n%s", file.bytes, loaded.bytes);
	tl_arena_destroy(arena);
	return is_loaded;
}

int
main(void)
{
	const char *effort = getenv("TEST_EFFORT");
	long rounds = 3000 * (effort != NULL ? strtol(effort, NULL, 10) : 1);
	long small = 0;
	long large = 0;

	for (long round = 0; round < rounds; round++)
		small += check_random_table(random_below(&seed, 6));
	for (long round = 0; round < rounds / 10; round++)
		large += check_random_table(round % 30 == 0 ? 2500 : 40);

	/* The large ones that are left have "25/11/24", or a quoted line break that may end a row. */
	CHECK(small > rounds * 3 / 4, "only %ld of %ld small tables load with no options", small,
		  rounds);
	CHECK(large > rounds / 10 * 95 / 100, "only %ld of %ld large tables load with no options",
		  large, rounds / 10);
	return 0;
}
