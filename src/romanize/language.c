#include "romanize/language.h"

#include <stdio.h>
#include <unicode/uloc.h>

#include "rules/rule_files.h"

static bool
invalid_tag(TlText tag, TlError *error)
{
	return tl_fail(error, TL_INVALID_ARGUMENT, "invalid language tag: \"%.*s\"",
				   (int) TL_MIN(tag.length, ULOC_FULLNAME_CAPACITY), tag.bytes);
}

/* The language of a well-formed tag, in its shortest form, and its region. Either may be empty. */
static bool
read_codes(TlText tag, char code[ULOC_LANG_CAPACITY], char region[ULOC_COUNTRY_CAPACITY])
{
	char terminated[ULOC_FULLNAME_CAPACITY] = "";
	char locale[2 * ULOC_FULLNAME_CAPACITY];
	int32_t parsed = 0;
	UErrorCode status = U_ZERO_ERROR;

	if (tag.length == 0 || tag.length >= sizeof(terminated) || tl_ascii_prefix(tag) < tag.length)
		return false;
	memcpy(terminated, tag.bytes, tag.length);
	uloc_forLanguageTag(terminated, locale, sizeof(locale), &parsed, &status);
	if (status != U_ZERO_ERROR || (size_t) parsed < tag.length)
		return false;
	return uloc_getLanguage(locale, code, ULOC_LANG_CAPACITY, &status) <=
			   TL_LONGEST_LANGUAGE_CODE &&
		   uloc_getCountry(locale, region, ULOC_COUNTRY_CAPACITY, &status) <=
			   TL_LONGEST_REGION_CODE &&
		   U_SUCCESS(status);
}

/* "jp" or "ua" is well-formed, and would silently get the wrong system. */
static bool
names_only_a_country(const char *code, char its_language[ULOC_LANG_CAPACITY])
{
	char country[ULOC_FULLNAME_CAPACITY];
	char likely[ULOC_FULLNAME_CAPACITY] = "";
	UErrorCode status = U_ZERO_ERROR;

	if (strlen(code) != 2 || *uloc_getISO3Language(code) != '\0')
		return false;
	(void) snprintf(country, sizeof(country), "und_%s", code);
	if (*uloc_getISO3Country(country) == '\0')
		return false;
	uloc_addLikelySubtags(country, likely, sizeof(likely), &status);
	return uloc_getLanguage(likely, its_language, ULOC_LANG_CAPACITY, &status) > 0;
}

static const char *
rules_for(const char *code)
{
	char name[sizeof(TL_DEFAULT_RULES "_") + ULOC_LANG_CAPACITY];

	(void) snprintf(name, sizeof(name), TL_DEFAULT_RULES "_%s", code);
	for (const TlRuleFile *file = tl_rule_files; file->name != NULL; file++)
		if (strcmp(file->name, name) == 0)
			return file->name;
	return TL_DEFAULT_RULES;
}

bool
tl_language_parse(TlText tag, TlLanguage *language, TlError *error)
{
	char code[ULOC_LANG_CAPACITY];
	char region[ULOC_COUNTRY_CAPACITY];
	char meant[ULOC_LANG_CAPACITY];

	if (!read_codes(tag, code, region))
	{
		invalid_tag(tag, error);
		return tl_fail_hint(error, "Use a BCP 47 tag such as \"uk\" or \"de-CH\", or NULL.");
	}
	if (names_only_a_country(code, meant))
	{
		invalid_tag(tag, error);
		return tl_fail_hint(error, "\"%s\" is a country. Its main language is \"%s\".", code,
							meant);
	}

	*language = TL_UNDETERMINED_LANGUAGE;
	if (code[0] != '\0')
	{
		language->kind = strcmp(code, "ja") == 0 ? TL_JAPANESE : TL_OTHER_LANGUAGE;
		language->rules = rules_for(code);
		memcpy(language->code, code, strlen(code) + 1);
		memcpy(language->region, region, strlen(region) + 1);
	}
	return true;
}
