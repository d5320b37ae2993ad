/* What the ways of spelling one word share: the word, its list and rules, and where it goes. */
#ifndef TL_NAMES_SPELLER_H
#define TL_NAMES_SPELLER_H

#include "romanize/names/traditions.h"
#include "romanize/names/word_list.h"
#include "transform/engine.h"

/* No name is longer. A word that is goes to the rules as it stands. */
#define TL_LONGEST_NAME 48

/* A rule file, opened when it is first run. */
typedef struct TlNameRules
{
	TlEngine *engine;
	const char *name;
	TlTransform *transform;
	uint64_t epoch;
} TlNameRules;

/* One style of one tradition. */
typedef struct TlSpeller
{
	TlNameRules rules;
	const TlWordList *list; /* or NULL */
} TlSpeller;

typedef struct TlNameWord
{
	TlSpeller *speller;
	TlNameStyle style;
	bool is_alone; /* no other word of the name is in its script */
	bool has_marks;
	TlBuffer *out;
	TlError *error;

	/* Letter i has keys[i], and starts at starts[i] in the word in lower case. */
	size_t count;
	TlChar keys[TL_LONGEST_NAME];
	const char *starts[TL_LONGEST_NAME + 1];
} TlNameWord;

/* Some letters of a word. */
typedef struct TlPart
{
	size_t from;
	size_t to;
} TlPart;

static inline TlKeys
tl_part_keys(const TlNameWord *word, TlPart part)
{
	return (TlKeys){word->keys + part.from, part.to - part.from};
}

static inline TlText
tl_part_text(const TlNameWord *word, TlPart part)
{
	return tl_text_between(word->starts[part.from], word->starts[part.to]);
}

static inline const TlText *
tl_part_find(const TlNameWord *word, TlSection section, TlPart part)
{
	return tl_word_list_find(word->speller->list, section, tl_part_keys(word, part));
}

static inline char
tl_ascii_upper(char byte)
{
	return byte >= 'a' && byte <= 'z' ? (char) (byte - 'a' + 'A') : byte;
}

/* Appends what the rules make of the text. */
bool tl_name_rules_run(TlNameRules *rules, TlText text, TlBuffer *out, TlError *error);

/* The same, with a capital at the start and after each space or hyphen. */
bool tl_name_rules_capitalize(TlNameRules *rules, TlText text, TlBuffer *out, TlError *error);

#endif
