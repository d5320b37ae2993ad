/* From a BCP 47 language tag to the rules that romanize that language. */
#ifndef TL_LANGUAGE_H
#define TL_LANGUAGE_H

#include "base/error.h"
#include "base/utf8.h"

/* Names of files in src/rules. */
#define TL_DEFAULT_RULES "romanize"
#define TL_JAPANESE_RULES "romanize_ja"

/* BCP 47 reserves longer language subtags and has registered none, so "german" is a mistake. */
#define TL_LONGEST_LANGUAGE_CODE 3

#define TL_LONGEST_REGION_CODE 3

typedef enum TlLanguageKind
{
	TL_NO_LANGUAGE,
	TL_JAPANESE,
	TL_OTHER_LANGUAGE
} TlLanguageKind;

typedef struct TlLanguage
{
	TlLanguageKind kind;
	char code[TL_LONGEST_LANGUAGE_CODE + 1]; /* padded with zeros */
	char region[TL_LONGEST_REGION_CODE + 1]; /* likewise; only the spelling of names asks for it */
	const char *rules;                       /* the name of a file in src/rules; never freed */
} TlLanguage;

#define TL_UNDETERMINED_LANGUAGE ((TlLanguage){TL_NO_LANGUAGE, .rules = TL_DEFAULT_RULES})

static inline bool
tl_language_equal(const TlLanguage *a, const TlLanguage *b)
{
	return memcmp(a->code, b->code, sizeof(a->code)) == 0 &&
		   memcmp(a->region, b->region, sizeof(a->region)) == 0;
}

/* The tag's script and variants do not count. */
bool tl_language_parse(TlText tag, TlLanguage *language, TlError *error);

#endif
