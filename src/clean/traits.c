/*
 * Unicode says what kind of character each is, but not how common. That matters most below U+0800:
 * any two characters of the right kinds decode to something there, and most of it is rare. So the
 * characters of that range which are in daily use are listed here, and the rest count as rare.
 */
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "clean/misreading.h"
#include "clean/traits.h"

#define FIRST_OF_THREE_BYTES 0x800
#define LAST_LISTED_LETTER 0x1EFF

enum
{
	BASIC_LETTER = 5,
	COMMON = 7,
	UNCOMMON = 10,
	IDEOGRAPH = 12,
	RARE = TL_RARE,
	NOT_TEXT = 30,
	READ_AS_LATIN_1 = 6
};

TlTraits tl_traits[TL_BMP_CHARS];

/* The small letters that each language adds to a to z, or to the basic Cyrillic letters. */
static const char *const alphabets[] = {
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
	"âçğıİîöşûüə",       /* Turkish, Azerbaijani */
	"äçňöşüýž",          /* Turkmen */
	"āčēģīķļņōšūž",      /* Latvian, Maori */
	"ąčęėįšųūž",         /* Lithuanian */
	"àċèġħìòùż",         /* Maltese */
	"âêîôûŵŷïë",         /* Welsh */
	"ĉĝĥĵŝŭ",            /* Esperanto */
	"àáâãèéêìíòóôõùúýăđĩũơưạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ", /* Vietnamese */
	"ёйщъыьэюя",                                                           /* Russian, Bulgarian */
	"ґєіїйщьюя",                                                           /* Ukrainian */
	"ёійўыьэюя",                                                           /* Belarusian */
	"ђјљњћџ",                                                              /* Serbian */
	"ѓѕјљњќџ",                                                             /* Macedonian */
	"ёйщъыьэюяәғқңөұүһі", /* Kazakh, Kyrgyz, Mongolian */
	"ёйъьэюяўғқҳҷӣӯ",     /* Tajik, Uzbek */
};

/* These belong to every alphabet of their script. */
static const char basic_letters[] = "абвгдежзиклмнопрстуфхцчш"
									"αβγδεζηθικλμνξοπρςστυφχψωάέήίόύώ"
									"אבגדהוזחטיךכלםמןנסעףפץצקרשת"
									"ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىيپچژکگیٹڈڑںھہے";

static const char never_first[] = "ãąęěůńňĺßðÿъыь";

/* Of the Latin letters outside ASCII, these are words or units. */
static const char words_of_one_letter[] = "àáåèéêíóôöøúý";

/* The first line that has a character counts. */
static const struct
{
	const char *chars;
	TlRole role;
	uint8_t rarity;
} exceptions[] = {
	/* These lead most garbled characters, and in correct text are only in words of capitals. */
	{"Â", TL_ROLE_CAPITAL, RARE},
	{"ÃĹÎÏÐ", TL_ROLE_CAPITAL, UNCOMMON},
	{"Ă", TL_ROLE_CAPITAL, UNCOMMON - 1},
	{"“„«‘¿¡", TL_ROLE_OPENING, COMMON},
	{"‚‹", TL_ROLE_OPENING, UNCOMMON},
	{"”»", TL_ROLE_CLOSING, COMMON},
	{"›", TL_ROLE_CLOSING, UNCOMMON},
	{"’", TL_ROLE_APOSTROPHE, COMMON},
	{"´ʻʼ", TL_ROLE_APOSTROPHE, UNCOMMON},
	{"…®™°²ºª", TL_ROLE_SUFFIX, COMMON},
	{"¹³†", TL_ROLE_SUFFIX, UNCOMMON},
	{"–—\u00A0", TL_ROLE_JOINER, COMMON},
	{"·•\u00AD", TL_ROLE_JOINER, UNCOMMON},
	{"€£¥©§×½№", TL_ROLE_SYMBOL, COMMON},
	{"¢¼¾", TL_ROLE_SYMBOL, UNCOMMON},
	{"±", TL_ROLE_MATH, COMMON},
	{"÷√≈∆∞≤≥≠∑∏∫∂", TL_ROLE_MATH, UNCOMMON - 1},
	{"├┬┼╞╟╡╢╤╥╧╨╪╫╒╓╕╖╘╙╛╜", TL_ROLE_BOX, UNCOMMON},
	{"ƒˆˇ", TL_ROLE_SYMBOL, IDEOGRAPH + 1},
	{"µ", TL_ROLE_LETTER, UNCOMMON},
	{"،؛؟", TL_ROLE_PUNCTUATION, COMMON},
	{"\u0300\u0301\u0302\u0303\u0306\u0308\u030A\u030C\u0327\u0328", TL_ROLE_MARK, UNCOMMON},
	{"\uFEFF\uFFFD\uFE0F\u200B\u200C\u200D", TL_ROLE_PUNCTUATION, UNCOMMON},
};

