/*
 * The rules write each letter as a few features, one byte each. A consonant has about twice as many
 * as a vowel, and letters that sound alike share most of theirs: d is "TTTd" and t is "TTTt". So
 * the longest common subsequence of two names' features is a weighted edit distance, yet takes only
 * a few instructions for each feature (Hyyrö's bit-parallel algorithm).
 *
 * Parts are not paired off, since "Abdul Rahman" may be one part on the other side. Instead each
 * name's parts are run together, in the order that fits the other name best. The search for that
 * order starts from sorted parts and sorted names, so the result cannot depend on the order of
 * either.
 */
#include "romanize/names/similarity.h"

#include "base/buffer.h"

#define WORD_BITS 64
#define FEATURE_COUNT 256

/* Only so many of the longest parts are moved, which bounds the search. */
#define MAX_MOVED_PARTS 12

typedef struct Name
{
	TlText *parts; /* longest first, until they are arranged */
	size_t count;
	size_t length; /* of all parts */
} Name;

/* A name that another is compared with. Its bit vectors have a bit for each of its features. */
typedef struct Target
{
	size_t words;
	uint64_t *places; /* a vector for each feature: where the name has it */
	uint64_t *row;    /* a row of the table of lengths: a bit is 0 where the length grows */
} Target;

static int
compare_parts(TlText a, TlText b)
{
	if (a.length != b.length)
		return a.length > b.length ? -1 : 1;
	return memcmp(a.bytes, b.bytes, a.length);
}

/* The name with more and shorter parts comes first. */
static int
compare_names(const Name *a, const Name *b)
{
	int order = (a->count < b->count) - (a->count > b->count);

	for (size_t i = 0; order == 0 && i < a->count; i++)
		order = compare_parts(b->parts[i], a->parts[i]);
	return order;
}

static void
swap_with_previous(TlText *part)
{
	TlText previous = part[-1];

	part[-1] = *part;
	*part = previous;
}

static Name
sorted_parts(TlText features, TlArena *arena)
{
	Name name = {.parts = tl_alloc(arena, (features.length / 2 + 1) * sizeof(TlText))};
	const char *end = tl_text_end(features);

	for (const char *at = features.bytes; at < end;)
	{
		const char *space = memchr(at, ' ', (size_t) (end - at));
		TlText part = tl_text_between(at, space != NULL ? space : end);

		at += part.length + (space != NULL);
		if (part.length == 0)
			continue;
		name.length += part.length;
		name.parts[name.count] = part;
		for (size_t i = name.count++; i > 0 && compare_parts(part, name.parts[i - 1]) < 0; i--)
			swap_with_previous(&name.parts[i]);
	}
	return name;
}

static Target
make_target(const Name *name, TlArena *arena)
{
	size_t words = (name->length + WORD_BITS - 1) / WORD_BITS;
	uint64_t *vectors = tl_alloc_zero(arena, (FEATURE_COUNT + 1) * words * sizeof(uint64_t));
	size_t bit = 0;

	for (const TlText *part = name->parts; part < name->parts + name->count; part++)
		for (size_t i = 0; i < part->length; i++, bit++)
			vectors[(uint8_t) part->bytes[i] * words + bit / WORD_BITS] |= UINT64_C(1)
																		   << bit % WORD_BITS;
	return (Target){words, vectors, vectors + FEATURE_COUNT * words};
}

/* The length of the longest common subsequence of the target and some parts, run together. */
static TL_ALWAYS_INLINE size_t
count_shared(const uint64_t *places, const TlText *parts, size_t count, uint64_t *row, size_t words)
{
	size_t shared = 0;

	memset(row, 0xFF, words * sizeof(uint64_t));
	for (const TlText *part = parts; part < parts + count; part++)
		for (const char *at = part->bytes; at < tl_text_end(*part); at++)
		{
			const uint64_t *matches = places + (uint8_t) *at * words;
			bool carry = false;

			for (size_t i = 0; i < words; i++)
			{
				uint64_t sum = row[i] + (row[i] & matches[i]) + carry;

				carry = carry ? sum <= row[i] : sum < row[i];
				row[i] = sum | (row[i] & ~matches[i]);
			}
		}
	for (size_t i = 0; i < words; i++)
		shared += (size_t) __builtin_popcountll(~row[i]);
	return shared;
}

/* Nearly every name takes one word or two, and then the row stays in registers. */
static size_t
shared_features(const Target *target, const TlText *parts, size_t count)
{
	uint64_t short_row[2];

	if (target->words == 1)
		return count_shared(target->places, parts, count, short_row, 1);
	if (target->words == 2)
		return count_shared(target->places, parts, count, short_row, 2);
	tl_poll();
	return count_shared(target->places, parts, count, target->row, target->words);
}

/* Moves the last of some parts to where they share the most with the target, and returns that. */
static size_t
place_last_part(const Target *target, TlText *parts, size_t count)
{
	size_t best_place = count - 1;
	size_t best = shared_features(target, parts, count);

	for (size_t place = count - 1; place-- > 0;)
	{
		swap_with_previous(&parts[place + 1]);

		size_t shared = shared_features(target, parts, count);

		if (shared > best)
		{
			best = shared;
			best_place = place;
		}
	}
	for (size_t place = 1; place <= best_place; place++)
		swap_with_previous(&parts[place]);
	return best;
}

/* Reorders a name to fit another, a part at a time. Returns how many features they then share. */
static size_t
arrange(Name *name, const Name *other, TlArena *arena)
{
	Target target = make_target(other, arena);
	size_t shared = 0;
	size_t placed = 1;

	while (placed < TL_MIN(name->count, MAX_MOVED_PARTS))
		shared = place_last_part(&target, name->parts, ++placed);
	if (placed == 1 || placed < name->count)
		shared = shared_features(&target, name->parts, name->count);
	tl_free(target.places);
	return shared;
}

float
tl_compare_names(TlText a, TlText b, TlArena *scratch)
{
	Name names[] = {sorted_parts(a, scratch), sorted_parts(b, scratch)};

	if (names[0].count == 0 || names[1].count == 0)
		return 0;

	int order = compare_names(&names[0], &names[1]);

	if (order == 0)
		return 1;

	Name *more_parts = &names[order > 0];
	Name *fewer_parts = &names[order < 0];
	size_t shared = arrange(more_parts, fewer_parts, scratch);

	/* Each may divide what the other has whole: Abdul Rahman Alsayed, Abdulrahman Al Sayed. */
	if (fewer_parts->count > 1 && more_parts->count > 2 &&
		shared < TL_MIN(names[0].length, names[1].length))
	{
		size_t rearranged = arrange(fewer_parts, more_parts, scratch);

		shared = TL_MAX(shared, rearranged);
	}
	return (float) shared / (float) (names[0].length + names[1].length - shared);
}
