/*
 * A date is the first run of three parts in the text, where a part is a number or a month's name
 * and is not in a time. It is tried in each order. What stands around it is left to PostgreSQL,
 * which gets the date in ISO order, so DateStyle never has a say.
 */
#include "csv/values/dates.h"

#include <unicode/uchar.h>

#include "csv/values/scanner.h"
#include "csv/values/times.h"

/* PostgreSQL reads no longer date. */
#define LONGEST_TEXT 128

/* yyyymmddhhmmss */
#define LONGEST_NUMBER 14

/* Programs agree on the century of two digits, except for these: "65" is 1965 or 2065. */
#define FIRST_OPEN_YEAR 40
#define LAST_OPEN_YEAR 69

typedef struct Part
{
	int64_t value;
	int digits; /* 0 for a month's name */
} Part;

static inline Part
take_number(TlCsvScanner *scanner)
{
	Part part = {0};

	for (; tl_csv_is_at_digit(scanner); scanner->at++)
		if (++part.digits <= LONGEST_NUMBER)
			part.value = part.value * 10 + (*scanner->at - '0');
	return part;
}

static TlText
take_word(TlCsvScanner *scanner)
{
	const char *start = scanner->at;

	for (const char *next = start; next < scanner->end && u_isalpha(tl_utf8_next(&next));)
		scanner->at = next;
	return tl_text_between(start, scanner->at);
}

static inline bool
take_part(TlCsvScanner *scanner, TlCsvMonths *months, Part *part)
{
	*part = take_number(scanner);
	if (part->digits == 0)
		return (part->value = tl_csv_month(months, take_word(scanner))) != 0;
	if (tl_is_ascii_letter(tl_csv_peek(scanner, 0)))
		(void) (tl_csv_take(scanner, "st") || tl_csv_take(scanner, "nd") ||
				tl_csv_take(scanner, "rd") || tl_csv_take(scanner, "th"));

	/* An hour is no part of the date. A web server's log has a colon after the year. */
	return part->digits == 4 || tl_csv_peek(scanner, 0) != ':';
}

static bool
take_unit(TlCsvScanner *scanner, const char *chinese, const char *korean)
{
	return (int8_t) tl_csv_peek(scanner, 0) < 0 &&
		   (tl_csv_take(scanner, chinese) || tl_csv_take(scanner, korean));
}

/* Returns the separator's mark, or 0 if there is none. */
static inline char
take_separator(TlCsvScanner *scanner, const char *chinese, const char *korean)
{
	char mark = 0;

	if (scanner->at == scanner->end)
		return 0;
	if (*scanner->at == '/' || *scanner->at == '-' || *scanner->at == '.' || *scanner->at == ',')
		mark = *scanner->at++;
	else if (take_unit(scanner, chinese, korean))
		mark = 'Y';
	while (tl_csv_take(scanner, " ") || tl_csv_take(scanner, "\u00A0"))
		if (mark == 0)
			mark = ' ';
	if (mark == ' ')
		tl_csv_take(scanner, "de ");
	return mark;
}

static inline bool
is_day(TlCsvDay day)
{
	static const int lengths[] = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

	if (day.year < 1 || day.month < 1 || day.month > 12 || day.day < 1 ||
		day.day > lengths[day.month - 1])
		return false;
	return day.month != 2 || day.day < 29 ||
		   (day.year % 4 == 0 && (day.year % 100 != 0 || day.year % 400 == 0));
}

static inline void
try_order(TlCsvDate *date, int first_year, unsigned order, Part year, Part month, Part day)
{
	if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits > 2 ||
		day.digits == 0)
		return;

	TlCsvDay found = {(int) year.value, (int) month.value, (int) day.value};

	if (year.digits == 2 && first_year != 0)
		found.year = first_year + (found.year - first_year % 100 + 100) % 100;
	else if (year.digits == 2)
		found.year += found.year < FIRST_OPEN_YEAR ? 2000 : 1900;
	if (!is_day(found))
		return;
	if (year.digits == 2 && first_year == 0 && year.value >= FIRST_OPEN_YEAR &&
		year.value <= LAST_OPEN_YEAR)
		date->open_centuries |= order;
	date->fits |= order;
	date->days[__builtin_ctz(order)] = found;
}

/* PostgreSQL also knows years of five and six digits, and the leap days before Christ. */
static bool
is_for_postgres(const Part parts[3], const TlCsvDate *date)
{
	bool is_before_christ =
		date->after.length >= 2 && memcmp(tl_text_end(date->after) - 2, "BC", 2) == 0;

	return (parts[0].digits == 5 || parts[0].digits == 6 ||
			(parts[0].digits == 4 && is_before_christ)) &&
		   parts[1].digits <= 2 && parts[2].digits <= 2 &&
		   is_day((TlCsvDay){4, (int) parts[1].value, (int) parts[2].value});
}

