/*
 * A list cannot hold every name, but most of the others are made of what it holds. So a word is
 * tried, in this order, as:
 *
 * 1. a listed name, perhaps with endings unless it is foreign: Hossein, Hossein-i;
 * 2. a prefix or a suffix with such a name: Al-Masri, Hossein-i-zadeh;
 * 3. a prefix or a suffix with any stem, which is spelled in the same way in turn;
 * 4. a pattern of consonants, which tells the vowels that are not written: *ا** is *a*i*, Khalid;
 * 5. whatever the rules make of it.
 */
#include "romanize/names/affixes.h"

/* The stem of a prefix or a suffix may be one letter shorter if it is a listed name. */
#define SHORTEST_STEM 3
#define MOST_ENDINGS 2

/* In a pattern's key and spelling. */
#define ANY_CONSONANT '*'
#define DOUBLED '='

/* In an affix: a space, and the place of a silent e that may end the stem, as in Yassine. */
#define SPACE '_'
#define NO_E '~'

/* A listed name and its endings. */
typedef struct Pieces
{
	const TlText *items[MOST_ENDINGS + 1];
	size_t count;
} Pieces;

static bool
is_letter(char byte)
{
	return tl_ascii_lower(byte) != tl_ascii_upper(byte);
}

/* A piece that runs on from the one before loses its capital. */
static void
join_at(TlNameWord *word, size_t start, size_t word_start)
{
	char *bytes = word->out->bytes;

	if (start > word_start && start < word->out->length && is_letter(bytes[start - 1]))
		bytes[start] = tl_ascii_lower(bytes[start]);
}

/* An ayn has no letter, so the vowels on both sides of it meet. Two of a kind are enough. */
static void
append_letter(TlBuffer *out, char letter)
{
	if (out->length < 2 || out->bytes[out->length - 1] != letter ||
		out->bytes[out->length - 2] != letter)
		tl_buffer_append_char(out, letter);
}

static void
append_affix(TlNameWord *word, TlText affix)
{
	TlBuffer *out = word->out;

	for (size_t i = 0; i < affix.length; i++)
		if (affix.bytes[i] != NO_E)
			append_letter(out, affix.bytes[i] == SPACE ? ' ' : affix.bytes[i]);
		else if (out->length > 0 && out->bytes[out->length - 1] == 'e')
			out->length--;
}

/* Whether the part is a listed name with at most so many endings. If so, adds those pieces. */
static bool
find_listed(const TlNameWord *word, TlPart part, int endings, Pieces *pieces)
{
	const TlText *found[TL_LONGEST_NAME + 1];
	const TlText *last = tl_part_find(word, TL_NAMES, part);

	if (last == NULL && part.to - part.from == word->count)
		last = tl_part_find(word, TL_FOREIGN_NAMES, part);
	if (last == NULL && endings > 0 && part.to - part.from > SHORTEST_STEM)
	{
		TlKeys tail = tl_part_keys(word, (TlPart){part.from + SHORTEST_STEM, part.to});
		size_t longest = tl_word_list_walk(word->speller->list, TL_ENDINGS, tail, found);

		for (size_t length = 1; length <= longest && last == NULL; length++)
			if (found[length] != NULL &&
				find_listed(word, (TlPart){part.from, part.to - length}, endings - 1, pieces))
				last = found[length];
	}
	if (last != NULL)
		pieces->items[pieces->count++] = last;
	return last != NULL;
}

static inline bool
append_listed(TlNameWord *word, TlPart part)
{
	Pieces pieces = {.count = 0};

	if (!find_listed(word, part, MOST_ENDINGS, &pieces))
		return false;
	tl_buffer_append(word->out, *pieces.items[0]);
	for (size_t i = 1; i < pieces.count; i++)
		append_affix(word, *pieces.items[i]);
	return true;
}

/* Patterns */

static inline const TlText *
consonant_at(const TlNameWord *word, TlPart part, size_t at)
{
	TlPart letter = {at, at + 1};
	const TlText *initial = at == part.from ? tl_part_find(word, TL_INITIALS, letter) : NULL;

	return initial != NULL ? initial : tl_part_find(word, TL_CONSONANTS, letter);
}

