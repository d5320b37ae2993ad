#include "romanize/names/catalog.h"

static void
use_rules(const TlNames *names, TlNameRules *rules, const char *name)
{
	if (rules->name != name)
		*rules = (TlNameRules){.engine = names->engine, .name = name};
}

TlNames *
tl_names_create(TlEngine *engine, TlArena *parent, TlArena *scratch)
{
	TlArena *arena = tl_arena_create(scratch, "translit names");
	TlNames *names = tl_alloc_zero(arena, sizeof(TlNames));

	names->engine = engine;
	names->arena = arena;
	names->letters = tl_letters_create(arena);
	use_rules(names, &names->prepare, "name_prepare");
	use_rules(names, &names->kanji.family, "kanji_family");
	use_rules(names, &names->kanji.given, "kanji_given");
	for (size_t i = 1; i < tl_tradition_count; i++)
		use_rules(names, &names->first_rules[i], tl_traditions[i].first_rules);
	for (size_t script = 0; script < TL_LENGTH(names->tradition_of_script); script++)
		names->tradition_of_script[script] = (uint8_t) tl_tradition_of_script((UScriptCode) script);
	tl_arena_keep(arena, parent);
	return names;
}

void
tl_names_set_language(TlNames *names, TlLanguage language)
{
	if (names->language.rules != NULL && tl_language_equal(&language, &names->language))
		return;
	names->language = language;
	memset(names->asked_for, 0, sizeof(names->asked_for));
	for (size_t i = 1; i < tl_tradition_count; i++)
		if (tl_tradition_serves(&tl_traditions[i], &language))
			names->asked_for[tl_traditions[i].script] = (uint8_t) i;
	use_rules(names, &names->general.rules, language.rules);
	use_rules(names, &names->latin_letters[TL_NAME_USUAL],
			  language.kind == TL_NO_LANGUAGE ? "name_latin" : language.rules);
	use_rules(names, &names->latin_letters[TL_NAME_PASSPORT],
			  tl_passport_rules_for_latin(language.code));
}

void
tl_names_open_speller(TlNames *names, TlSpeller *speller, TlNameSources sources, TlArena *scratch)
{
	if (sources.list != NULL)
	{
		TlArena *arena = tl_arena_create(scratch, "translit word list");
		const TlWordList *list = tl_word_list_load(arena, names->letters, sources.list);

		tl_arena_keep(arena, names->arena);
		speller->list = list;
	}
	use_rules(names, &speller->rules, sources.rules);
}
