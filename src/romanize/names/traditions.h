/* Which word list and which rules spell the names of a language that are written in a script. */
#ifndef TL_NAMES_TRADITIONS_H
#define TL_NAMES_TRADITIONS_H

#include <unicode/uscript.h>

#include "romanize/language.h"

#define TL_MAX_TRADITIONS 64

typedef enum TlNameStyle
{
	TL_NAME_USUAL,
	TL_NAME_PASSPORT,
	TL_NAME_STYLES
} TlNameStyle;

/* How a word is divided. */
typedef enum TlNameForm
{
	TL_FORM_WORD, /* it is one part of a name */
	TL_FORM_KOREAN,
	TL_FORM_CHINESE,
	TL_FORM_HYPHENATED, /* Chinese, as Taiwan and Hong Kong write it */
	TL_FORM_JAPANESE
} TlNameForm;

/* Names of files in src/rules. */
typedef struct TlNameSources
{
	const char *rules;
	const char *list; /* or NULL */
} TlNameSources;

typedef struct TlTradition
{
	const char *language; /* perhaps with a region: zh-TW */
	UScriptCode script;
	TlNameForm form;
	TlNameSources styles[TL_NAME_STYLES]; /* a style with no rules is spelled as usual */
	const char *first_rules;              /* for the whole of a name that has Han in it, or NULL */
} TlTradition;

/* The first is for scripts that have none, and stands for the rules of romanize(). */
extern const TlTradition tl_traditions[];
extern const size_t tl_tradition_count;

/* These return a place in that table, or 0. */
size_t tl_tradition_of_language(TlText code);
size_t tl_tradition_of_script(UScriptCode script);

/* Whether the tradition is for that language, and for its region if the tradition names one. */
bool tl_tradition_serves(const TlTradition *tradition, const TlLanguage *language);

/* The rule file that spells a language's Latin letters as its passports do. */
const char *tl_passport_rules_for_latin(const char *language);

#endif
