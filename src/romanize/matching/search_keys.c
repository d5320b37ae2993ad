/*
 * Two names of one person have two parts in common, whatever else one of them lacks. So a name has
 * three kinds of key. These are those of Ivan Petrov, whose parts have the keys ABN and BTRB:
 *
 * - "BTRB ABN": the keys of any two parts.
 * - "ABN BT" and "BTRB AB": the key of one part and the start of another, where either is the first
 *   of the name. A start is two sounds, so the rest of that part may be misspelled. I. Petrov is
 *   filed under every start that its initial could have: "BTRB AB", "BTRB AK" and so on. That way
 *   it finds Ivan Petrov and Igor Petrov, who yet do not find each other.
 * - "TRN": the firmest consonants of the whole, for names that are divided in different places,
 *   as Kim Ji Hun and Jihun Kim are.
 */
#include "romanize/matching/search_keys.h"

#include "romanize/matching/key.h"
#include "romanize/matching/parts.h"

/* Six parts make 25 keys, and seven would make too many. */
#define MOST_PAIRED_PARTS 6

/* Of a name that has more, so many are its longest, which are the same in any order of it. */
#define LONGEST_PAIRED_PARTS 3

#define START_SOUNDS 2

/* The consonants of name_search.rules that can follow another sound, the rarest last. */
#define LATER_CONSONANTS "RLNMTBKSHJ"

/* A word has at least so many sounds after a joined article: Alsayed, but not Alma. */
#define SHORTEST_AFTER_ARTICLE 4

/* Longer keys are cut. No person's is. */
#define LONGEST_KEY_BYTES 48

typedef struct Filing
{
	TlSearchKeys *keys;
	TlArena *scratch;
} Filing;

/* The start may be empty. Does nothing if there is no more room, or the key is there already. */
static void
add_key(const Filing *filing, TlText key, TlText start)
{
	TlSearchKeys *keys = filing->keys;

	if (keys->count == TL_MOST_SEARCH_KEYS)
		return;
	key = tl_utf8_clip(key, LONGEST_KEY_BYTES);
	start = tl_utf8_clip(start, LONGEST_KEY_BYTES);

	char *bytes = tl_alloc(filing->scratch, key.length + 1 + start.length);
	TlText joined = {bytes, key.length + (start.length > 0) + start.length};

	memcpy(bytes, key.bytes, key.length);
	bytes[key.length] = ' ';
	memcpy(bytes + key.length + 1, start.bytes, start.length);
	for (size_t i = 0; i < keys->count; i++)
		if (tl_text_equal(keys->items[i], joined))
			return;
	keys->items[keys->count++] = joined;
}

/* The whole name */

/*
 * Where to cut a ring of bytes so that it sorts last, in linear time. The ring is written twice in
 * a row. The cut is never inside a character, whose first byte is its greatest.
 */
static size_t
best_cut(const char *twice, size_t length)
{
	size_t best = 0;
	size_t rival = 1;

	for (size_t equal = 0; rival < length && equal < length;)
	{
		uint8_t ours = (uint8_t) twice[best + equal];
		uint8_t theirs = (uint8_t) twice[rival + equal];

		if (ours < theirs)
		{
			best = TL_MAX(best + equal + 1, rival);
			rival = best + 1;
		}
		else if (ours > theirs)
			rival += equal + 1;
		equal = ours == theirs ? equal + 1 : 0;
	}
	return best;
}

/*
 * A whole name has consonants to spare. So it goes without those that some spelling has as vowels
 * (B is also v and w), and merges two more pairs. Returns 0 for a sound that is left out.
 */
static char
firm_sound(char sound)
{
	bool is_left_out = tl_is_vowel_sound(sound) | (sound == 'B') | (sound == 'Y');
	char merged = sound == 'H' ? 'K' : sound == 'J' ? 'S' : sound;

	return is_left_out ? '\0' : merged;
}

/* The consonants of the whole name are read as a ring, so the family name may be at either end. */
static void
add_whole_name(const Filing *filing, const TlNameParts *parts, bool with_particles)
{
	TlBuffer ring = {.arena = filing->scratch};
	char previous = '\0';

	for (const TlNamePart *part = parts->items; part < parts->items + parts->count; part++)
	{
		if (part->role == TL_ROLE_TITLE || (part->role == TL_ROLE_PARTICLE && !with_particles))
			continue;

		char *room = tl_buffer_reserve(&ring, part->code.length);

		/* Each sound is written, and then kept or not, since a branch on it is hard to predict. */
		for (const char *at = part->code.bytes; at < tl_text_end(part->code); at++)
		{
			char sound = *room = firm_sound(*at);
			bool is_kept = (sound != '\0') & !((sound == previous) & tl_is_consonant_sound(sound));

			room += is_kept;
			previous = is_kept ? sound : previous;
		}
		ring.length = (size_t) (room - ring.bytes);
	}
	if (ring.length > 1 && tl_is_consonant_sound(previous) && ring.bytes[0] == previous)
		ring.length--;
	if (ring.length == 0)
		tl_buffer_append_char(&ring, 'A');

	char *copy = tl_buffer_reserve(&ring, ring.length);

	memcpy(copy, ring.bytes, ring.length);
	add_key(filing, (TlText){ring.bytes + best_cut(ring.bytes, ring.length), ring.length},
			tl_text(""));
}

