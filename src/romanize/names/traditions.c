#include "romanize/names/traditions.h"

/*
 * The first row of a script serves every language that has no row in that script. Of several
 * rows that serve a language, the last wins. So does the last where the letters of a name are signs
 * of several languages (see letters.list).
 */
const TlTradition tl_traditions[] = {
	{"", USCRIPT_COMMON, TL_FORM_WORD, .styles = {{NULL, NULL}}},

	{"ru", USCRIPT_CYRILLIC, TL_FORM_WORD,
	 .styles = {{"name_ru", "russian"}, {"passport_ru", NULL}}},
	{"uk", USCRIPT_CYRILLIC, TL_FORM_WORD, .styles = {{"romanize_uk", NULL}}},
	{"be", USCRIPT_CYRILLIC, TL_FORM_WORD, .styles = {{"name_be", NULL}, {"passport_be", NULL}}},
	{"bg", USCRIPT_CYRILLIC, TL_FORM_WORD, .styles = {{"romanize_bg", NULL}}},
	{"sr", USCRIPT_CYRILLIC, TL_FORM_WORD, .styles = {{"romanize_sr", NULL}}},
	{"bs", USCRIPT_CYRILLIC, TL_FORM_WORD, .styles = {{"romanize_bs", NULL}}},
	{"mk", USCRIPT_CYRILLIC, TL_FORM_WORD, .styles = {{"romanize_mk", NULL}}},
	{"kk", USCRIPT_CYRILLIC, TL_FORM_WORD, .styles = {{"romanize_kk", NULL}}},
	{"ky", USCRIPT_CYRILLIC, TL_FORM_WORD,
	 .styles = {{"romanize_ky", NULL}, {"passport_ru", NULL}}},
	{"mn", USCRIPT_CYRILLIC, TL_FORM_WORD, .styles = {{"romanize_mn", NULL}}},
	{"tg", USCRIPT_CYRILLIC, TL_FORM_WORD, .styles = {{"romanize_tg", NULL}}},
	{"uz", USCRIPT_CYRILLIC, TL_FORM_WORD, .styles = {{"romanize_uz", NULL}}},
	{"az", USCRIPT_CYRILLIC, TL_FORM_WORD, .styles = {{"romanize_az", NULL}}},

	{"ar", USCRIPT_ARABIC, TL_FORM_WORD, .styles = {{"romanize", "arabic"}}},
	{"fa", USCRIPT_ARABIC, TL_FORM_WORD, .styles = {{"name_fa", "persian"}}},
	{"ur", USCRIPT_ARABIC, TL_FORM_WORD, .styles = {{"romanize_ur", "urdu"}}},
	{"ckb", USCRIPT_ARABIC, TL_FORM_WORD, .styles = {{"romanize_ckb", NULL}}},
	{"ug", USCRIPT_ARABIC, TL_FORM_WORD, .styles = {{"romanize_ug", NULL}}},

	{"hi", USCRIPT_DEVANAGARI, TL_FORM_WORD, .styles = {{"name_hi", "hindi"}}},
	{"mr", USCRIPT_DEVANAGARI, TL_FORM_WORD, .styles = {{"romanize_mr", "hindi"}}},
	{"ne", USCRIPT_DEVANAGARI, TL_FORM_WORD, .styles = {{"romanize_ne", "hindi"}}},
	{"sa", USCRIPT_DEVANAGARI, TL_FORM_WORD, .styles = {{"romanize_sa", NULL}}},

	{"he", USCRIPT_HEBREW, TL_FORM_WORD, .styles = {{"name_he", "hebrew"}}},
	{"bn", USCRIPT_BENGALI, TL_FORM_WORD, .styles = {{"romanize", "bengali"}}},
	{"gu", USCRIPT_GUJARATI, TL_FORM_WORD, .styles = {{"name_hi", NULL}}},
	{"pa", USCRIPT_GURMUKHI, TL_FORM_WORD, .styles = {{"name_hi", NULL}}},
	{"ta", USCRIPT_TAMIL, TL_FORM_WORD, .styles = {{"name_dravidian", NULL}}},
	{"te", USCRIPT_TELUGU, TL_FORM_WORD, .styles = {{"name_dravidian", NULL}}},
	{"kn", USCRIPT_KANNADA, TL_FORM_WORD, .styles = {{"name_dravidian", NULL}}},
	{"ml", USCRIPT_MALAYALAM, TL_FORM_WORD, .styles = {{"name_dravidian", NULL}}},
	{"si", USCRIPT_SINHALA, TL_FORM_WORD, .styles = {{"name_si", NULL}}},
	{"el", USCRIPT_GREEK, TL_FORM_WORD, .styles = {{"romanize_el", NULL}}},
	{"th", USCRIPT_THAI, TL_FORM_WORD, .styles = {{"name_th", NULL}}},
	{"lo", USCRIPT_LAO, TL_FORM_WORD, .styles = {{"name_joined", NULL}}},
	{"km", USCRIPT_KHMER, TL_FORM_WORD, .styles = {{"name_joined", NULL}}},

	{"ko", USCRIPT_HANGUL, TL_FORM_KOREAN, .styles = {{"romanize", "korean"}}},
	{"zh", USCRIPT_HAN, TL_FORM_CHINESE,
	 .styles = {{"romanize", "chinese"}, {"romanize", "chinese_passport"}}},
	{"zh-TW", USCRIPT_HAN, TL_FORM_HYPHENATED, .styles = {{"name_zh_tw", "chinese_taiwan"}}},
	{"zh-HK", USCRIPT_HAN, TL_FORM_HYPHENATED, .styles = {{"name_yue", "chinese_hong_kong"}}},
	{"zh-MO", USCRIPT_HAN, TL_FORM_HYPHENATED, .styles = {{"name_yue", "chinese_hong_kong"}}},
	{"yue", USCRIPT_HAN, TL_FORM_HYPHENATED, .styles = {{"name_yue", "chinese_hong_kong"}}},
	{"ko", USCRIPT_HAN, TL_FORM_WORD, .styles = {{"all_but_han", NULL}},
	 .first_rules = "name_hanja"},
	{"ja", USCRIPT_HAN, TL_FORM_JAPANESE,
	 .styles = {{"name_ja", "japanese"}, {"passport_ja", "japanese"}}, .first_rules = "kanji"},
};

