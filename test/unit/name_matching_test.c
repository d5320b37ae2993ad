/* Keys and similarity of random names, and the form of the lists that matching reads. */
#include "host.h"
#include "name_matching_check.h"

#include "base/buffer.h"
#include "romanize/matching/likeness.h"
#include "romanize/names/list_file.h"

#define ROUNDS 1500
#define MOST_SYMBOLS 80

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
		" ",   " ", " ",  " ",    "-",     "'",    "a",     "e",    "i",    "o",    "u",   "y",
		"h",   "j", "w",  "c",    "k",     "s",    "t",     "ng",   "zh",   "Park", "Yi",  "Rh",
		"ee",  "l", "7",  "ü",    "Ж",     "ия",   "عب",    "محمد", "כה",   "김민", "王",  "ki",
		"jul", "𓀀", ". ", " Mr ", " Mrs ", " al ", " bin ", " Le ", " II ", " V ",  " JC "};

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

static TlText
joined(const char *const *words, size_t count, TlArena *arena)
{
	TlBuffer name = {.arena = arena};

	for (size_t i = 0; i < count; i++)
	{
		tl_buffer_append(&name, tl_text(words[i]));
		tl_buffer_append_char(&name, ' ');
	}
	return tl_buffer_text(&name);
}

/* A name is found and accepted with a title, without its middle parts, and with an initial. */
static void
check_shorter_forms(uint64_t *seed, TlArena *arena)
{
	static const char *const words[] = {
		"Ivan", "Olga",   "Chen",     "Carlos", "Yusuf", "Julia",  "Wanda",    "Khalid", "Thomas",
		"Anna", "Okafor", "Petrovna", "Garcia", "Singh", "Nguyen", "Eriksson", "Philip", "Kim"};
	const char *whole[8];
	size_t count = 3 + random_below(seed, TL_LENGTH(whole) - 2);
	size_t first = random_below(seed, TL_LENGTH(words));

	for (size_t i = 0; i < count; i++)
		whole[i] = words[(first + 5 * i) % TL_LENGTH(words)];

	const char *last = whole[count - 1];
	const char *forms[][3] = {{"Dr.", whole[0], last},
							  {last, whole[0], ""},
							  {whole[0], "von", last},
							  {whole[0], (char[]){whole[1][0], '\0'}, last},
							  {last, (char[]){whole[0][0], '.', '\0'}, ""}};
	TlText name = joined(whole, count, arena);

	for (size_t i = 0; i < TL_LENGTH(forms); i++)
	{
		TlText form = joined(forms[i], TL_LENGTH(forms[i]), arena);
		bool is_scant = i == TL_LENGTH(forms) - 1 && count > 3;

		CHECK(share_a_key(name, form, arena), "%s does not find %s", form.bytes, name.bytes);
		CHECK(is_scant || similarity_of_names(name, form, arena) >= 0.8, "%s is not %s", form.bytes,
			  name.bytes);
	}
}

/* Some words are too long for the rows on the stack. */
static void
check_distance(uint64_t *seed, TlArena *arena)
{
	TlComparison comparison = {test_matcher(), arena, TL_NO_DOUBT};
	char symbols[2][MOST_SYMBOLS];
	TlText words[2];

	for (int side = 0; side < 2; side++)
	{
		words[side] = (TlText){symbols[side], random_below(seed, MOST_SYMBOLS)};
		for (size_t i = 0; i < words[side].length; i++)
			symbols[side][i] = "aeUkgSH\xC3\xFF"[random_below(seed, 9)];
	}

	uint32_t distance = tl_distance(&comparison, words[0], words[1]);
	TlText start = {words[0].bytes, words[0].length / 2};
	TlText rest = tl_text_between(tl_text_end(start), tl_text_end(words[0]));

	CHECK(distance == tl_distance(&comparison, words[1], words[0]), "not symmetric");
	CHECK(tl_distance(&comparison, words[0], words[0]) == 0, "a word differs from itself");
	CHECK(tl_distance(&comparison, words[0], tl_text("")) == tl_weight(&comparison, words[0]),
		  "leaving out a word does not cost its weight");
	CHECK(tl_distance(&comparison, words[0], rest) == tl_weight(&comparison, start),
		  "leaving out a start does not cost its weight");
}

static void
check_lists(void)
{
	const TlNameMatcher *matcher = test_matcher();
	size_t lines = 0;
	size_t listed_again = 0; /* a short form may have another role too */

	for (size_t i = 0; i < matcher->listed.count; i++)
		listed_again += matcher->listed.items[i].full_form.length > 0 &&
						matcher->listed.items[i].role != TL_ROLE_NAME;
	for (TlListReader entry = tl_list_open(tl_text("parts")); tl_list_next(&entry); lines++)
		for (const char *at = entry.key.bytes; at < tl_text_end(entry.key); at++)
			CHECK((*at >= 'a' && *at <= 'z') || tl_is_ascii_digit(*at) || *at == '.', "%.*s",
				  (int) entry.key.length, entry.key.bytes);
	CHECK(lines == matcher->listed.count + listed_again + matcher->endings.count +
					   matcher->derived.count + matcher->initials.count +
					   matcher->first_sounds.count,
		  "a word is twice in parts.list");
	for (TlListReader entry = tl_list_open(tl_text("costs")); tl_list_next(&entry);)
		CHECK(tl_ascii_prefix(entry.key) == entry.key.length && entry.value.length > 0 &&
				  tl_is_ascii_digit(entry.value.bytes[0]),
			  "%.*s", (int) entry.key.length, entry.key.bytes);
}

int
main(void)
{
	uint64_t seed = 15;

	check_lists();
	for (int round = 0; round < ROUNDS; round++)
	{
		TlArena *arena = tl_arena_create(NULL, "round");

		check_random_names(&seed, arena);
		check_accents(&seed, arena);
		check_shorter_forms(&seed, arena);
		check_distance(&seed, arena);
		tl_arena_destroy(arena);
	}
	return 0;
}