static bool
has_particle(const TlNameParts *parts)
{
	for (size_t i = 0; i < parts->count; i++)
		if (parts->items[i].role == TL_ROLE_PARTICLE)
			return true;
	return false;
}

/* Pairs of parts */

/* Alsayed has the key of Al Sayed. Albert loses its start too, but does so in every spelling. */
static TlText
without_article(TlText sounds)
{
	bool has_article = sounds.length >= 2 + SHORTEST_AFTER_ARTICLE &&
					   tl_is_vowel_sound(sounds.bytes[0]) && sounds.bytes[1] == 'L' &&
					   tl_is_consonant_sound(sounds.bytes[2]) && sounds.bytes[2] != 'L';

	return has_article ? (TlText){sounds.bytes + 2, sounds.length - 2} : sounds;
}

/* For a word of one syllable, the kind of its vowel: a, i or u. Otherwise 0. */
static char
only_vowel(TlText sounds)
{
	size_t syllables = 0;
	char kind = 'a';

	for (size_t at = 0; at < sounds.length; at++)
	{
		char sound = sounds.bytes[at];

		if (!tl_is_vowel_sound(sound))
			continue;
		syllables += at == 0 || !tl_is_vowel_sound(sounds.bytes[at - 1]);
		if (kind != 'u' && sound != 'a')
			kind = sound == 'o' || sound == 'u' ? 'u' : 'i';
	}
	return syllables == 1 ? kind : '\0';
}

/* Consonants alone would not tell enough Korean and Chinese syllables apart. */
static TlText
key_of_sounds(TlText sounds, TlArena *arena)
{
	char *key = tl_alloc(arena, sounds.length + 2);
	char vowel = only_vowel(sounds);

	memcpy(key, sounds.bytes, sounds.length);

	size_t length = tl_reduce_to_key(key, sounds.length);

	key[length] = vowel;
	return (TlText){key, length + (vowel != '\0')};
}

/* The first sound, with A for any vowel, and the next consonant if there is one. */
typedef struct Start
{
	char sounds[START_SOUNDS];
	size_t length;
} Start;

typedef struct Chosen
{
	TlText key;
	Start start; /* empty for a part whose key must stay whole, such as a number */
	TlText full_form;
} Chosen;

static Start
start_of(TlText sounds)
{
	Start start = {.length = 0};

	for (size_t at = 0; at < sounds.length && start.length < START_SOUNDS; at++)
	{
		char sound = sounds.bytes[at];

		if (!tl_is_vowel_sound(sound) && !tl_is_consonant_sound(sound))
			return (Start){.length = 0};
		if (at == 0)
			start.sounds[start.length++] = tl_is_vowel_sound(sound) ? 'A' : sound;
		else if (tl_is_consonant_sound(sound) && sound != sounds.bytes[at - 1])
			start.sounds[start.length++] = sound;
	}
	return start;
}

static bool
is_longer(TlText a, TlText b)
{
	return a.length != b.length ? a.length > b.length : memcmp(a.bytes, b.bytes, a.length) > 0;
}

/* Moves the longest of the parts from a place on to that place. */
static void
bring_longest_to(const TlNamePart **parts, size_t count, size_t place)
{
	size_t longest = place;

	for (size_t at = place + 1; at < count; at++)
		if (is_longer(parts[at]->letters, parts[longest]->letters))
			longest = at;

	const TlNamePart *part = parts[longest];

	memmove(&parts[place + 1], &parts[place], (longest - place) * sizeof(*parts));
	parts[place] = part;
}

/*
 * Stores the parts that are paired, and returns how many. Of too many, those are the longest and
 * those at the ends, which a shorter form of the name keeps.
 */
