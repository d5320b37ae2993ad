#include "csv/values/months.h"

#include <unicode/uchar.h>
#include <unicode/udat.h>

#define MONTHS 12
#define NAME_UNITS 24
#define SHORT_UNITS 3

int
tl_csv_english_month(TlText word)
{
	static const char *const names[MONTHS] = {"january",   "february", "march",    "april",
											  "may",       "june",     "july",     "august",
											  "september", "october",  "november", "december"};

	for (int month = 0; month < MONTHS && word.length >= SHORT_UNITS; month++)
	{
		size_t same = 0;

		while (same < word.length && tl_ascii_lower(word.bytes[same]) == names[month][same])
			same++;
		if (same == word.length)
			return month + 1;
	}
	return 0;
}

static void
add_name(TlCsvMonths *months, const UChar *units, int32_t count, int month)
{
	char key[NAME_UNITS * TL_UTF8_MAX_BYTES];
	char *end = key;

	for (int32_t i = 0; i < count; i++)
		if (units[i] != '.')
			end = tl_utf8_put(end, u_tolower(units[i]));

	uint32_t number = tl_intern(&months->names, tl_text_between(key, end));

	if (number == months->numbers.count)
		TL_PUSH(months->names.pool.arena, months->numbers, month);
	else if (months->numbers.items[number] != month)
		months->numbers.items[number] = 0;
}

static void
close_format(void *format)
{
	udat_close(format);
}

static void
add_language(TlCsvMonths *months, const char *language)
{
	static const UDateFormatSymbolType kinds[] = {
		UDAT_MONTHS, UDAT_SHORT_MONTHS, UDAT_STANDALONE_MONTHS, UDAT_STANDALONE_SHORT_MONTHS};
	TlArena *scratch = tl_arena_create(months->names.pool.arena, "translit month names");
	UErrorCode status = U_ZERO_ERROR;
	UDateFormat *format = udat_open(UDAT_NONE, UDAT_LONG, language, u"UTC", -1, NULL, 0, &status);

	if (format != NULL)
		tl_arena_adopt(scratch, close_format, format);
	for (size_t kind = 0; kind < TL_LENGTH(kinds); kind++)
		for (int month = 1; month <= MONTHS && U_SUCCESS(status); month++)
		{
			UChar name[NAME_UNITS];
			int32_t length =
				udat_getSymbols(format, kinds[kind], month - 1, name, NAME_UNITS, &status);

			if (U_FAILURE(status))
				break;

			/* Spreadsheets cut every name to three letters. */
			add_name(months, name, length, month);
			add_name(months, name, TL_MIN(length, SHORT_UNITS), month);
		}
	tl_arena_destroy(scratch);
}

int
tl_csv_month(TlCsvMonths *months, TlText word)
{
	/* Not Polish, Czech or Croatian, whose shared names mean different months. */
	static const char *const languages[] = {"da", "de", "de_AT", "es", "fr", "id", "it",
											"nb", "nl", "pt",    "ru", "sv", "tr"};
	int english = tl_csv_english_month(word);
	char key[(NAME_UNITS + 1) * TL_UTF8_MAX_BYTES];
	char *end = key;

	if (english != 0 || word.length < SHORT_UNITS || word.length > NAME_UNITS)
		return english;
	if (months->numbers.count == 0)
	{
		/* The German abbreviation of Windows, which ICU does not have. */
		add_name(months, u"mrz", SHORT_UNITS, 3);
		for (size_t i = 0; i < TL_LENGTH(languages); i++)
			add_language(months, languages[i]);
	}
	for (const char *at = word.bytes; at < tl_text_end(word);)
		end = tl_utf8_put(end, u_tolower(tl_utf8_next(&at)));

	uint32_t number = tl_intern_find(&months->names, tl_text_between(key, end));

	return number != TL_NOT_INTERNED ? months->numbers.items[number] : 0;
}
