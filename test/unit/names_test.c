/* The form of every word list, and what must hold of the spelling of any name. */
#include "host.h"
#include "romanize/names/list_file.h"
#include "romanize/names/name.h"
#include "rules/rule_files.h"

#define NAMES_PER_EFFORT 4000

static bool
is_list(TlText name)
{
	for (const TlRuleFile *file = tl_list_files; file->name != NULL; file++)
		if (tl_text_equal(tl_text(file->name), name))
			return true;
	return false;
}

/* An entry that the loaded list does not return repeats another, or has no room in the trie. */
static void
check_entry(TlNames *names, const TlWordList *list, const TlListReader *entry, const char *file)
{
	TlSection section = tl_section_named(entry->section);
	TlKey items[TL_LONGEST_NAME];
	TlKeys keys = {items, 0};
	int length = (int) entry->key.length;

	CHECK(entry->key.length < TL_LONGEST_NAME, "%s: %.*s is too long", file, length,
		  entry->key.bytes);
	for (const char *at = entry->key.bytes; at < tl_text_end(entry->key);)
		if ((items[keys.count] = tl_letter(names->letters, tl_utf8_next(&at))->key) != 0)
			keys.count++;

	const TlText *found = tl_word_list_find(list, section, keys);

	CHECK(keys.count > 0 && found != NULL && found->bytes == entry->value.bytes,
		  "%s: %.*s is not found", file, length, entry->key.bytes);
	CHECK(tl_ascii_prefix(entry->value) == entry->value.length &&
			  count_byte(entry->key, '*') == count_byte(entry->value, '*') &&
			  (entry->value.length > 0 || section >= TL_JOIN_NEXT),
		  "%s: %.*s has a bad spelling", file, length, entry->key.bytes);
}

static void
check_list(TlNames *names, const char *file, TlArena *arena)
{
	TlListReader entry = tl_list_open(tl_text(file));

	while (tl_list_next(&entry))
		CHECK(tl_section_named(entry.section) < TL_SECTIONS ||
				  (tl_text_equal(entry.section, tl_text("include")) && is_list(entry.key)),
			  "%s: %.*s is in no known section", file, (int) entry.key.length, entry.key.bytes);

	const TlWordList *list = tl_word_list_load(arena, names->letters, file);

	for (entry = tl_list_open(tl_text(file)); tl_list_next(&entry);)
		if (tl_section_named(entry.section) < TL_SECTIONS)
			check_entry(names, list, &entry, file);
}

static void
check_traditions(TlNames *names, TlArena *arena)
{
	for (size_t i = 1; i < tl_tradition_count; i++)
		for (TlNameStyle style = 0; style < TL_NAME_STYLES; style++)
		{
			const char *list = tl_traditions[i].styles[style].list;
			TlBuffer out = {.arena = arena};
			TlError error;

			CHECK(list == NULL || is_list(tl_text(list)), "there is no list %s", list);
			CHECK(tl_name_rules_run(&tl_names_speller(names, i, style, arena)->rules, tl_text("a"),
									&out, &error),
				  "%s: %s", tl_traditions[i].language, error.message);
		}
}

/* Names, their parts, and characters that take the rarer paths. No kanji are Japanese here. */
static const char *const pieces[] = {
	" ",      " ",   " ",      "-",    "'",    ",",      "7",      "C",   "o",  "é",
	"Müller", "Ів",  "Ан",     "на",   "ёв",   "Пётр",   "ович",   "ЮЛ",  "й",  "ў",
	"ΝΙ",     "κος", "عبد",    "ال",   "الله", "الدين",  "حسن",    "أ",   "ی",  "زاده",
	"ـ",      "َ",    "\u200C", "ﺣ",    "שרה",  "ברג",    "ג",      "ָ",    "김", "민",
	"남궁",   "클",  "王",     "欧阳", "安",   "々",     "·",      "राम", "ব",  "ে",
	"া",      "স",   "ไทย",    "☃",    "𠮷",   "\u00AD", "\u0301",
};

