#include "romanize/names/word_list.h"

#include "romanize/names/list_file.h"

static const char *const section_names[TL_SECTIONS] = {
	[TL_NAMES] = "names",
	[TL_SURNAMES] = "family names",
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

/* The first entry for a word stays, so a list overrides those that it includes at its end. */
static void
add_entry(TlWordList *list, TlLetters *letters, TlSection section, const TlListReader *entry)
{
	const char *start = entry->key.bytes;
	const char *end = tl_text_end(entry->key);
	uint32_t state = section;

	while (start < end)
	{
		TlChar c = is_backwards(section) ? tl_utf8_previous(&end) : tl_utf8_next(&start);
		TlChar key = tl_letter(letters, c)->key;

		if (key != 0)
			state = follow_or_add(list, state, key);
	}
	if (list->spellings.items[state].bytes == NULL)
		list->spellings.items[state] = entry->value;
	list->has_entries[section] = true;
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

	list->edges.arena = arena;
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
	uint32_t state = list->has_entries[section] ? section : 0;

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
		size_t next = is_backwards(section) ? keys.count - 1 - length : length;

		if ((state = tl_edge_follow(&list->edges, state, keys.items[next])) == 0)
			break;
		found[++length] = spelling_at(list, state);
	}
	return length;
}