static inline TlCsvDateForm
try_orders(const Part parts[3], const TlCsvStyle *style, TlCsvDate *date)
{
	bool has_name = parts[0].digits == 0 || parts[1].digits == 0;
	bool starts_with_year = parts[0].digits > 2;

	if (!starts_with_year)
	{
		try_order(date, style->first_year, TL_CSV_DMY, parts[2], parts[1], parts[0]);
		try_order(date, style->first_year, TL_CSV_MDY, parts[2], parts[0], parts[1]);
	}
	if (!has_name || starts_with_year || (style->conventions & TL_CSV_YMD) != 0)
		try_order(date, style->first_year, TL_CSV_YMD, parts[0], parts[1], parts[2]);
	if (date->fits == 0)
		return is_for_postgres(parts, date) ? TL_CSV_DATE_OTHER : TL_CSV_DATE_IMPOSSIBLE;
	date->first_number = parts[0].value;
	date->assumes_year_last = has_name && !starts_with_year && parts[2].digits == 2;
	if (has_name && (date->fits & TL_CSV_YMD) != 0)
		date->fits = TL_CSV_YMD;
	if (has_name || starts_with_year)
		return TL_CSV_DATE_FIXED;

	/* "04/04/2024" is one day in both orders that it could be in. */
	if (parts[0].value == parts[1].value &&
		(parts[2].digits == 4 || parts[2].value == parts[0].value))
		return TL_CSV_DATE_FIXED;
	return TL_CSV_DATE_VARIES;
}

/* Six or eight digits. A year at the end is 19xx or 20xx, which cannot be a month and a day. */
static void
split_digits(Part number, Part parts[3])
{
	int64_t value = number.value;
	int64_t century = value / 100 % 100;

	if (number.digits == 8 && (century == 19 || century == 20))
	{
		parts[0] = (Part){value / 1000000, 2};
		parts[1] = (Part){value / 10000 % 100, 2};
		parts[2] = (Part){value % 10000, 4};
		return;
	}
	parts[0] = (Part){value / 10000, number.digits - 4};
	parts[1] = (Part){century, 2};
	parts[2] = (Part){value % 100, 2};
}

static inline bool
take_date(TlCsvScanner *scanner, TlCsvMonths *months, Part parts[3], TlCsvDate *date)
{
	if (!take_part(scanner, months, &parts[0]))
		return false;
	if (parts[0].digits == LONGEST_NUMBER)
	{
		scanner->at -= strlen("hhmmss");
		parts[0] = (Part){parts[0].value / 1000000, 8};
	}
	if (parts[0].digits == 8 || (parts[0].digits == 6 && !tl_csv_take(scanner, "-")))
	{
		split_digits(parts[0], parts);
		return true;
	}

	char first = take_separator(scanner, "年", "년");

	if (!take_part(scanner, months, &parts[1]))
		return false;

	char second = take_separator(scanner, "月", "월");

	if (!take_part(scanner, months, &parts[2]) || parts[2].digits == 0)
		return false;
	date->has_dots = first == '.';
	take_unit(scanner, "日", "일");
	if (parts[0].digits == 0 || parts[1].digits == 0)
		return parts[0].digits != parts[1].digits;

	/* PostgreSQL would read "24年3月4日" as a year of our era, which it need not be. */
	return first == second && (first != 'Y' || parts[0].digits == 4);
}

/* Without what only separates it from the date. " - 14:30" would otherwise be a time zone. */
static inline TlText
rest_after_date(TlCsvScanner *scanner)
{
	if (!tl_is_ascii_digit(tl_csv_peek(scanner, 1)))
		tl_csv_take(scanner, ".");

	/* Without a colon, what follows a dash is rather the end of a period. */
	if (scanner->at < scanner->end && memchr(scanner->at, ':', scanner->end - scanner->at) != NULL)
		(void) (tl_csv_take(scanner, " - ") || tl_csv_take(scanner, ":"));
	if (scanner->at < scanner->end)
		(void) (tl_csv_take(scanner, ",") || tl_csv_take(scanner, " г."));
	return tl_text_between(scanner->at, scanner->end);
}

/*
 * Beside a month's name, two digits need not be a year: "5 Mar 14h30", "Nov 10-12, 2024". They are
 * one if they end the text, or if an hour follows.
 */
static bool
has_doubtful_year(const Part parts[3], TlText after)
{
	if ((parts[0].digits != 0 && parts[1].digits != 0) || parts[0].digits > 2 ||
		parts[2].digits > 2)
		return false;

	TlText rest = tl_csv_trimmed(after);
	size_t hour_digits = strspn(rest.bytes, "0123456789");

	return rest.length > 0 && (hour_digits == 0 || hour_digits > 2);
}