const size_t tl_tradition_count = TL_LENGTH(tl_traditions);

_Static_assert(TL_LENGTH(tl_traditions) <= TL_MAX_TRADITIONS, "raise TL_MAX_TRADITIONS");

size_t
tl_tradition_of_language(TlText code)
{
	for (size_t i = 1; i < TL_LENGTH(tl_traditions); i++)
		if (tl_text_equal(tl_text(tl_traditions[i].language), code))
			return i;
	return 0;
}

size_t
tl_tradition_of_script(UScriptCode script)
{
	for (size_t i = 1; i < TL_LENGTH(tl_traditions); i++)
		if (tl_traditions[i].script == script)
			return i;
	return 0;
}

bool
tl_tradition_serves(const TlTradition *tradition, const TlLanguage *language)
{
	const char *tag = tradition->language;
	const char *code = language->code;

	for (; *code != '\0' && *code == *tag; code++)
		tag++;
	return *code == '\0' &&
		   (*tag == '\0' || (*tag == '-' && strcmp(tag + 1, language->region) == 0));
}

const char *
tl_passport_rules_for_latin(const char *language)
{
	static const char *const exceptions[][2] = {{"az", "passport_latin_az"},
												{"bs", "passport_latin_sr"},
												{"sr", "passport_latin_sr"},
												{"tr", "passport_latin_tr"},
												{"zh", "passport_latin_zh"}};

	for (size_t i = 0; i < TL_LENGTH(exceptions); i++)
		if (strcmp(exceptions[i][0], language) == 0)
			return exceptions[i][1];
	return "passport_latin";
}
