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
	use_rules(names, &names->kanji, "kanji");
	for (size_t script = 0; script < TL_LENGTH(names->tradition_of_script); script++)
		names->tradition_of_script[script] = (uint8_t) tl_tradition_of_script((UScriptCode) script);
	tl_arena_keep(arena, parent);
	return names;
}

void
tl_names_set_language(TlNames *names, TlLanguage language)
{
	if (names->language.rules != NULL &&
		memcmp(language.code, names->language.code, sizeof(language.code)) == 0)
		return;
	names->language = language;
	names->tradition = tl_tradition_of_language(tl_text(language.code));
	use_rules(names, &names->general.rules, language.rules);
	use_rules(names, &names->passport_letters, tl_passport_rules_for_latin(language.code));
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
