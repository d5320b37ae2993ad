#include "csv/values/times.h"

#include "csv/values/scanner.h"

/* PostgreSQL's limit. */
#define LARGEST_OFFSET_HOURS 15

typedef struct Clock
{
	TlText parts[3]; /* the hour, the minute and the second */
	size_t count;
	TlText fraction;
	const char *half_of_day; /* or NULL */
} Clock;

static inline bool
take_spaces(TlCsvScanner *scanner)
{
	const char *start = scanner->at;

	while (tl_csv_take(scanner, " ") || tl_csv_take(scanner, "\u00A0") ||
		   tl_csv_take(scanner, "\u202F"))
		;
	return scanner->at > start;
}

static inline TlText
take_digits(TlCsvScanner *scanner)
{
	const char *start = scanner->at;

	while (tl_csv_is_at_digit(scanner))
		scanner->at++;
	return tl_text_between(start, scanner->at);
}

/* Takes a word that goes with a time, and notes what it says. */
static void
take_word(TlCsvScanner *scanner, Clock *clock)
{
	static const char *const words[][2] = {
		{"am", " AM"},   {"a.m.", " AM"}, {"a. m.", " AM"}, {"上午", " AM"},  {"午前", " AM"},
		{"오전", " AM"}, {"pm", " PM"},   {"p.m.", " PM"},  {"p. m.", " PM"}, {"下午", " PM"},
		{"午後", " PM"}, {"오후", " PM"}, {"uhr", ""}};
	TlCsvScanner start = *scanner;

	take_spaces(&start);
	if (start.at == start.end || tl_csv_is_at_digit(&start) || clock->half_of_day != NULL)
		return;
	for (size_t i = 0; i < TL_LENGTH(words); i++)
	{
		TlCsvScanner ahead = start;

		if (tl_csv_take(&ahead, words[i][0]) && !tl_is_ascii_letter(tl_csv_peek(&ahead, 0)))
		{
			clock->half_of_day = words[i][1];
			*scanner = ahead;
			return;
		}
	}
}

/* Takes a mark and the digits after it, or nothing. */
static inline TlText
take_marked_digits(TlCsvScanner *scanner, const char *mark)
{
	TlCsvScanner ahead = *scanner;

	if (!tl_csv_take(&ahead, mark) || !tl_csv_is_at_digit(&ahead))
		return (TlText){0};

	TlText digits = take_digits(&ahead);

	*scanner = ahead;
	return digits;
}

static bool
take_clock(TlCsvScanner *scanner, bool follows_date, Clock *clock)
{
	take_word(scanner, clock);
	take_spaces(scanner);
	clock->parts[clock->count++] = take_digits(scanner);
	if (clock->parts[0].length == 0 || clock->parts[0].length > 2 || scanner->at == scanner->end)
		return false;

	char mark[] = {*scanner->at, '\0'};

	while (clock->count < TL_LENGTH(clock->parts) && strchr(":.h", *mark) != NULL &&
		   (clock->parts[clock->count] = take_marked_digits(scanner, mark)).length > 0)
		if (clock->parts[clock->count++].length != 2 && *mark != ':')
			return false;
	if (clock->count == 3 && (clock->fraction = take_marked_digits(scanner, ".")).length == 0)
		clock->fraction = take_marked_digits(scanner, ",");
	take_word(scanner, clock);
	return clock->half_of_day != NULL || clock->count == 3 ||
		   (clock->count == 2 && (*mark != '.' || follows_date));
}

/* Takes a mark and two digits, if they are at most `most`. */
static inline bool
take_pair(const char **at, char mark, int most, int *value)
{
	const char *text = *at;

	if (text[0] != mark || !tl_is_ascii_digit(text[1]) || !tl_is_ascii_digit(text[2]))
		return false;

	int number = (text[1] - '0') * 10 + (text[2] - '0');

	if (number > most)
		return false;
	*value = number;
	*at += 3;
	return true;
}

bool
tl_csv_scan_plain_time(TlText text, TlCsvTime *time)
{
	const char *at = text.bytes;
	int hours = 0;
	int minutes = 0;

	*time = (TlCsvTime){0};
	if (text.length == 0)
		return true;
	if (!take_pair(&at, *at == 'T' ? 'T' : ' ', 23, &time->hour) ||
		!take_pair(&at, ':', 59, &time->minute))
		return false;
	if (take_pair(&at, ':', 59, &time->second) && at[0] == '.' && tl_is_ascii_digit(at[1]))
	{
		at++;
		for (int unit = 100000; unit > 0 && tl_is_ascii_digit(*at); unit /= 10)
			time->microsecond += unit * (*at++ - '0');
	}

	char sign = *at;

	time->has_offset = sign != '\0';
	if (sign == 'Z')
		at++;
	else if (take_pair(&at, sign == '-' ? '-' : '+', LARGEST_OFFSET_HOURS, &hours))
		take_pair(&at, ':', 59, &minutes);
	time->seconds_east = (sign == '-' ? -60 : 60) * (hours * 60 + minutes);
	return at == tl_text_end(text);
}

void
tl_csv_write_time(TlText text, bool follows_date, TlBuffer *out)
{
	TlCsvScanner scanner = {text.bytes, tl_text_end(text)};
	Clock clock = {0};
	bool has_dash = follows_date && tl_csv_take(&scanner, "-");

	/* Db2 has a dash before "14.30.05.000000". Anything less may be a zone or a second date. */
	if (!take_clock(&scanner, follows_date, &clock) || (has_dash && clock.fraction.length == 0))
	{
		if (follows_date && tl_csv_is_at_digit(&(TlCsvScanner){text.bytes, scanner.end}))
			tl_buffer_append_char(out, ' ');
		tl_csv_write_zoned(text, out);
		return;
	}
	for (size_t i = 0; i < TL_MAX(clock.count, 2); i++)
	{
		if (i > 0 || follows_date)
			tl_buffer_append_char(out, i > 0 ? ':' : ' ');
		tl_buffer_append(out, i < clock.count ? clock.parts[i] : tl_text("00"));
	}
	if (clock.fraction.length > 0)
	{
		tl_buffer_append_char(out, '.');
		tl_buffer_append(out, clock.fraction);
	}
	if (clock.half_of_day != NULL)
		tl_buffer_append(out, tl_text(clock.half_of_day));
	tl_csv_write_zoned(tl_text_between(scanner.at, scanner.end), out);
}

void
tl_csv_write_zoned(TlText text, TlBuffer *out)
{
	TlCsvScanner scanner = {text.bytes, tl_text_end(text)};
	bool has_offset = false;

	while (scanner.at < scanner.end)
	{
		TlCsvScanner ahead = scanner;

		if (take_spaces(&scanner))
			tl_buffer_append_char(out, ' ');
		else if ((scanner.at == text.bytes || scanner.at[-1] != '/') &&
				 (tl_csv_take(&ahead, "gmt") || tl_csv_take(&ahead, "utc")) &&
				 (tl_csv_take(&ahead, "+") || tl_csv_take(&ahead, "-")))
		{
			has_offset = true;
			scanner.at = ahead.at - 1;
		}
		else if (has_offset && *scanner.at == '(' && scanner.end[-1] == ')')
			return; /* JavaScript adds the zone's name. */
		else
			tl_buffer_append(out, (TlText){scanner.at++, 1});
	}
}
