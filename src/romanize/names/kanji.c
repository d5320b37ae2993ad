/*
 * Kanji are read otherwise in a name than in a sentence: 平野 is Hirano, not heiya. So a family
 * name or a given name is looked for in the list, and then among the names of MeCab's dictionary.
 * If neither has it, rules compose a reading from those that its kanji have in other names. Only
 * what is left is read as text.
 *
 * Each of these ways has a cost. A whole name is cut where its two parts together cost least.
 */
#include "romanize/names/kanji.h"

#include <limits.h>
#include <stdlib.h>

#include "romanize/japanese.h"

#define MOST_ENTRIES 128

/* Most of the dictionary's own costs lie between the first two of these. */
#define LISTED_COST 5500
#define COMPOSED_COST 12000
#define UNKNOWN_COST 17000

/* Many families are named after a place. */
#define PLACE_SURCHARGE 4000

/* The dictionary has a far greater share of the family names than of the given names. */
#define RARE_FAMILY_SURCHARGE 3000

/* Most family names and given names have two kanji. This is for each one more or fewer. */
#define LENGTH_SURCHARGE 3000
#define USUAL_LENGTH 2

/* A longer word is not cut in two. */
#define LONGEST_WHOLE_NAME 8

/* A name is spelled by the list or the rules, or has an entry. With neither, it is read as text. */
typedef struct Reading
{
	TlText spelled;
	TlWord entry;
	int cost;
	bool is_listed;
} Reading;

/* The dictionary's entries that start at one letter of a word. */
typedef struct Entries
{
	TlWord items[MOST_ENTRIES];
	size_t count;
} Entries;

typedef struct Reader
{
	const TlNameWord *word;
	TlKanjiRules *rules;
	bool has_failed; /* and the word has the error */
} Reader;

static void
look_up(const TlNameWord *word, size_t from, Entries *entries)
{
	entries->count = MOST_ENTRIES;
	tl_dictionary_lookup(tl_part_text(word, (TlPart){from, word->count}), entries->items,
						 &entries->count);
}

/* UNKNOWN_COST if the entry is no such name. */
static int
cost_of_entry(const TlWord *entry, TlText name, TlSection section)
{
	if (entry->written.length != name.length)
		return UNKNOWN_COST;
	if (tl_word_is_a(entry,
					 section == TL_SURNAMES ? "名詞,固有名詞,人名,姓" : "名詞,固有名詞,人名,名"))
		return entry->cost;
	if (section == TL_SURNAMES && tl_word_is_a(entry, "名詞,固有名詞,地域,一般"))
		return entry->cost + PLACE_SURCHARGE;
	return UNKNOWN_COST;
}

static Reading
reading_in_dictionary(TlText name, TlSection section, const Entries *entries)
{
	Reading best = {.cost = UNKNOWN_COST};

	for (const TlWord *entry = entries->items; entry < entries->items + entries->count; entry++)
	{
		int cost = cost_of_entry(entry, name, section);

		if (cost < best.cost)
			best = (Reading){.entry = *entry, .cost = cost};
	}
	return best;
}

/* A kanji that stands alone has readings of its own, which the rules do not know. */
static Reading
composed_reading(Reader *reader, TlPart part, TlSection section)
{
	const TlNameWord *word = reader->word;
	TlNameRules *rules = section == TL_SURNAMES ? &reader->rules->family : &reader->rules->given;
	TlBuffer spelled = {.arena = word->out->arena};

	if (part.to - part.from < USUAL_LENGTH)
		return (Reading){.cost = UNKNOWN_COST};
	if (!tl_name_rules_run(rules, tl_part_text(word, part), &spelled, word->error))
		reader->has_failed = true;
	else if (tl_ascii_prefix(tl_buffer_text(&spelled)) == spelled.length)
		return (Reading){tl_buffer_text(&spelled), .cost = COMPOSED_COST};
	return (Reading){.cost = UNKNOWN_COST};
}

static Reading
known_reading(const TlNameWord *word, TlPart part, TlSection section, const Entries *entries)
{
	const TlText *listed = tl_part_find(word, section, part);

	if (listed != NULL)
		return (Reading){*listed, .cost = LISTED_COST, .is_listed = true};
	return reading_in_dictionary(tl_part_text(word, part), section, entries);
}

static bool
is_known(const Reading *reading)
{
	return reading->entry.written.length > 0 || reading->is_listed;
}

static void
compose_if_unknown(Reader *reader, TlPart part, TlSection section, Reading *reading)
{
	if (!is_known(reading))
		*reading = composed_reading(reader, part, section);
}

/* What is no known name is read as text is, but as one word. */
static bool
append_reading(const TlNameWord *word, TlPart part, const Reading *reading, TlBuffer *kana)
{
	size_t length = kana->length;

	if (reading->spelled.length > 0)
		tl_buffer_append(kana, reading->spelled);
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
	int cost;
} Division;