/* For a text with no run of three parts. Only a year of four digits keeps DateStyle out of it. */
static TlCsvDateForm
form_of_other(TlCsvScanner scanner)
{
	int first_digits = 0;
	bool has_month = false;
	bool has_year = false;

	while (scanner.at < scanner.end)
	{
		int digits = take_number(&scanner).digits;
		TlText word = take_word(&scanner);

		if (first_digits == 0)
			first_digits = digits;
		if (first_digits == 0 && tl_text_equal(word, tl_text("J")))
			return TL_CSV_DATE_OTHER;
		has_month |= tl_csv_english_month(word) != 0;
		has_year |= digits == 4;
		if (digits == 0 && word.length == 0)
			tl_utf8_next(&scanner.at);
	}
	return first_digits == 0 || first_digits == 4 || (has_month && has_year) ? TL_CSV_DATE_OTHER
																			 : TL_CSV_DATE_UNKNOWN;
}

/* A shortcut for the usual date: three numbers, and nothing around them. */
static inline bool
take_plain_date(TlCsvScanner *scanner, Part parts[3], TlCsvDate *date)
{
	parts[0] = take_number(scanner);

	char mark = tl_csv_peek(scanner, 0);

	if (mark != '-' && mark != '.' && mark != '/')
		return false;
	scanner->at++;
	parts[1] = take_number(scanner);
	if (tl_csv_peek(scanner, 0) != mark)
		return false;
	scanner->at++;
	parts[2] = take_number(scanner);
	date->has_dots = mark == '.';
	return scanner->at == scanner->end && parts[0].digits > 0 && parts[0].digits <= 4 &&
		   parts[1].digits > 0 && parts[2].digits > 0;
}

TlCsvDateForm
tl_csv_scan_date(TlText text, const TlCsvStyle *style, TlCsvMonths *months, TlCsvDate *date)
{
	const TlCsvScanner whole = {text.bytes, tl_text_end(text)};
	TlCsvScanner scanner = whole;
	Part parts[3];

	date->fits = date->open_centuries = 0;
	date->assumes_year_last = false;
	date->before = date->after = (TlText){whole.end, 0};
	if (take_plain_date(&scanner, parts, date))
		return try_orders(parts, style, date);
	if (text.length > LONGEST_TEXT)
		return TL_CSV_DATE_UNKNOWN;
	for (const char *start = whole.at; start < whole.end; start++)
	{
		scanner.at = start;
		date->has_dots = false;
		if ((start > whole.at && start[-1] != ' ') || !take_date(&scanner, months, parts, date))
			continue;
		date->before = tl_text_between(whole.at, start);
		date->after = rest_after_date(&scanner);
		return has_doubtful_year(parts, date->after) ? TL_CSV_DATE_UNKNOWN
													 : try_orders(parts, style, date);
	}
	return form_of_other(whole);
}

TlText
tl_csv_next_element(TlText *rest)
{
	static const char punctuation[] = ",{}[]()\"\\";
	const char *start = rest->bytes;
	size_t bounds = strspn(start, "[]:-0123456789");

	/* An array may start with its bounds: [0:1]={...} */
	if (*start == '[' && start[bounds] == '=')
		start += bounds + 1;
	start += strspn(start, punctuation);

	/* Between quotes a comma is data: {"Mar 4, 2024"} */
	bool is_quoted = start > rest->bytes && start[-1] == '"' && *start != ' ';
	TlText element = {start, strcspn(start, punctuation + is_quoted)};

	*rest = tl_text_between(tl_text_end(element), tl_text_end(*rest));
	return element;
}

void
tl_csv_print_day(TlCsvDay day, char text[TL_CSV_DAY_BYTES])
{
	const int pairs[] = {day.year / 100, day.year % 100, day.month, day.day};
	const int places[] = {0, 2, 5, 8};

	memcpy(text, "yyyy-mm-dd", TL_CSV_DAY_BYTES);
	for (size_t i = 0; i < TL_LENGTH(pairs); i++)
	{
		text[places[i]] = (char) ('0' + pairs[i] / 10);
		text[places[i] + 1] = (char) ('0' + pairs[i] % 10);
	}
}

void
tl_csv_write_date(const TlCsvDate *date, unsigned orders, TlBuffer *out)
{
	char iso[TL_CSV_DAY_BYTES];

	tl_csv_print_day(tl_csv_day_of(date, orders), iso);
	tl_buffer_append(out, tl_text(iso));
	if (date->after.length > 0)
		tl_csv_write_time(date->after, true, out);
	if (date->before.length > 0)
	{
		tl_buffer_append_char(out, ' ');
		tl_csv_write_time(date->before, false, out);
	}
}
