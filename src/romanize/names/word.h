/* One word of a name, spelled by the tradition of its script. */
#ifndef TL_NAMES_WORD_H
#define TL_NAMES_WORD_H

#include "romanize/names/catalog.h"

/* One name, while it is being spelled. */
typedef struct TlName
{
	TlNames *names;
	TlText text;
	size_t told; /* the tradition that its letters point to */
	bool is_prepared;
	bool has_had_first_rules;
	uint8_t last_script; /* of the last word that was not in Latin letters */
	TlNameStyle style;
	TlBuffer *out;
	TlError *error;
} TlName;

typedef enum TlNameOutcome
{
	TL_NAME_SPELLED,
	TL_NAME_FAILED,
	TL_NAME_UNPREPARED, /* start again, with the text prepared */
	TL_NAME_RETOLD,     /* start again: a letter has pointed to another tradition */
	TL_NAME_REWRITTEN   /* start again: the text has been through a tradition's first rules */
} TlNameOutcome;

/*
 * Whether the text must be prepared, judging by some letters with these flags and by what follows
 * their end. Their word may go on in another alphabet, or after a quotation mark.
 */
static inline bool
tl_name_is_unprepared(const TlName *name, const char *end, TlLetterFlags flags)
{
	if (name->is_prepared || (flags & TL_IS_UNPREPARED))
		return !name->is_prepared;
	if (end == tl_text_end(name->text) || *end == ' ')
		return false;
	return tl_may_be_in_word(*end) ||
		   ((flags & TL_IS_IN_ALPHABET) &&
			(tl_letter(name->names->letters, tl_utf8_peek(end))->flags & TL_IS_IN_ALPHABET));
}

/* The caller's language counts first, then the one that the letters point to. */
static inline size_t
tl_name_tradition(const TlName *name, uint8_t script)
{
	if (name->names->asked_for[script] != 0)
		return name->names->asked_for[script];
	return tl_traditions[name->told].script == script ? name->told
													  : name->names->tradition_of_script[script];
}

/* Spells the word that starts at *at, and steps over it. */
TlNameOutcome tl_spell_word(TlName *name, const char **at, uint8_t script);

#endif
