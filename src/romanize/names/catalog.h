/* Every list and rule file that names have needed so far. */
#ifndef TL_NAMES_CATALOG_H
#define TL_NAMES_CATALOG_H

#include "romanize/language.h"
#include "romanize/names/kanji.h"
#include "romanize/names/word_cache.h"

typedef struct TlNames
{
	TlEngine *engine;
	TlArena *arena;
	TlLetters *letters;
	TlNameRules prepare;
	TlNameRules first_rules[TL_MAX_TRADITIONS];
	TlKanjiRules kanji;
	TlSpeller spellers[TL_MAX_TRADITIONS][TL_NAME_STYLES];
	uint8_t tradition_of_script[UINT8_MAX + 1];

	/* These follow the language that the caller gave last. */
	TlLanguage language;
	uint8_t asked_for[UINT8_MAX + 1]; /* its tradition in each script, or 0 */
	TlSpeller general;                /* the rules of romanize() */
	TlNameRules latin_letters[TL_NAME_STYLES];

	TlWordCache words;
} TlNames;

/* Each list and rule file is loaded when a name first needs it, and stays. */
TlNames *tl_names_create(TlEngine *engine, TlArena *parent, TlArena *scratch);

void tl_names_set_language(TlNames *names, TlLanguage language);

void tl_names_open_speller(TlNames *names, TlSpeller *speller, TlNameSources sources,
						   TlArena *scratch);

static inline TlSpeller *
tl_names_speller(TlNames *names, size_t tradition, TlNameStyle style, TlArena *scratch)
{
	const TlNameSources *styles = tl_traditions[tradition].styles;

	if (tradition == 0)
		return &names->general;
	if (styles[style].rules == NULL)
		style = TL_NAME_USUAL;

	TlSpeller *speller = &names->spellers[tradition][style];

	if (TL_UNLIKELY(speller->rules.name == NULL))
		tl_names_open_speller(names, speller, styles[style], scratch);
	return speller;
}

#endif
