/*
 * Unicode says what kind of character each is, but not whether people use it. That matters most
 * below U+0800: any two characters of the right kinds are a sequence that means something there,
 * and most of it is rare. So the signs, the marks and the Latin and Cyrillic letters that are in
 * daily use are listed here, and the rest of them count as rare.
 */
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "clean/traits.h"

#define FIRST_BOX 0x2500
#define LAST_BOX 0x25A0
#define FIRST_CJK_SIGN 0x3000

#define ALL_ALPHABETS UINT32_MAX

TlTraits tl_traits[TL_BMP_CHARS];

/* Letters that stand for units and quantities, beside plain letters of either case. */
static const char technical_letters[] = "µμ\u2126ΩΔπØ";

/* Those and a to z are the first of the Latin alphabets. */
#define FORMULAS 1U

/* The small letters that each language adds to a to z, or to those that all Cyrillic ones share. */
static const char cyrillic_letters[] = "абвгдежзиклмнопрстуфхцчш";
static const char *const alphabets[] = {
	/* The rest of TL_LATIN_ALPHABETS */
	"àâæçéèêëîïôœùûüÿ",  /* French */
	"äöüßé",             /* German */
	"áéíñóúü",           /* Spanish */
	"áàâãçéêíóôõú",      /* Portuguese */
	"àçéèíïòóúùìü",      /* Italian, Catalan */
	"åäöæøéü",           /* Danish, Norwegian, Swedish */
	"äöõüšž",            /* Estonian, Finnish */
	"áðéíóúýþæöø",       /* Icelandic, Faroese */
	"áčďéěíňóřšťúůýž",   /* Czech */
	"áäčďéíĺľňóôŕšťúýž", /* Slovak */
	"ąćęłńóśźż",         /* Polish */
	"čćđšžěłńóŕřśź",     /* Croatian, Slovene, Sorbian */
	"áčđŋšŧžâä",         /* Sami */
	"áéíóöőúüű",         /* Hungarian */
	"ăâîșțşţ",           /* Romanian */
	"âçğıîöşûüə",        /* Turkish, Azerbaijani */
	"äçňöşüýž",          /* Turkmen */
	"āčēģīķļņōšūž",      /* Latvian, Maori */
	"ąčęėįšųūž",         /* Lithuanian */
	"àċèġħìòùż",         /* Maltese */
	"àáâãèéêìíòóôõùúýăđĩũơưạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ", /* Vietnamese */

	/* TL_CYRILLIC_ALPHABETS */
	"ёйщъыьэюя",          /* Russian, Bulgarian */
	"ґєіїйщьюя",          /* Ukrainian */
	"ёійўыьэюя",          /* Belarusian */
	"ђјљњћџ",             /* Serbian */
	"ѓѕјљњќџ",            /* Macedonian */
	"ёйщъыьэюяәғқңөұүһі", /* Kazakh, Kyrgyz, Mongolian */
	"ёйъьэюяўғқҳҷӣӯ",     /* Tajik, Uzbek */
};

_Static_assert(TL_CYRILLIC_ALPHABETS >> TL_LENGTH(alphabets) == 1, "update the masks in traits.h");

/* People type these for each other, so either may stand in a word of the other's script. */
static const char look_alikes[] = "ABCEHIKMOPTXaceiopxy"
								  "АВСЕНІКМОРТХасеіорху";

/*
 * These start most garbled signs, as in "Â£5". They are what the first bytes of Latin-1 (C2, C3),
 * Greek (CE), punctuation (E2) and the byte order mark (EF) are read as. None of them is a word or
 * a formula by itself.
 */
static const char never_alone[] = "ÂÃĂ√Îâï";

/* Central European pages read C5 as this, so it starts half of their own letters when garbled. */
static const char never_last[] = "Ĺ";

static const struct
{
	const char *chars;
	TlRole role;
} signs[] = {
	{"’´ʻʼ–—…·•\u00A0־׳״", TL_ROLE_JOINER},
	{"“”‘«»‹›®™†°¹²³ºª", TL_ROLE_SUFFIX},
	{"±×÷√≈∆∞∑∫", TL_ROLE_MATH},
	{"„‚¿¡€£¥¢©§№¼½¾", TL_ROLE_SYMBOL},
	{"،؛؟۔։\uFFFD", TL_ROLE_SEPARATOR},
	{"\u0300\u0301\u0302\u0303\u0308\u0327\u064B\u064C\u064D\u064E\u064F\u0650\u0651\u0652",
	 TL_ROLE_MARK},
};