static size_t
choose_parts(const TlNameParts *parts, bool has_initials, Chosen chosen[MOST_PAIRED_PARTS])
{
	const TlNamePart **full = tl_alloc(parts->arena, parts->count * sizeof(*full));
	size_t count = 0;

	for (const TlNamePart *part = parts->items; part < parts->items + parts->count; part++)
		if (part->role != TL_ROLE_TITLE && part->role != TL_ROLE_PARTICLE &&
			(part->role != TL_ROLE_INITIAL || has_initials))
			full[count++] = part;
	if (count > MOST_PAIRED_PARTS)
	{
		for (size_t place = 1; place <= LONGEST_PAIRED_PARTS; place++)
			bring_longest_to(full, count, place);
		full[MOST_PAIRED_PARTS - 1] = full[count - 1];
		count = MOST_PAIRED_PARTS;
	}
	for (size_t i = 0; i < count; i++)
		chosen[i] = (Chosen){key_of_sounds(without_article(full[i]->code), parts->arena),
							 start_of(full[i]->code), full[i]->full_form};
	return count;
}

static TlText
start_text(const Chosen *part)
{
	return part->start.length > 0 ? (TlText){part->start.sounds, part->start.length} : part->key;
}

static void
add_pairs(const Filing *filing, const Chosen *chosen, size_t count)
{
	for (const Chosen *a = chosen; a < chosen + count; a++)
		for (const Chosen *b = a + 1; b < chosen + count; b++)
		{
			bool is_a_longer = is_longer(a->key, b->key);

			add_key(filing, is_a_longer ? a->key : b->key, is_a_longer ? b->key : a->key);
			if (a > chosen)
				continue;
			add_key(filing, a->key, start_text(b));
			add_key(filing, b->key, start_text(a));
		}
}

/* Initials */

/* A bit for each capital. */
typedef uint32_t SoundSet;

static SoundSet
set_of(char sound)
{
	return (SoundSet) 1 << (sound - 'A');
}

static void
add_every_start(const Filing *filing, TlText key, SoundSet firsts)
{
	for (char first = 'A'; first <= 'Z'; first++)
	{
		if (!(firsts & set_of(first)))
			continue;
		add_key(filing, key, (TlText){&first, 1});
		for (const char *second = LATER_CONSONANTS; *second != '\0'; second++)
			add_key(filing, key, (TlText){(const char[]){first, *second}, START_SOUNDS});
	}
}

/* There is room for nearly three first sounds, so each initial's usual one goes first. */
static void
add_initials(const Filing *filing, const TlNameMatcher *matcher, const TlNameParts *parts,
			 TlText key)
{
	const TlListLines *lines = &matcher->first_sounds;
	SoundSet usual = 0;
	SoundSet others = 0;

	for (const TlNamePart *part = parts->items; part < parts->items + parts->count; part++)
	{
		if (part->role != TL_ROLE_INITIAL || start_of(part->code).length == 0)
			continue;
		usual |= set_of(start_of(part->code).sounds[0]);
		for (const TlListLine *line = lines->items; line < lines->items + lines->count; line++)
			if (tl_text_equal(part->letters, line->key))
				others |= set_of(line->value.bytes[0]);
	}
	add_every_start(filing, key, usual);
	add_every_start(filing, key, others);
}

/* Short forms */

/* Bill Gates also gets the key that William Gates has for Gates and the start of William. */
static bool
add_full_forms(const Filing *filing, TlNameMatcher *matcher, const Chosen *chosen, size_t count,
			   TlError *error)
{
	for (const Chosen *part = chosen; part < chosen + count; part++)
	{
		TlBuffer sounds = {.arena = filing->scratch};

		if (part->full_form.length == 0)
			continue;
		if (!tl_name_rules_run(&matcher->search, part->full_form, &sounds, error))
			return false;

		Start start = start_of(tl_buffer_text(&sounds));

		for (const Chosen *other = chosen; other < chosen + count; other++)
			if (other != part)
				add_key(filing, other->key, (TlText){start.sounds, start.length});
	}
	return true;
}

bool
tl_make_search_keys(TlNameMatcher *matcher, TlText name, TlSearchKeys *keys, TlArena *scratch,
					TlError *error)
{
	Filing filing = {keys, scratch};
	TlNameParts parts;
	Chosen chosen[MOST_PAIRED_PARTS];

	keys->count = 0;
	tl_cut_into_parts(matcher, name, &parts, scratch);
	if (parts.count == 0)
		return true;
	if (!tl_encode_parts(&parts, &matcher->search, error))
		return false;
	add_whole_name(&filing, &parts, false);
	if (has_particle(&parts))
		add_whole_name(&filing, &parts, true);

	size_t count = choose_parts(&parts, false, chosen);

	if (count == 1)
		add_initials(&filing, matcher, &parts, chosen[0].key);
	if (count == 0)
		count = choose_parts(&parts, true, chosen);
	add_pairs(&filing, chosen, count);
	return add_full_forms(&filing, matcher, chosen, count, error);
}
