#include "romanize/names/word_list.h"

#include "romanize/names/list_file.h"

static const char *const section_names[TL_SECTIONS] = {
	[TL_NAMES] = "names",
	[TL_SURNAMES] = "family names",
	[TL_GIVEN_NAMES] = "given names",
	[TL_PREFIXES] = "prefixes",
	[TL_SUFFIXES] = "suffixes",
	[TL_ENDINGS] = "endings",
	[TL_JOIN_NEXT] = "join the next word",
	[TL_JOIN_PREVIOUS] = "join the previous word",
	[TL_PATTERNS] = "patterns",
	[TL_CONSONANTS] = "consonants",
	[TL_INITIALS] = "initials",
	[TL_SYLLABLES] = "syllables",
};

static bool
is_backwards(TlSection section)
{
	return section == TL_SUFFIXES || section == TL_ENDINGS;
}

static uint32_t
follow_or_add(TlWordList *list, uint32_t from, TlChar key)
{
	uint32_t to = tl_edge_follow(&list->edges, from, key);

	if (to == 0)
	{
		to = (uint32_t) list->spellings.count;
		TL_PUSH(list->edges.arena, list->spellings, (TlText){0});
		tl_edge_add(&list->edges, (TlEdge){from, key, to});
	}
	return to;
}

static TlText
bytes_of(TlKeys keys)
{
	return (TlText){(const char *) keys.items, keys.count * sizeof(TlKey)};
}

static TlKey
key_at(TlSection section, TlKeys keys, size_t at)
{
	return keys.items[is_backwards(section) ? keys.count - 1 - at : at];
}

/* The first entry for a word stays, so a list overrides those that it includes at its end. */
static void
add_entry(TlWordList *list, TlLetters *letters, TlSection section, const TlListReader *entry)
{
	TlKey items[TL_LONGEST_NAME];
	TlKeys keys = {items, 0};
	uint32_t state = section;

	for (const char *at = entry->key.bytes; at < tl_text_end(entry->key);)
		if ((items[keys.count] = tl_letter(letters, tl_utf8_next(&at))->key) != 0)
			keys.count++;
	list->has_entries[section] = true;
	if (section == TL_NAMES)
	{
		if (tl_intern(&list->names, bytes_of(keys)) == list->name_spellings.count)
			TL_PUSH(list->edges.arena, list->name_spellings, entry->value);
		return;
	}
	for (size_t at = 0; at < keys.count; at++)
		state = follow_or_add(list, state, key_at(section, keys, at));
	if (list->spellings.items[state].bytes == NULL)
		list->spellings.items[state] = entry->value;
}

static void
add_file(TlWordList *list, TlLetters *letters, TlText name)
{
	TlSection section = TL_NAMES;
	const char *heading = NULL;

	for (TlListReader entry = tl_list_open(name); tl_list_next(&entry);)
	{
		if (entry.section.bytes != heading)
			for (heading = entry.section.bytes, section = TL_NAMES; section < TL_SECTIONS;
				 section++)
				if (tl_text_equal(entry.section, tl_text(section_names[section])))
					break;
		if (section < TL_SECTIONS)
			add_entry(list, letters, section, &entry);
		else
			add_file(list, letters, entry.key);
	}
}

TlWordList *
tl_word_list_load(TlArena *arena, TlLetters *letters, const char *name)
{
	TlWordList *list = tl_alloc_zero(arena, sizeof(TlWordList));

	list->edges.arena = list->names.pool.arena = arena;
	while (list->spellings.count < TL_SECTIONS)
		TL_PUSH(arena, list->spellings, (TlText){0});
	add_file(list, letters, tl_text(name));
	return list;
}

static const TlText *
spelling_at(const TlWordList *list, uint32_t state)
{
	return list->spellings.items[state].bytes != NULL ? &list->spellings.items[state] : NULL;
}

const TlText *
tl_word_list_find(const TlWordList *list, TlSection section, TlKeys keys)
{
	uint32_t state = section;

	if (!list->has_entries[section])
		return NULL;
	if (section == TL_NAMES)
	{
		uint32_t number = tl_intern_find(&list->names, bytes_of(keys));

		return number != TL_NOT_INTERNED ? &list->name_spellings.items[number] : NULL;
	}
	for (size_t i = 0; i < keys.count && state != 0; i++)
		state = tl_edge_follow(&list->edges, state, keys.items[i]);
	return spelling_at(list, state);
}

size_t
tl_word_list_walk(const TlWordList *list, TlSection section, TlKeys keys, const TlText **found)
{
	uint32_t state = section;
	size_t length = 0;

	while (length < keys.count && list->has_entries[section])
	{
		if ((state = tl_edge_follow(&list->edges, state, key_at(section, keys, length))) == 0)
			break;
		found[++length] = spelling_at(list, state);
	}
	return length;
}