/* The spellings of the letters that a pattern's wildcards stand for. */
typedef struct Consonants
{
	const TlText *items[TL_LONGEST_NAME];
	size_t count;
} Consonants;

/* A letter that a pattern names is preferred to a wildcard, from left to right. */
static const TlText *
match_pattern(const TlNameWord *word, TlPart part, size_t at, size_t state, Consonants *consonants)
{
	const TlWordList *list = word->speller->list;
	size_t count = consonants->count;
	const TlText *found;

	if (at == part.to)
		return tl_trie_spelling(list, state);

	size_t next = tl_trie_step(list, state, word->keys[at]);

	if (next != 0 && (found = match_pattern(word, part, at + 1, next, consonants)) != NULL)
		return found;
	next = tl_trie_step(list, state, ANY_CONSONANT);
	if (next == 0 || (found = consonant_at(word, part, at)) == NULL)
		return NULL;
	consonants->items[count] = found;
	consonants->count = count + 1;
	return match_pattern(word, part, at + 1, next, consonants);
}

/* Written vowels are worth more than a pattern's guess. */
static bool
append_by_pattern(TlNameWord *word, TlPart part)
{
	TlBuffer *out = word->out;
	size_t start = out->length;
	size_t used = 0;
	Consonants consonants;

	if ((word->flags & TL_IS_MARK) ||
		part.to - part.from > word->speller->list->longest[TL_PATTERNS])
		return false;
	consonants.count = 0;

	const TlText *pattern = match_pattern(word, part, part.from, TL_PATTERNS, &consonants);

	if (pattern == NULL)
		return false;
	for (const char *at = pattern->bytes; at < tl_text_end(*pattern); at++)
		if (*at == ANY_CONSONANT && used < consonants.count)
			tl_buffer_append(out, *consonants.items[used++]);
		else if (*at != DOUBLED)
			append_letter(out, *at);
		else if (used > 0 && consonants.items[used - 1]->length == 1)
			tl_buffer_append(out, *consonants.items[used - 1]);
	tl_capitalize_at(out, start);
	return true;
}

/* Affixes */

typedef struct Split
{
	const TlText *prefix;
	TlPart stem;
	const TlText *suffix;
} Split;

/*
 * Stores the longest affix of a section that leaves a listed stem, and returns true. Failing that,
 * it stores the longest that leaves enough of a stem, unless another is stored already.
 */
static inline bool
split_off(const TlNameWord *word, TlPart part, TlSection section, Split *best)
{
	const TlText *found[TL_LONGEST_NAME + 1];
	size_t length =
		tl_word_list_walk(word->speller->list, section, tl_part_keys(word, part), found);

	for (; length > 0; length--)
	{
		size_t left = part.to - part.from - length;
		Split split = section == TL_PREFIXES
						  ? (Split){found[length], {part.to - left, part.to}, NULL}
						  : (Split){NULL, {part.from, part.from + left}, found[length]};
		Pieces pieces = {.count = 0};

		if (found[length] == NULL || left < SHORTEST_STEM - 1)
			continue;
		if (find_listed(word, split.stem, MOST_ENDINGS, &pieces))
		{
			*best = split;
			return true;
		}
		if (left >= SHORTEST_STEM && best->prefix == NULL && best->suffix == NULL)
			*best = split;
	}
	return false;
}

static bool
append_part(TlNameWord *word, TlPart part, size_t word_start)
{
	if (append_listed(word, part))
		return true;

	Split split = {0};

	if (!split_off(word, part, TL_PREFIXES, &split))
		split_off(word, part, TL_SUFFIXES, &split);

	if (split.prefix == NULL && split.suffix == NULL)
		return append_by_pattern(word, part) || tl_append_by_rules(word, part);

	if (split.prefix != NULL)
		append_affix(word, *split.prefix);

	size_t start = word->out->length;

	if (!append_part(word, split.stem, word_start))
		return false;
	join_at(word, start, word_start);
	if (split.suffix != NULL)
		append_affix(word, *split.suffix);
	return true;
}

bool
tl_spell_with_affixes(TlNameWord *word)
{
	return append_part(word, tl_whole(word), word->out->length);
}
