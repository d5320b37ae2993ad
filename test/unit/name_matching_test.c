/* Keys and similarity of random names, and the bit-parallel comparison against a plain table. */
#include "host.h"
#include "name_matching_check.h"

#include "base/buffer.h"
#include "romanize/names/similarity.h"

#define ROUNDS 1000
#define MOST_FEATURES 200

static TlText
random_name(const char *const *pieces, size_t count, uint64_t *seed, TlArena *arena)
{
	TlBuffer name = {.arena = arena};
	size_t most_pieces = random_below(seed, 20) == 0 ? 100 : 12;

	for (size_t left = random_below(seed, most_pieces); left > 0; left--)
		tl_buffer_append(&name, tl_text(pieces[random_below(seed, count)]));
	return tl_buffer_text(&name);
}

static void
check_random_names(uint64_t *seed, TlArena *arena)
{
	static const char *const pieces[] = {
		" ", " ", " ", " ",  "-",  "'",    "a",  "e",    "i",    "o",  "u",   "y",  "h",
		"j", "w", "c", "k",  "s",  "t",    "ng", "zh",   "Park", "Yi", "Rh",  "ee", "l",
		"7", "ü", "Ж", "ия", "عب", "محمد", "כה", "김민", "王",   "ki", "jul", "𓀀"};

	check_names(random_name(pieces, TL_LENGTH(pieces), seed, arena),
				random_name(pieces, TL_LENGTH(pieces), seed, arena), *seed, arena);
}

static void
check_accents(uint64_t *seed, TlArena *arena)
{
	static const char *const accented[] = {"á", "È", "ï", "ô", "ü", "ý",       "ç", "Č", "ñ", "š",
										   "ž", "ł", "ğ", "ř", "ệ", "e\u0301", "h", "k", " "};
	static const char *const plain[] = {"a", "E", "i", "o", "u", "y", "c", "C", "n", "s",
										"z", "l", "g", "r", "e", "e", "h", "k", " "};
	uint64_t same_seed = *seed;
	TlText a = random_name(accented, TL_LENGTH(accented), seed, arena);
	TlText b = random_name(plain, TL_LENGTH(plain), &same_seed, arena);
	TlText key = key_of_name(a, arena);

	CHECK(tl_text_equal(key, key_of_name(b, arena)), "the keys of %s and %s", a.bytes, b.bytes);
	CHECK(similarity_of_names(a, b, arena) == (key.length > 0), "%s and %s", a.bytes, b.bytes);
}

static size_t
longest_common_subsequence(TlText a, TlText b)
{
	size_t row[MOST_FEATURES + 1] = {0};

	for (size_t i = 0; i < a.length; i++)
		for (size_t j = 1, diagonal = 0; j <= b.length; j++)
		{
			size_t above = row[j];

			row[j] = a.bytes[i] == b.bytes[j - 1] ? diagonal + 1 : TL_MAX(above, row[j - 1]);
			diagonal = above;
		}
	return row[b.length];
}

/* Few kinds of feature in long parts make carries that cross words. */
static void
check_single_parts(uint64_t *seed, TlArena *arena)
{
	char features[2][MOST_FEATURES];
	TlText parts[2];

	for (int side = 0; side < 2; side++)
	{
		size_t kinds = 1 + random_below(seed, 4);

		parts[side] = (TlText){features[side], 1 + random_below(seed, MOST_FEATURES)};
		for (size_t i = 0; i < parts[side].length; i++)
			features[side][i] = "AB\xC3\xFF"[random_below(seed, kinds)];
	}

	size_t shared = longest_common_subsequence(parts[0], parts[1]);

	CHECK(tl_compare_names(parts[0], parts[1], arena) ==
			  (float) shared / (float) (parts[0].length + parts[1].length - shared),
		  "%zu features are shared", shared);
}

int
main(void)
{
	uint64_t seed = 15;

	for (int round = 0; round < ROUNDS; round++)
	{
		TlArena *arena = tl_arena_create(NULL, "round");

		check_random_names(&seed, arena);
		check_accents(&seed, arena);
		check_single_parts(&seed, arena);
		tl_arena_destroy(arena);
	}
	return 0;
}
