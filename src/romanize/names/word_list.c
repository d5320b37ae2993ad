#include "romanize/names/word_list.h"

#include "romanize/names/list_file.h"

static const char *const section_names[TL_SECTIONS] = {
	[TL_NAMES] = "names",
	[TL_FOREIGN_NAMES] = "foreign names",
	[TL_SURNAMES] = "family names",
	[TL_GIVEN_NAMES] = "given names",
	[TL_SYLLABLES] = "syllables",
	[TL_PREFIXES] = "prefixes",
	[TL_SUFFIXES] = "suffixes",
	[TL_ENDINGS] = "endings",
	[TL_JOIN_NEXT] = "join the next word",
	[TL_JOIN_PREVIOUS] = "join the previous word",
	[TL_PATTERNS] = "patterns",
	[TL_CONSONANTS] = "consonants",
	[TL_INITIALS] = "initials",
};

typedef struct Loader
{
	TlArena *arena;
	TlLetters *letters;
	TlWordList *list;
} Loader;

static void
add_to_table(const Loader *loader, TlNameTable *table, TlKeys keys, TlText spelling)
{
	if (tl_intern(&table->keys, tl_keys_as_bytes(keys)) == table->spellings.count)
		TL_PUSH(loader->arena, table->spellings, spelling);
}

/* An entry with a letter that has no column is left out, which the lists' test would notice. */
static void
add_to_trie(const Loader *loader, TlSection section, TlKeys keys, TlText spelling)
{
	TlWordList *list = loader->list;
	size_t state = section;

	for (size_t at = 0; at < keys.count; at++)
	{
		TlKey key = tl_key_at(section, keys, at);

		if (key >= TL_TRIE_KEYS ||
			(list->columns[key] == 0 && list->column_count + 1 == TL_TRIE_COLUMNS))
			return;
		if (list->columns[key] == 0)
			list->columns[key] = ++list->column_count;
		if (tl_trie_step(list, state, key) == 0)
		{
			list->states.items[state].next[list->columns[key]] = (uint16_t) list->states.count;
			TL_PUSH(loader->arena, list->states, (TlTrieState){0});
		}
		state = tl_trie_step(list, state, key);
	}
	if (tl_trie_spelling(list, state) == NULL)
		list->states.items[state].spelling = spelling;
}

/* The first entry for a word stays, so a list overrides those that it includes at its end. */
static void
add_entry(const Loader *loader, TlSection section, const TlListReader *entry)
{
	TlKey items[TL_LONGEST_NAME];
	TlKeys keys = {items, 0};

	for (const char *at = entry->key.bytes;
		 at < tl_text_end(entry->key) && keys.count < TL_LONGEST_NAME;)
		if ((items[keys.count] = tl_letter(loader->letters, tl_utf8_next(&at))->key) != 0)
			keys.count++;
	loader->list->longest[section] = TL_MAX(loader->list->longest[section], keys.count);
	if (section < TL_HASHED_SECTIONS)
		add_to_table(loader, &loader->list->tables[section], keys, entry->value);
	else
		add_to_trie(loader, section, keys, entry->value);
}

TlSection
tl_section_named(TlText name)
{
	TlSection section = TL_NAMES;

	while (section < TL_SECTIONS && !tl_text_equal(name, tl_text(section_names[section])))
		section++;
	return section;
}

static void
add_file(const Loader *loader, TlText name)
{
	TlSection section = TL_NAMES;
	const char *heading = NULL;

	for (TlListReader entry = tl_list_open(name); tl_list_next(&entry);)
	{
		if (entry.section.bytes != heading)
			section = tl_section_named(entry.section);
		heading = entry.section.bytes;
		if (section < TL_SECTIONS)
			add_entry(loader, section, &entry);
		else
			add_file(loader, entry.key);
	}
}

TlWordList *
tl_word_list_load(TlArena *arena, TlLetters *letters, const char *name)
{
	TlWordList *list = tl_alloc_zero(arena, sizeof(TlWordList));

	for (size_t section = 0; section < TL_HASHED_SECTIONS; section++)
		list->tables[section].keys.pool.arena = arena;
	while (list->states.count < TL_SECTIONS)
		TL_PUSH(arena, list->states, (TlTrieState){0});
	add_file(&(Loader){arena, letters, list}, tl_text(name));
	return list;
}
