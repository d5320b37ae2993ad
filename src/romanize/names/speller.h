/* What the ways of spelling one word share: the word, its list and rules, and where it goes. */
#ifndef TL_NAMES_SPELLER_H
#define TL_NAMES_SPELLER_H

#include "romanize/names/traditions.h"
#include "romanize/names/word_list.h"
#include "transform/engine.h"

/* A rule file, opened when it is first run. */
typedef struct TlNameRules
{
	TlEngine *engine;
	const char *name;
	TlTransform *transform;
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
	bool follows_another; /* word in its script */
	bool precedes_another;
	TlLetterFlags flags; /* those of any of its letters */
	TlBuffer *out;
	TlError *error;

	/* Letter i has keys[i], and starts at starts[i] in the text. */
	size_t count;
	TlKey keys[TL_LONGEST_NAME];
	const char *starts[TL_LONGEST_NAME + 1];
} TlNameWord;

/* Some letters of a word. */
typedef struct TlPart
{
	size_t from;
	size_t to;
} TlPart;

static inline TlPart
tl_whole(const TlNameWord *word)
{
	return (TlPart){0, word->count};
}

static inline TlKeys
tl_part_keys(const TlNameWord *word, TlPart part)
{
	return (TlKeys){word->keys + part.from, part.to - part.from};
}

/* Without the space after it, where two words were joined. */
static inline TlText
tl_part_text(const TlNameWord *word, TlPart part)
{
	const char *end = word->starts[part.to];

	return tl_text_between(word->starts[part.from], end[-1] == ' ' ? end - 1 : end);
}

static inline const TlText *
tl_part_find(const TlNameWord *word, TlSection section, TlPart part)
{
	return tl_word_list_find(word->speller->list, section, tl_part_keys(word, part));
}

/* Appends what the rules make of the text. */
bool tl_name_rules_run(TlNameRules *rules, TlText text, TlBuffer *out, TlError *error);

/* The same, with a capital at the start and after each space or hyphen. */
bool tl_name_rules_capitalize(TlNameRules *rules, TlText text, TlBuffer *out, TlError *error);

/* Appends the part's spelling, or returns false if the section has none. */
bool tl_append_listed(TlNameWord *word, TlSection section, TlPart part);

/* Appends what the word's rules make of the part, with capitals. */
bool tl_append_by_rules(TlNameWord *word, TlPart part);

/* Makes a capital of the letter at an offset, if anything was written there. */
static inline void
tl_capitalize_at(TlBuffer *out, size_t offset)
{
	if (offset < out->length)
		out->bytes[offset] = tl_ascii_upper(out->bytes[offset]);
}

#endif
