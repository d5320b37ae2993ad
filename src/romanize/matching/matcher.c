#include "romanize/matching/matcher.h"

#include <stdlib.h>

#include "romanize/names/list_file.h"

/* Of the symbols that costs.list does not mention. */
#define COST_OF_CHANGE 20
#define COST_OF_GAP 17

static bool
is_in(const TlListReader *entry, const char *section)
{
	return tl_text_equal(entry->section, tl_text(section));
}

static TlListedWord
word_of(const TlListReader *entry)
{
	bool has_value = entry->value.length > 0;
	TlText spelling = has_value ? entry->value : entry->key;
	TlText undotted = {entry->key.bytes, entry->key.length - (tl_text_end(entry->key)[-1] == '.')};

	if (is_in(entry, "titles"))
		return (TlListedWord){TL_ROLE_TITLE, undotted, .sex = has_value ? *entry->value.bytes : 0};
	if (is_in(entry, "particles") || is_in(entry, "child of"))
		return (TlListedWord){TL_ROLE_PARTICLE, entry->key, .is_also_syllable = has_value,
							  .means_child_of = is_in(entry, "child of")};
	if (is_in(entry, "doubtful"))
		return (TlListedWord){TL_ROLE_DOUBTFUL, spelling, .is_also_syllable = true};
	if (is_in(entry, "numbers"))
		return (TlListedWord){TL_ROLE_NUMBER, entry->value, .number = entry->value};
	if (is_in(entry, "names or numbers"))
		return (TlListedWord){TL_ROLE_NAME, entry->key, .number = entry->value};
	if (is_in(entry, "women") || is_in(entry, "men"))
		return (TlListedWord){TL_ROLE_NAME, entry->key, .sex = *entry->section.bytes};
	if (is_in(entry, "short forms"))
		return (TlListedWord){TL_ROLE_NAME, .spelling = entry->key};
	return (TlListedWord){TL_ROLE_NAME, .spelling = spelling};
}

/* A short form may be in an earlier section too, as Ben is, and then keeps its role. */
static void
list_word(TlNameMatcher *matcher, const TlListReader *entry, TlArena *arena)
{
	uint32_t number = tl_intern(&matcher->words, entry->key);

	if (number == matcher->listed.count)
		TL_PUSH(arena, matcher->listed, word_of(entry));
	if (is_in(entry, "short forms"))
		matcher->listed.items[number].full_form = entry->value;
}

static void
read_parts(TlNameMatcher *matcher, TlArena *arena)
{
	matcher->words.pool.arena = arena;
	for (TlListReader entry = tl_list_open(tl_text("parts")); tl_list_next(&entry);)
	{
		TlListLine line = {entry.key, entry.value};

		if (is_in(&entry, "endings"))
			TL_PUSH(arena, matcher->endings, line);
		else if (is_in(&entry, "derived"))
			TL_PUSH(arena, matcher->derived, line);
		else if (is_in(&entry, "initials"))
			TL_PUSH(arena, matcher->initials, line);
		else if (is_in(&entry, "first sounds"))
			TL_PUSH(arena, matcher->first_sounds, line);
		else
			list_word(matcher, &entry, arena);
	}
}

static void
lower_costs(uint8_t *costs, TlText symbols, uint8_t cost)
{
	for (const char *at = symbols.bytes; at < tl_text_end(symbols); at++)
		costs[(uint8_t) *at] = TL_MIN(costs[(uint8_t) *at], cost);
}

static void
read_costs(TlCosts *costs)
{
	memset(costs->of_change, COST_OF_CHANGE, sizeof(costs->of_change));
	memset(costs->of_gap, COST_OF_GAP, sizeof(costs->of_gap));
	for (size_t symbol = 0; symbol < TL_SYMBOLS; symbol++)
		costs->of_change[symbol][symbol] = 0;
	for (TlListReader entry = tl_list_open(tl_text("costs")); tl_list_next(&entry);)
	{
		uint8_t cost = (uint8_t) strtol(entry.value.bytes, NULL, 10);

		if (is_in(&entry, "left out"))
			lower_costs(costs->of_gap, entry.key, cost);
		else
			for (const char *at = entry.key.bytes; at < tl_text_end(entry.key); at++)
				lower_costs(costs->of_change[(uint8_t) *at], entry.key, cost);
	}
}

TlNameMatcher *
tl_name_matcher_create(TlEngine *engine, TlArena *parent, TlArena *scratch)
{
	TlArena *arena = tl_arena_create(scratch, "translit name matcher");
	TlNameMatcher *matcher = tl_alloc_zero(arena, sizeof(TlNameMatcher));

	matcher->key = (TlNameRules){.engine = engine, .name = "name_key"};
	matcher->search = (TlNameRules){.engine = engine, .name = "name_search"};
	matcher->symbols = (TlNameRules){.engine = engine, .name = "name_symbols"};
	read_parts(matcher, arena);
	read_costs(&matcher->costs);
	tl_arena_keep(arena, parent);
	return matcher;
}