static bool
holds(const char *chars, TlChar c)
{
	char utf8[TL_UTF8_MAX_BYTES + 1] = {0};

	tl_utf8_put(utf8, c);
	return strstr(chars, utf8) != NULL;
}

static TlRole
role_by_category(TlChar c)
{
	uint32_t category = U_GET_GC_MASK(c);

	if (category & (U_GC_LU_MASK | U_GC_LT_MASK))
		return TL_ROLE_CAPITAL;
	if (category & U_GC_L_MASK)
		return category & U_GC_LL_MASK ? TL_ROLE_SMALL : TL_ROLE_LETTER;
	if (category & U_GC_M_MASK)
		return TL_ROLE_MARK;
	if (category & U_GC_ND_MASK)
		return TL_ROLE_DIGIT;
	if (u_isUWhiteSpace(c))
		return TL_ROLE_SPACE;
	if (c < 0x80 || (c >= 0x3000 && category & U_GC_P_MASK))
		return TL_ROLE_PUNCTUATION;
	return c >= 0x2500 && c <= 0x25A0 ? TL_ROLE_BOX : TL_ROLE_SYMBOL;
}

static uint8_t
rarity_by_range(TlChar c, TlRole role, UScriptCode script)
{
	if (c < 0x80)
		return c == ' ' ? 2 : 0;
	if (U_GET_GC_MASK(c) & (U_GC_CN_MASK | U_GC_CO_MASK | U_GC_CC_MASK))
		return NOT_TEXT;
	if (role == TL_ROLE_BOX)
		return BASIC_LETTER;
	if (role == TL_ROLE_SYMBOL)
		return c < 0x100 || c >= 0x2000 ? IDEOGRAPH : RARE;
	if (script == USCRIPT_ARMENIAN || (role == TL_ROLE_DIGIT && script != USCRIPT_NKO))
		return UNCOMMON;
	if (c < FIRST_OF_THREE_BYTES || uscript_getUsage(script) < USCRIPT_USAGE_RECOMMENDED)
		return RARE;
	if (script == USCRIPT_HAN || script == USCRIPT_HANGUL)
		return c >= 0x4E00 && c < 0xD800 ? IDEOGRAPH : RARE;
	return uscript_isCased(script) ? IDEOGRAPH : COMMON;
}

static void
describe_letter(TlChar c, TlTraits *traits)
{
	TlChar small = u_tolower(c);
	uint64_t found = 0;

	for (size_t i = 0; i < TL_LENGTH(alphabets); i++)
		if (holds(alphabets[i], small) || holds(alphabets[i], c))
			found |= UINT64_C(1) << i;
	if (found != 0)
	{
		traits->alphabets = found;
		traits->rarity = COMMON;
	}
	else if (holds(basic_letters, small))
		traits->rarity = BASIC_LETTER;
	traits->is_never_first = holds(never_first, small);
	traits->is_never_alone = traits->script == USCRIPT_LATIN && !holds(words_of_one_letter, small);

	/* In units and quantities, these join letters of any script. */
	if (holds("μΩΔ", c))
		traits->script = USCRIPT_COMMON;
}

static TlTraits
describe(TlChar c)
{
	UErrorCode status = U_ZERO_ERROR;
	UScriptCode script = uscript_getScript(c, &status);
	TlTraits traits = {.alphabets = UINT64_MAX, .role = role_by_category(c)};

	traits.rarity = rarity_by_range(c, traits.role, script);

	/* Japanese and Korean words mix these. */
	if (script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA || script == USCRIPT_HANGUL)
		script = USCRIPT_HAN;
	traits.script = (uint16_t) (script == USCRIPT_INHERITED ? USCRIPT_COMMON : script);
	if (c < 0x80 || c >= TL_BMP_CHARS || (c > LAST_LISTED_LETTER && tl_is_letter(traits.role)))
		return traits;
	if (tl_is_letter(traits.role))
		describe_letter(c, &traits);
	for (size_t i = 0; i < TL_LENGTH(exceptions); i++)
		if (holds(exceptions[i].chars, c))
		{
			traits.role = exceptions[i].role;
			traits.rarity = exceptions[i].rarity;
			break;
		}
	return traits;
}

TlTraits
tl_look_up_traits(TlChar c)
{
	/* A C1 control may stand for a character of Windows-1252. */
	TlChar meant = tl_is_c1_control(c) ? tl_c1_as_windows(c) : c;
	TlTraits traits = describe(meant);

	if (meant != c)
		traits.rarity += READ_AS_LATIN_1;
	if (c < TL_BMP_CHARS)
		tl_traits[c] = traits;
	return traits;
}
