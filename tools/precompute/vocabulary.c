/*
 * ICU has names for currencies, time zones, units, months and so on in each language. Its names of
 * languages, countries and cities are left out, because the benchmarks make their values of those,
 * and must measure text that the snapshot has not seen.
 */
#include "vocabulary.h"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ulocdata.h>
#include <unicode/ures.h>
#include <unicode/uset.h>

#include "base/intern.h"
#include "base/utf16.h"

#define MAX_PATTERN_BYTES 64

/* NULL is the tree of the locales themselves. */
static const char *const trees[] = {"ICUDATA-lang", "ICUDATA-zone", "ICUDATA-curr", "ICUDATA-unit",
									NULL};

typedef struct Reader
{
	Vocabulary vocabulary;
	const USet *letters;
	TlInterner words;
	TlBuffer word;
} Reader;

bool
is_ideograph(TlChar c)
{
	return u_hasBinaryProperty(c, UCHAR_IDEOGRAPHIC);
}

static void
end_word(Reader *reader)
{
	Vocabulary *vocabulary = &reader->vocabulary;
	TlText word = tl_buffer_text(&reader->word);

	reader->word.length = 0;
	if (word.length == 0 || tl_intern(&reader->words, word) < vocabulary->starts.count)
		return;
	TL_PUSH(NULL, vocabulary->starts, vocabulary->text.count);
	for (const char *at = word.bytes; at < tl_text_end(word);)
		TL_PUSH(NULL, vocabulary->text, tl_utf8_next(&at));
	TL_PUSH(NULL, vocabulary->text, ' ');
}

/* In Japanese, a word also ends where ideographs and kana meet. */
static void
read_string(Reader *reader, const UChar *units, int32_t count)
{
	for (int32_t i = 0; i < count; i++)
	{
		TlChar c = u_tolower(units[i]);
		bool is_letter = uset_contains(reader->letters, c);

		if (!is_letter || (i > 0 && is_ideograph(c) != is_ideograph(units[i - 1])))
			end_word(reader);
		if (is_letter)
			tl_buffer_append_char(&reader->word, c);
	}
	end_word(reader);
}

/* "ec" is the exemplar city of a time zone. Countries have a tree of their own. */
static bool
is_left_out(const char *key)
{
	return key != NULL &&
		   (tl_text_starts_with(tl_text(key), tl_text("Languages")) || strcmp(key, "ec") == 0);
}

static void
read_resource(Reader *reader, UResourceBundle *resource)
{
	UResType type = ures_getType(resource);
	UErrorCode status = U_ZERO_ERROR;
	int32_t count = 0;

	if (is_left_out(ures_getKey(resource)))
		return;
	if (type == URES_STRING)
	{
		const UChar *units = ures_getString(resource, &count, &status);

		read_string(reader, units, count);
	}
	for (int32_t i = 0; (type == URES_TABLE || type == URES_ARRAY) && i < ures_getSize(resource);
		 i++)
	{
		status = U_ZERO_ERROR;

		UResourceBundle *item = ures_getByIndex(resource, i, NULL, &status);

		if (U_SUCCESS(status))
			read_resource(reader, item);
		ures_close(item);
	}
}

/* A locale lists some letters only as parts of strings, such as a consonant with its nukta. */
static void
add_exemplars(USet *letters, const char *locale, ULocaleDataExemplarSetType type)
{
	UErrorCode status = U_ZERO_ERROR;
	ULocaleData *data = ulocdata_open(locale, &status);
	USet *exemplars = ulocdata_getExemplarSet(data, NULL, 0, type, &status);

	for (int32_t i = 0; U_SUCCESS(status) && i < uset_getItemCount(exemplars); i++)
	{
		UChar string[MAX_PATTERN_BYTES];
		UChar32 first;
		UChar32 last;
		int32_t length =
			uset_getItem(exemplars, i, &first, &last, string, TL_LENGTH(string), &status);

		if (length == 0)
			uset_addRange(letters, first, last);
		else if (U_SUCCESS(status))
			uset_addAllCodePoints(letters, string, length);
	}
	uset_close(exemplars);
	ulocdata_close(data);
}

static USet *
open_letters(const char *locale, const char *pattern, const char *code_page)
{
	UChar units[MAX_PATTERN_BYTES];
	UErrorCode status = U_ZERO_ERROR;
	USet *letters = uset_openEmpty();
	USet *allowed = uset_openPattern(units, tl_to_utf16(tl_text(pattern), units), &status);

	if (code_page != NULL)
	{
		UConverter *converter = ucnv_open(code_page, &status);

		ucnv_getUnicodeSet(converter, letters, UCNV_ROUNDTRIP_SET, &status);
		ucnv_close(converter);
	}
	else
	{
		add_exemplars(letters, locale, ULOCDATA_ES_STANDARD);
		add_exemplars(letters, locale, ULOCDATA_ES_AUXILIARY);
	}
	if (allowed != NULL)
		uset_retainAll(letters, allowed);
	uset_removeAllStrings(letters);
	uset_close(allowed);
	return letters;
}

Vocabulary
read_vocabulary(const char *locale, const char *pattern, const char *code_page)
{
	USet *letters = open_letters(locale, pattern, code_page);
	Reader reader = {.letters = letters};

	for (size_t i = 0; i < TL_LENGTH(trees); i++)
	{
		UErrorCode status = U_ZERO_ERROR;
		UResourceBundle *bundle = ures_openDirect(trees[i], locale, &status);

		if (U_SUCCESS(status))
			read_resource(&reader, bundle);
		ures_close(bundle);
	}
	for (TlChar c = 0; c < TL_BMP_CHARS; c++)
		if (uset_contains(letters, c))
			TL_PUSH(NULL, reader.vocabulary.letters, c);
	uset_close(letters);
	return reader.vocabulary;
}