static bool
holds(const char *chars, TlChar c)
{
	char utf8[TL_UTF8_MAX_BYTES + 1] = {0};

	tl_utf8_put(utf8, c);
	return c != 0 && strstr(chars, utf8) != NULL;
}

static bool
is_script(UScriptCode script)
{
	return script != USCRIPT_COMMON && script != USCRIPT_INHERITED;
}

static TlRole
role_by_category(TlChar c, UScriptCode script)
{
	uint32_t category = U_GET_GC_MASK(c);

	if (category & (U_GC_LU_MASK | U_GC_LT_MASK))
		return TL_ROLE_CAPITAL;
	if (category & U_GC_LL_MASK)
		return TL_ROLE_SMALL;
	if (category & U_GC_L_MASK || (is_script(script) && category & (U_GC_M_MASK | U_GC_ND_MASK)))
		return TL_ROLE_CASELESS;
	if (category & U_GC_M_MASK)
		return TL_ROLE_MARK;
	if (category & U_GC_CF_MASK)
		return TL_ROLE_JOINER;
	if (c < 0x80 || category & U_GC_Z_MASK || (c >= FIRST_CJK_SIGN && category & U_GC_P_MASK))
		return TL_ROLE_SEPARATOR;
	return c >= FIRST_BOX && c <= LAST_BOX ? TL_ROLE_BOX : TL_ROLE_SYMBOL;
}

/* 0 for a rare letter. */
static TlAlphabets
alphabets_of(TlChar letter, UScriptCode script)
{
	TlChar small = u_tolower(letter);
	TlAlphabets found = small < 0x80 ? TL_LATIN_ALPHABETS : 0;

	for (size_t i = 0; i < TL_LENGTH(alphabets); i++)
		if (holds(alphabets[i], small))
			found |= FORMULAS << (i + 1);
	if (holds(cyrillic_letters, small))
		found |= TL_CYRILLIC_ALPHABETS;
	if (holds(look_alikes, letter))
		found |= script == USCRIPT_LATIN ? TL_CYRILLIC_ALPHABETS : TL_LATIN_ALPHABETS;
	if (script != USCRIPT_LATIN && script != USCRIPT_CYRILLIC &&
		(is_script(script) || letter >= TL_FIRST_OF_THREE_BYTES))
		found |= TL_OTHER_ALPHABETS;
	return found;
}

static bool
is_rare(TlChar c, UScriptCode script)
{
	/* A character that is unassigned or private has the script Unknown, which no one writes. */
	if (is_script(script) && uscript_getUsage(script) < USCRIPT_USAGE_RECOMMENDED)
		return true;
	return c >= 0x80 && c < TL_FIRST_OF_THREE_BYTES && !(is_script(script) && u_isalnum(c));
}

static TlTraits
describe(TlChar c)
{
	UErrorCode status = U_ZERO_ERROR;
	UScriptCode script = uscript_getScript(c, &status);
	TlTraits traits = {.alphabets = ALL_ALPHABETS,
					   .role = role_by_category(c, script),
					   .is_plain = c < 0x80 || holds(look_alikes, c),
					   .is_never_alone = holds(never_alone, c),
					   .is_never_last = holds(never_last, c)};

	for (size_t i = 0; i < TL_LENGTH(signs); i++)
		if (holds(signs[i].chars, c))
		{
			traits.role = signs[i].role;
			return traits;
		}
	if (holds(technical_letters, c))
		return (TlTraits){alphabets_of(c, script) | FORMULAS, TL_ROLE_CASELESS, .is_plain = true};

	traits.is_rare = is_rare(c, script);
	if (tl_is_letter(traits.role) && (traits.alphabets = alphabets_of(c, script)) == 0)
		return (TlTraits){ALL_ALPHABETS, traits.role, .is_rare = true};
	return traits;
}

TlTraits
tl_look_up_traits(TlChar c)
{
	TlTraits traits = describe(c);

	if (c < TL_BMP_CHARS)
		tl_traits[c] = traits;
	return traits;
}
