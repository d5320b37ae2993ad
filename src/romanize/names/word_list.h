/*
 * A list file, whose sections src/rules/names/README.md explains. A large section is a hash table.
 * The small ones are asked about every start or end of a word, and share a trie whose rows have a
 * column for each letter, so that a step is two loads.
 */
#ifndef TL_NAMES_WORD_LIST_H
#define TL_NAMES_WORD_LIST_H

#include "base/intern.h"
#include "romanize/names/letters.h"

/* No name has more letters. A word that does goes to the rules as it stands. */
#define TL_LONGEST_NAME 48

/* The trie takes this many letters, from the alphabets before Georgian. */
#define TL_TRIE_COLUMNS 48
#define TL_TRIE_KEYS 0x1000

typedef enum TlSection
{
	TL_NAMES,
	TL_FOREIGN_NAMES,
	TL_SURNAMES,
	TL_GIVEN_NAMES,
	TL_SYLLABLES,

	/* Each of these is also its root in the trie. */
	TL_PREFIXES,
	TL_SUFFIXES, /* read backwards */
	TL_ENDINGS,  /* read backwards */
	TL_JOIN_NEXT,
	TL_JOIN_PREVIOUS,
	TL_PATTERNS,
	TL_CONSONANTS,
	TL_INITIALS,
	TL_SECTIONS
} TlSection;

#define TL_HASHED_SECTIONS TL_PREFIXES

/* The letters of a word, as TlLetter.key has them. */
typedef struct TlKeys
{
	const TlKey *items;
	size_t count;
} TlKeys;

typedef struct TlNameTable
{
	TlInterner keys;
	TL_ARRAY(TlText) spellings;
} TlNameTable;

/* State 0 is the dead end, and column 0 is for letters that no entry has. */
typedef struct TlTrieState
{
	TlText spelling; /* its bytes are NULL unless an entry ends here */
	uint16_t next[TL_TRIE_COLUMNS];
} TlTrieState;

typedef struct TlWordList
{
	size_t longest[TL_SECTIONS]; /* the most letters that an entry has */
	TlNameTable tables[TL_HASHED_SECTIONS];
	TL_ARRAY(TlTrieState) states;
	uint8_t column_count;
	uint8_t columns[TL_TRIE_KEYS];
} TlWordList;

/* TL_SECTIONS for "include". */
TlSection tl_section_named(TlText name);

TlWordList *tl_word_list_load(TlArena *arena, TlLetters *letters, const char *name);

static inline size_t
tl_trie_step(const TlWordList *list, size_t state, TlKey key)
{
	return list->states.items[state].next[key < TL_TRIE_KEYS ? list->columns[key] : 0];
}

/* The spelling of the entry that ends in the state, or NULL. */
static inline const TlText *
tl_trie_spelling(const TlWordList *list, size_t state)
{
	const TlText *spelling = &list->states.items[state].spelling;

	return spelling->bytes != NULL ? spelling : NULL;
}

/* The keys in the order in which a section is read. */
static inline TlKey
tl_key_at(TlSection section, TlKeys keys, size_t at)
{
	return keys.items[section == TL_SUFFIXES || section == TL_ENDINGS ? keys.count - 1 - at : at];
}

static inline TlText
tl_keys_as_bytes(TlKeys keys)
{
	return (TlText){(const char *) keys.items, keys.count * sizeof(TlKey)};
}

/* The spelling of the entry that is the whole of the keys, or NULL. */
static inline const TlText *
tl_word_list_find(const TlWordList *list, TlSection section, TlKeys keys)
{
	size_t state = section;

	if (keys.count > list->longest[section])
		return NULL;
	if (section < TL_HASHED_SECTIONS)
	{
		const TlNameTable *table = &list->tables[section];
		uint32_t number = tl_intern_find(&table->keys, tl_keys_as_bytes(keys));

		return number != TL_NOT_INTERNED ? &table->spellings.items[number] : NULL;
	}
	for (size_t at = 0; at < keys.count && state != 0; at++)
		state = tl_trie_step(list, state, tl_key_at(section, keys, at));
	return tl_trie_spelling(list, state);
}

/*
 * Stores the spellings of the affixes that start the keys, or end them if the section is read
 * backwards: found[n] is that of n letters, or NULL. Returns the greatest n that it has stored.
 */
static inline size_t
tl_word_list_walk(const TlWordList *list, TlSection section, TlKeys keys, const TlText **found)
{
	size_t state = section;
	size_t length = 0;

	while (length < keys.count &&
		   (state = tl_trie_step(list, state, tl_key_at(section, keys, length))) != 0)
		found[++length] = tl_trie_spelling(list, state);
	return length;
}

#endif