static TlText
spell(TlNames *names, TlText name, TlLanguage language, TlNameStyle style, TlArena *arena)
{
	TlBuffer out = {.arena = arena};
	TlError error;

	CHECK(tl_spell_name(names, name, language, style, &out, &error), "%s: %s", name.bytes,
		  error.message);
	CHECK(tl_utf8_is_valid(tl_buffer_text(&out)), "%s gives broken text", name.bytes);
	return tl_buffer_text(&out);
}

static void
check_name(TlNames *names, TlText name, TlLanguage language, TlArena *arena)
{
	TlText usual = spell(names, name, language, TL_NAME_USUAL, arena);
	TlText passport = spell(names, name, language, TL_NAME_PASSPORT, arena);
	TlBuffer prefixed = {.arena = arena};

	for (const char *at = passport.bytes; at < tl_text_end(passport); at++)
		CHECK((*at >= 'A' && *at <= 'Z') || (uint8_t) *at >= 0x80 ||
				  (*at == ' ' && at > passport.bytes && at[1] != ' ' && at[1] != '\0'),
			  "%s is \"%s\" in a passport", name.bytes, passport.bytes);

	/* A soft hyphen leaves no trace, but makes the name be prepared: the short cut must agree. */
	tl_buffer_append_char(&prefixed, 0xAD);
	tl_buffer_append(&prefixed, name);

	TlText prepared = spell(names, tl_buffer_text(&prefixed), language, TL_NAME_USUAL, arena);

	CHECK(tl_text_equal(usual, prepared), "%s is %s, but %s once prepared", name.bytes, usual.bytes,
		  prepared.bytes);
}

/* The words of earlier names must not matter, so a catalog that has forgotten them must agree. */
static void
check_cache(TlNames *names, TlNames *forgetful, TlText name, TlLanguage language, TlArena *arena)
{
	TlText remembered = spell(names, name, language, TL_NAME_USUAL, arena);

	memset(&forgetful->words, 0, sizeof(forgetful->words));
	CHECK(tl_text_equal(remembered, spell(forgetful, name, language, TL_NAME_USUAL, arena)),
		  "%s is %s only after other names", name.bytes, remembered.bytes);
}

static void
check_random_names(TlNames *names, TlArena *parent)
{
	static const char *const tags[] = {"und", "und", "ru", "uk", "fa", "ur", "de", "zh"};
	const char *effort = getenv("TEST_EFFORT");
	uint64_t seed = 1;
	TlNames *forgetful = tl_names_create(names->engine, parent, parent);

	for (long left = NAMES_PER_EFFORT * (effort ? strtol(effort, NULL, 10) : 1); left > 0; left--)
	{
		TlArena *arena = tl_arena_create(parent, "name");
		TlBuffer name = {.arena = arena};
		size_t around = random_below(&seed, TL_LENGTH(pieces));
		size_t count = 1 + random_below(&seed, left % 50 == 0 ? 80 : 6);
		TlLanguage language;
		TlError error;

		/* Neighbours in the table are of one script, and make the longer words. */
		while (count-- > 0)
			tl_buffer_append(
				&name,
				tl_text(
					pieces[(around + random_below(&seed, left % 2 ? 6 : 60)) % TL_LENGTH(pieces)]));
		CHECK(tl_language_parse(tl_text(tags[random_below(&seed, TL_LENGTH(tags))]), &language,
								&error),
			  "%s", error.message);
		check_name(names, tl_buffer_text(&name), language, arena);
		check_cache(names, forgetful, tl_buffer_text(&name), language, arena);
		tl_arena_destroy(arena);
	}
}

static bool
is_word_list(const char *name)
{
	return strcmp(name, "letters") != 0 && strcmp(name, "parts") != 0 && strcmp(name, "costs") != 0;
}

int
main(void)
{
	TlArena *arena = tl_arena_create(NULL, "test");
	TlNames *names = tl_names_create(tl_engine_create(arena, arena), arena, arena);

	for (const TlRuleFile *file = tl_list_files; file->name != NULL; file++)
		if (is_word_list(file->name))
			check_list(names, file->name, arena);
	check_traditions(names, arena);
	check_random_names(names, arena);
	tl_arena_destroy(arena);
	return 0;
}