/* Where both readings are as good, a word that follows another is a given name. */
static bool
is_given_name(const TlNameWord *word, const Reading *family, const Reading *given)
{
	if (is_known(given) != is_known(family))
		return is_known(given);
	if (given->cost == UNKNOWN_COST || family->cost == UNKNOWN_COST)
		return given->cost < family->cost;
	return word->follows_another || (given->is_listed && !family->is_listed);
}

static bool
is_kana(TlKey key)
{
	return key >= U'ぁ' && key <= U'ー' && key != U'ヶ' && key != U'ケ' && key != U'ノ';
}

static int
surcharge(size_t length)
{
	return LENGTH_SURCHARGE * abs((int) length - USUAL_LENGTH);
}

/* A given name in kana needs no reading, so nothing is likelier than a cut before it. */
static bool
is_cut_before_kana(const TlNameWord *word, size_t at)
{
	return is_kana(word->keys[at]) && !is_kana(word->keys[at - 1]) &&
		   is_kana(word->keys[word->count - 1]);
}

static int
cost_of_cut(const TlNameWord *word, size_t at, const Reading *family, int family_cost,
			int given_cost)
{
	int cost = family_cost + surcharge(at) + (is_known(family) ? 0 : RARE_FAMILY_SURCHARGE);

	return cost +
		   (is_cut_before_kana(word, at) ? LISTED_COST : given_cost + surcharge(word->count - at));
}

/*
 * Replaces the best division so far if this cut costs less. Reading a name takes time, so a cut is
 * given up if it would lose even with a listed given name.
 */
static void
try_cut(Reader *reader, const Entries *at_start, size_t at, Division *best)
{
	const TlNameWord *word = reader->word;
	TlPart head = {0, at};
	TlPart tail = {at, word->count};
	Reading family = known_reading(word, head, TL_SURNAMES, at_start);
	Entries at_cut;

	if (cost_of_cut(word, at, &family, is_known(&family) ? family.cost : COMPOSED_COST,
					LISTED_COST) >= best->cost)
		return;
	look_up(word, at, &at_cut);

	Reading given = known_reading(word, tail, TL_GIVEN_NAMES, &at_cut);

	/* Two kanji are more likely one rare name than two, unless both of those are common. */
	if (word->count == USUAL_LENGTH && !(family.is_listed && given.is_listed))
		return;
	compose_if_unknown(reader, head, TL_SURNAMES, &family);
	compose_if_unknown(reader, tail, TL_GIVEN_NAMES, &given);

	int cost = cost_of_cut(word, at, &family, family.cost, given.cost);

	if (cost < best->cost)
		*best = (Division){at, family, given, cost};
}

static Division
divide(Reader *reader, const Entries *at_start)
{
	const TlNameWord *word = reader->word;
	Reading family = known_reading(word, tl_whole(word), TL_SURNAMES, at_start);
	Reading given = known_reading(word, tl_whole(word), TL_GIVEN_NAMES, at_start);
	Division best = {.cost = INT_MAX};

	if (!is_known(&family) && !is_known(&given))
	{
		bool may_be_whole_name =
			!word->follows_another && !word->precedes_another && word->count <= LONGEST_WHOLE_NAME;

		/* The likeliest cut goes first, and the one after the first kanji last. */
		for (size_t at = USUAL_LENGTH; may_be_whole_name && at <= word->count; at++)
			try_cut(reader, at_start, at < word->count ? at : 1, &best);
		if (best.cost < INT_MAX)
			return best;
		compose_if_unknown(reader, tl_whole(word), TL_SURNAMES, &family);
		compose_if_unknown(reader, tl_whole(word), TL_GIVEN_NAMES, &given);
	}
	if (is_given_name(word, &family, &given))
		return (Division){.given = given};
	return (Division){word->count, .family = family};
}

static bool
append_kana(const TlNameWord *word, TlKanjiRules *rules, TlBuffer *kana)
{
	Reader reader = {word, rules, .has_failed = false};
	Entries entries;

	if (!tl_dictionary_open(word->error))
		return false;
	look_up(word, 0, &entries);

	Division division = divide(&reader, &entries);
	TlPart family = {0, division.at};
	TlPart given = {division.at, word->count};

	if (reader.has_failed ||
		(family.to > 0 && !append_reading(word, family, &division.family, kana)))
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
tl_spell_japanese(TlNameWord *word, TlKanjiRules *kanji_rules)
{
	TlNameRules *rules = &word->speller->rules;

	if (tl_append_listed(word, TL_NAMES, tl_whole(word)))
		return true;
	if (!(word->flags & TL_IS_IDEOGRAPH))
		return tl_append_by_rules(word, tl_whole(word));

	TlBuffer kana = {.arena = word->out->arena};
	bool is_spelled =
		append_kana(word, kanji_rules, &kana) &&
		tl_name_rules_capitalize(rules, tl_buffer_text(&kana), word->out, word->error);

	tl_free(kana.bytes);
	return is_spelled;
}
