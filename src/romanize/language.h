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
	const char *rules;                       /* the name of a file in src/rules; never freed */
} TlLanguage;

#define TL_UNDETERMINED_LANGUAGE ((TlLanguage){TL_NO_LANGUAGE, "", TL_DEFAULT_RULES})

/* Only the tag's language counts, not its script or region. */
bool tl_language_parse(TlText tag, TlLanguage *language, TlError *error);

#endif
