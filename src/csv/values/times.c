#include "csv/values/times.h"

/* PostgreSQL's limit. */
#define LARGEST_OFFSET_HOURS 15

typedef struct Scanner
{
	const char *at;
	const char *end;
} Scanner;

typedef struct Clock
{
	TlText parts[3]; /* the hour, the minute and the second */
	size_t count;
	TlText fraction;
	const char *half_of_day; /* or NULL */
} Clock;

/* In any letter case. The wanted text is in lower case. */
static inline bool
take(Scanner *scanner, const char *wanted)
{
	const char *at = scanner->at;

	for (; *wanted != '\0'; wanted++, at++)
		if (at == scanner->end || tl_ascii_lower(*at) != *wanted)
			return false;
	scanner->at = at;
	return true;
}

static inline bool
take_spaces(Scanner *scanner)
{
	const char *start = scanner->at;

	while (take(scanner, " ") || take(scanner, "\u00A0") || take(scanner, "\u202F"))
		;
	return scanner->at > start;
}

static inline bool
is_at_digit(const Scanner *scanner)
{
	return scanner->at < scanner->end && tl_is_ascii_digit(*scanner->at);
}

static inline bool
is_at_letter(const Scanner *scanner)
{
	return scanner->at < scanner->end && tl_is_ascii_letter(*scanner->at);
}

static inline TlText
take_digits(Scanner *scanner)
{
	const char *start = scanner->at;

	while (is_at_digit(scanner))
		scanner->at++;
	return tl_text_between(start, scanner->at);
}

/* Takes a word that goes with a time, and notes what it says. */
static void
take_word(Scanner *scanner, Clock *clock)
{
	static const char *const words[][2] = {
		{"am", " AM"},   {"a.m.", " AM"}, {"a. m.", " AM"}, {"上午", " AM"},  {"午前", " AM"},
		{"오전", " AM"}, {"pm", " PM"},   {"p.m.", " PM"},  {"p. m.", " PM"}, {"下午", " PM"},
		{"午後", " PM"}, {"오후", " PM"}, {"uhr", ""}};
	Scanner start = *scanner;

	take_spaces(&start);
	if (start.at == start.end || is_at_digit(&start) || clock->half_of_day != NULL)
		return;
	for (size_t i = 0; i < TL_LENGTH(words); i++)
	{
		Scanner ahead = start;

		if (take(&ahead, words[i][0]) && !is_at_letter(&ahead))
		{
			clock->half_of_day = words[i][1];
			*scanner = ahead;
			return;
		}
	}
}

/* Takes a mark and the digits after it, or nothing. */
static inline TlText
take_marked_digits(Scanner *scanner, const char *mark)
{
	Scanner ahead = *scanner;

	if (!take(&ahead, mark) || !is_at_digit(&ahead))
		return (TlText){0};

	TlText digits = take_digits(&ahead);

	*scanner = ahead;
	return digits;
}

static bool
take_clock(Scanner *scanner, bool follows_date, Clock *clock)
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
	Scanner scanner = {text.bytes, tl_text_end(text)};
	Clock clock = {0};
	bool has_dash = follows_date && take(&scanner, "-");

	/* Db2 has a dash before "14.30.05.000000". Anything less may be a zone or a second date. */
	if (!take_clock(&scanner, follows_date, &clock) || (has_dash && clock.fraction.length == 0))
	{
		if (follows_date && is_at_digit(&(Scanner){text.bytes, scanner.end}))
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
	Scanner scanner = {text.bytes, tl_text_end(text)};
	bool has_offset = false;

	while (scanner.at < scanner.end)
	{
		Scanner ahead = scanner;

		if (take_spaces(&scanner))
			tl_buffer_append_char(out, ' ');
		else if ((scanner.at == text.bytes || scanner.at[-1] != '/') &&
				 (take(&ahead, "gmt") || take(&ahead, "utc")) &&
				 (take(&ahead, "+") || take(&ahead, "-")))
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
