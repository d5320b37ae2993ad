/*
 * Kanji are read otherwise in a name than in a sentence: 平野 is Hirano, not heiya. So a word is
 * looked up among names only, first in the list and then in MeCab's dictionary. A word that is no
 * one name is cut where a family name and a given name together are commonest.
 */
#include "romanize/names/kanji.h"

#include "romanize/japanese.h"

#define MOST_ENTRIES 128

/* The dictionary's costs are from some 3,000 up, so these put listed names first. */
#define LISTED_COST 2000
#define UNKNOWN_COST 100000

/* A name of the list or of the dictionary. With neither, it costs UNKNOWN_COST. */
typedef struct Reading
{
	const TlText *listed;
	TlWord entry;
	int cost;
} Reading;

/* The dictionary's entries that start at one letter of a word. */
typedef struct Entries
{
	TlWord items[MOST_ENTRIES];
	size_t count;
} Entries;

static void
look_up(const TlNameWord *word, size_t from, Entries *entries)
{
	entries->count = MOST_ENTRIES;
	tl_dictionary_lookup(tl_part_text(word, (TlPart){from, word->count}), entries->items,
						 &entries->count);
}

static Reading
reading_of(const TlNameWord *word, TlPart part, TlSection section, const Entries *entries)
{
	const char *grammar =
		section == TL_SURNAMES ? "名詞,固有名詞,人名,姓" : "名詞,固有名詞,人名,名";
	const TlText *listed = tl_part_find(word, section, part);
	Reading best = {.listed = listed, .cost = listed != NULL ? LISTED_COST : UNKNOWN_COST};
	size_t length = tl_part_text(word, part).length;

	for (size_t i = 0; i < entries->count && listed == NULL; i++)
	{
		const TlWord *entry = &entries->items[i];

		if (entry->written.length == length && entry->cost < best.cost &&
			tl_word_is_a(entry, grammar))
			best = (Reading){.entry = *entry, .cost = entry->cost};
	}
	return best;
}

/* What is no known name is read as text is, but as one word. */
static bool
append_reading(const TlNameWord *word, TlPart part, const Reading *reading, TlBuffer *kana)
{
	size_t length = kana->length;

	if (reading->listed != NULL)
		tl_buffer_append(kana, *reading->listed);
	else if (!tl_append_reading(&reading->entry, kana))
	{
		if (!tl_read_kanji(tl_part_text(word, part), kana, word->error))
			return false;
		for (size_t at = length; at < kana->length; at++)
			if (kana->bytes[at] != ' ')
				kana->bytes[length++] = kana->bytes[at];
		kana->length = length;
	}
	return true;
}

/* Where the family name ends: at 0 if there is none, at the end if there is no given name. */
typedef struct Division
{
	size_t at;
	Reading family;
	Reading given;
} Division;

/* If the given name is unknown or in kana, the family name is the longest that is known. */
static Division
divide(const TlNameWord *word, const Entries *at_start)
{
	TlPart whole = tl_whole(word);
	Reading family = reading_of(word, whole, TL_SURNAMES, at_start);
	Division best = {.given = reading_of(word, whole, TL_GIVEN_NAMES, at_start)};
	int least = best.given.cost < UNKNOWN_COST ? best.given.cost : 2 * UNKNOWN_COST;
	Entries at_cut;

	if (best.given.cost < UNKNOWN_COST && word->follows_another)
		return best;
	if (family.cost < UNKNOWN_COST && (best.given.listed == NULL || family.listed != NULL))
		return (Division){.at = word->count, .family = family};
	if (word->follows_another || word->precedes_another)
		return best;

	for (size_t at = word->count - 1; at > 0; at--)
	{
		if ((family = reading_of(word, (TlPart){0, at}, TL_SURNAMES, at_start)).cost ==
			UNKNOWN_COST)
			continue;
		look_up(word, at, &at_cut);

		Reading given = reading_of(word, (TlPart){at, word->count}, TL_GIVEN_NAMES, &at_cut);
		int cost = given.cost < UNKNOWN_COST ? family.cost + given.cost : UNKNOWN_COST;

		/* Two kanji are more likely one rare name than two, unless both of those are common. */
		if (cost < least && (word->count > 2 || cost == 2 * LISTED_COST))
		{
			best = (Division){at, family, given};
			least = cost;
		}
	}
	return best;
}

static bool
append_kana(const TlNameWord *word, TlBuffer *kana)
{
	Entries entries;

	if (!tl_dictionary_open(word->error))
		return false;
	look_up(word, 0, &entries);

	Division division = divide(word, &entries);
	TlPart family = {0, division.at};
	TlPart given = {division.at, word->count};

	if (family.to > 0 && !append_reading(word, family, &division.family, kana))
		return false;
	if (family.to > 0 && given.from < given.to)
		tl_buffer_append_char(kana, ' ');
	return given.from == given.to || append_reading(word, given, &division.given, kana);
}

bool
tl_spell_japanese_text(TlNameRules *rules, TlText text, TlBuffer *out, TlError *error)
{
	TlBuffer kana = {.arena = out->arena};
	bool is_spelled = tl_read_kanji(text, &kana, error) &&
					  tl_name_rules_capitalize(rules, tl_buffer_text(&kana), out, error);

	tl_free(kana.bytes);
	return is_spelled;
}

/* Listed family and given names go through the rules, which for a passport make Nanba NAMBA. */
bool
tl_spell_japanese(TlNameWord *word)
{
	TlNameRules *rules = &word->speller->rules;

	if (tl_append_listed(word, TL_NAMES, tl_whole(word)))
		return true;
	if (!(word->flags & TL_IS_IDEOGRAPH))
		return tl_append_by_rules(word, tl_whole(word));

	TlBuffer kana = {.arena = word->out->arena};
	bool is_spelled =
		append_kana(word, &kana) &&
		tl_name_rules_capitalize(rules, tl_buffer_text(&kana), word->out, word->error);

	tl_free(kana.bytes);
	return is_spelled;
}
