/*
 * A list file, whose sections src/rules/names/README.md explains. Whole names are in a hash table.
 * Each of the other sections is small, and is a trie, since it is asked about parts of a word.
 */
#ifndef TL_NAMES_WORD_LIST_H
#define TL_NAMES_WORD_LIST_H

#include "base/edge_map.h"
#include "base/intern.h"
#include "romanize/names/letters.h"

/* No name has more letters. A word that does goes to the rules as it stands. */
#define TL_LONGEST_NAME 48

/* Each but the first is also the root of its trie. */
typedef enum TlSection
{
	TL_NAMES,
	TL_SURNAMES,
	TL_GIVEN_NAMES,
	TL_PREFIXES,
	TL_SUFFIXES, /* read backwards */
	TL_ENDINGS,  /* read backwards */
	TL_JOIN_NEXT,
	TL_JOIN_PREVIOUS,
	TL_PATTERNS,
	TL_CONSONANTS,
	TL_INITIALS,
	TL_SYLLABLES,
	TL_SECTIONS
} TlSection;

/* The letters of a word, as TlLetter.key has them. */
typedef struct TlKeys
{
	const TlKey *items;
	size_t count;
} TlKeys;

typedef struct TlWordList
{
	TlInterner names;
	TL_ARRAY(TlText) name_spellings;
	TlEdgeMap edges;
	TL_ARRAY(TlText) spellings; /* for each state; the bytes are NULL where no entry ends */
	bool has_entries[TL_SECTIONS];
} TlWordList;

TlWordList *tl_word_list_load(TlArena *arena, TlLetters *letters, const char *name);

/* The spelling of the entry that is the whole of the keys, or NULL. */
const TlText *tl_word_list_find(const TlWordList *list, TlSection section, TlKeys keys);

/*
 * Stores the spellings of the entries that start the keys, or end them if the section is read
 * backwards: found[n] is that of n letters, or NULL. Returns the greatest n that it has stored.
 */
size_t tl_word_list_walk(const TlWordList *list, TlSection section, TlKeys keys,
						 const TlText **found);

#endif
