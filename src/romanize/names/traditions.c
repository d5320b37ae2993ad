#include "romanize/names/traditions.h"

/*
 * The first row of a script serves every language that has no row in that script. Of several
 * rows that serve a language, the last wins. So does the last where the letters of a name are signs
 * of several languages (see letters.list).
 */
const TlTradition tl_traditions[] = {
	{"", USCRIPT_COMMON, {{NULL, NULL}}, TL_FORM_WORD},

	{"ru", USCRIPT_CYRILLIC, {{"name_ru", "russian"}, {"passport_ru", NULL}}, TL_FORM_WORD},
	{"uk", USCRIPT_CYRILLIC, {{"romanize_uk", NULL}}, TL_FORM_WORD},
	{"be", USCRIPT_CYRILLIC, {{"name_be", NULL}, {"passport_be", NULL}}, TL_FORM_WORD},
	{"bg", USCRIPT_CYRILLIC, {{"romanize_bg", NULL}}, TL_FORM_WORD},
	{"sr", USCRIPT_CYRILLIC, {{"romanize_sr", NULL}}, TL_FORM_WORD},
	{"bs", USCRIPT_CYRILLIC, {{"romanize_bs", NULL}}, TL_FORM_WORD},
	{"mk", USCRIPT_CYRILLIC, {{"romanize_mk", NULL}}, TL_FORM_WORD},
	{"kk", USCRIPT_CYRILLIC, {{"romanize_kk", NULL}}, TL_FORM_WORD},
	{"ky", USCRIPT_CYRILLIC, {{"romanize_ky", NULL}, {"passport_ru", NULL}}, TL_FORM_WORD},
	{"mn", USCRIPT_CYRILLIC, {{"romanize_mn", NULL}}, TL_FORM_WORD},
	{"tg", USCRIPT_CYRILLIC, {{"romanize_tg", NULL}}, TL_FORM_WORD},
	{"uz", USCRIPT_CYRILLIC, {{"romanize_uz", NULL}}, TL_FORM_WORD},
	{"az", USCRIPT_CYRILLIC, {{"romanize_az", NULL}}, TL_FORM_WORD},

	{"ar", USCRIPT_ARABIC, {{"romanize", "arabic"}}, TL_FORM_WORD},
	{"fa", USCRIPT_ARABIC, {{"name_fa", "persian"}}, TL_FORM_WORD},
	{"ur", USCRIPT_ARABIC, {{"romanize_ur", "urdu"}}, TL_FORM_WORD},
	{"ckb", USCRIPT_ARABIC, {{"romanize_ckb", NULL}}, TL_FORM_WORD},
	{"ug", USCRIPT_ARABIC, {{"romanize_ug", NULL}}, TL_FORM_WORD},

	{"hi", USCRIPT_DEVANAGARI, {{"name_hi", "hindi"}}, TL_FORM_WORD},
	{"mr", USCRIPT_DEVANAGARI, {{"romanize_mr", "hindi"}}, TL_FORM_WORD},
	{"ne", USCRIPT_DEVANAGARI, {{"romanize_ne", "hindi"}}, TL_FORM_WORD},
	{"sa", USCRIPT_DEVANAGARI, {{"romanize_sa", NULL}}, TL_FORM_WORD},

	{"he", USCRIPT_HEBREW, {{"name_he", "hebrew"}}, TL_FORM_WORD},
	{"bn", USCRIPT_BENGALI, {{"romanize", "bengali"}}, TL_FORM_WORD},
	{"gu", USCRIPT_GUJARATI, {{"name_hi", NULL}}, TL_FORM_WORD},
	{"pa", USCRIPT_GURMUKHI, {{"name_hi", NULL}}, TL_FORM_WORD},
	{"ta", USCRIPT_TAMIL, {{"name_dravidian", NULL}}, TL_FORM_WORD},
	{"te", USCRIPT_TELUGU, {{"name_dravidian", NULL}}, TL_FORM_WORD},
	{"kn", USCRIPT_KANNADA, {{"name_dravidian", NULL}}, TL_FORM_WORD},
	{"ml", USCRIPT_MALAYALAM, {{"name_dravidian", NULL}}, TL_FORM_WORD},
	{"si", USCRIPT_SINHALA, {{"name_si", NULL}}, TL_FORM_WORD},
	{"el", USCRIPT_GREEK, {{"romanize_el", NULL}}, TL_FORM_WORD},
	{"th", USCRIPT_THAI, {{"name_th", NULL}}, TL_FORM_WORD},
	{"lo", USCRIPT_LAO, {{"name_joined", NULL}}, TL_FORM_WORD},
	{"km", USCRIPT_KHMER, {{"name_joined", NULL}}, TL_FORM_WORD},

	{"ko", USCRIPT_HANGUL, {{"romanize", "korean"}}, TL_FORM_KOREAN},
	{"zh",
	 USCRIPT_HAN,
	 {{"romanize", "chinese"}, {"romanize", "chinese_passport"}},
	 TL_FORM_CHINESE},
	{"zh-TW", USCRIPT_HAN, {{"name_zh_tw", "chinese_taiwan"}}, TL_FORM_HYPHENATED},
	{"zh-HK", USCRIPT_HAN, {{"name_yue", "chinese_hong_kong"}}, TL_FORM_HYPHENATED},
	{"zh-MO", USCRIPT_HAN, {{"name_yue", "chinese_hong_kong"}}, TL_FORM_HYPHENATED},
	{"yue", USCRIPT_HAN, {{"name_yue", "chinese_hong_kong"}}, TL_FORM_HYPHENATED},
	{"ko", USCRIPT_HAN, {{"all_but_han", NULL}}, TL_FORM_WORD, "name_hanja"},
	{"ja",
	 USCRIPT_HAN,
	 {{"name_ja", "japanese"}, {"passport_ja", "japanese"}},
	 TL_FORM_JAPANESE,
	 "kanji"},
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
