/*
 * Two words are compared by a weighted edit distance. name_symbols.rules writes each as one symbol
 * to a sound, and costs.list makes the changes cheap in which spellings of one name often differ.
 * So Yusuf is nearer to Youssef than Kim is to Lim, though it takes more changes.
 */
#include "romanize/matching/likeness.h"

#include <unicode/uchar.h>

/* Two neighbours in each other's place are one slip of the fingers, unless they start the word. */
#define COST_OF_SWAP 9

/*
 * The distance at which the likeness is 0.8. Two names of five letters may differ in a vowel and a
 * similar consonant, but not in a consonant that sounds otherwise, which costs 20.
 */
#define ALLOWED_DISTANCE 6
#define ALLOWED_PER_SYMBOL 0.9

/* It is so many times greater where the vowels are a guess. */
#define ALLOWED_FOR_GUESSES 1.6

/* Unicode has Latin, then the other alphabets, then Vietnamese's letters, then Han and Hangul. */
#define FIRST_AFTER_LATIN 0x0370
#define FIRST_OF_VIETNAMESE 0x1E00
#define FIRST_OF_EAST_ASIA 0x3000

/* The rows for a word of up to so many symbols are on the stack. */
#define USUAL_SYMBOLS 32

/* A row has the distances of a start of `a` from every start of `b`. The last three are kept. */
static uint32_t
fill_rows(const TlCosts *costs, TlText a, TlText b, uint32_t *memory)
{
	const uint8_t *ours = (const uint8_t *) a.bytes;
	const uint8_t *theirs = (const uint8_t *) b.bytes;
	uint32_t *row = memory;
	uint32_t *above = row + b.length + 1;
	uint32_t *two_above = above + b.length + 1;

	row[0] = 0;
	for (size_t j = 0; j < b.length; j++)
		row[j + 1] = row[j] + costs->of_gap[theirs[j]];
	for (size_t i = 0; i < a.length; i++)
	{
		const uint8_t *change = costs->of_change[ours[i]];
		uint32_t gap = costs->of_gap[ours[i]];
		uint32_t *oldest = two_above;

		/* Our last two symbols in the other order, and their last two, as one number each. */
		uint32_t swapped = i > 1 ? (uint32_t) ours[i] << 8 | ours[i - 1] : UINT32_MAX;
		uint16_t their_two = 0;

		two_above = above;
		above = row;
		row = oldest;

		uint32_t least = row[0] = above[0] + gap;

		for (size_t j = 0; j < b.length; j++)
		{
			uint32_t from_above = TL_MIN(above[j] + change[theirs[j]], above[j + 1] + gap);

			their_two = (uint16_t) (their_two << 8 | theirs[j]);
			if (TL_UNLIKELY(their_two == swapped) && j > 1)
				from_above = TL_MIN(from_above, two_above[j - 1] + COST_OF_SWAP);
			row[j + 1] = least = TL_MIN(least + costs->of_gap[theirs[j]], from_above);
		}
		if (b.length > USUAL_SYMBOLS)
			tl_poll();
	}
	return row[b.length];
}

uint32_t
tl_distance(const TlComparison *comparison, TlText a, TlText b)
{
	/* Many names end alike, and leaving that out saves time. */
	while (a.length > 0 && b.length > 0 && tl_text_end(a)[-1] == tl_text_end(b)[-1])
	{
		a.length--;
		b.length--;
	}

	uint32_t usual[3 * (USUAL_SYMBOLS + 1)];
	uint32_t *rows = b.length <= USUAL_SYMBOLS
						 ? usual
						 : tl_alloc(comparison->scratch, 3 * (b.length + 1) * sizeof(uint32_t));
	uint32_t distance = fill_rows(&comparison->matcher->costs, a, b, rows);

	if (rows != usual)
		tl_free(rows);
	return distance;
}

uint32_t
tl_weight(const TlComparison *comparison, TlText symbols)
{
	uint32_t weight = 0;

	for (size_t i = 0; i < symbols.length; i++)
		weight += comparison->matcher->costs.of_gap[(uint8_t) symbols.bytes[i]];
	return weight;
}

/* The curve is flat near 1, where spellings of one name are, and never reaches 0. */
double
tl_likeness(const TlComparison *comparison, uint32_t distance, size_t symbols)
{
	double allowed = ALLOWED_DISTANCE + ALLOWED_PER_SYMBOL * (double) symbols;

	if (comparison->doubt >= TL_DOUBTFUL_VOWELS)
		allowed *= ALLOWED_FOR_GUESSES;

	double scale = 4 * allowed * allowed;

	return scale / (scale + (double) distance * distance);
}

/* A bit for each of the kinds a, e or i, and o or u, if the word has one run of vowels. Else 0. */
static unsigned
kinds_of_only_vowel(TlText word)
{
	unsigned kinds = 0;
	unsigned previous = 0;

	for (const char *at = word.bytes; at < tl_text_end(word); at++)
	{
		unsigned kind = *at == 'a'                               ? 1
						: *at == 'e' || *at == 'i' || *at == 'y' ? 2
						: *at == 'o' || *at == 'u'               ? 4
																 : 0;

		if (kind != 0 && previous == 0 && kinds != 0)
			return 0;
		kinds |= previous = kind;
	}
	return kinds;
}

bool
tl_vowels_differ(const TlComparison *comparison, TlText a, TlText b)
{
	unsigned ours = comparison->doubt < TL_SPELLED_BY_EAR ? kinds_of_only_vowel(a) : 0;
	unsigned theirs = ours != 0 ? kinds_of_only_vowel(b) : 0;

	return theirs != 0 && (ours & theirs) == 0;
}

static bool
ends_with(TlText word, TlText ending)
{
	return word.length > ending.length &&
		   memcmp(tl_text_end(word) - ending.length, ending.bytes, ending.length) == 0;
}

/*
 * 'm', 'w' or 0, by the word's ending. A listed name overrules that only in Latin letters, since
 * other scripts write Martine as they write Martin.
 */
static char
sex_of(const TlComparison *comparison, const TlNamePart *part)
{
	const TlListLines *endings = &comparison->matcher->endings;
	TlText word = part->letters;
	char last = tl_text_end(word)[-1];

	if (part->sex != 0 && comparison->doubt < TL_SPELLED_BY_EAR)
		return part->sex;
	for (const TlListLine *line = endings->items; line < endings->items + endings->count; line++)
		if (tl_text_end(line->key)[-1] == last && ends_with(word, line->key))
			return line->value.length > 0 ? line->value.bytes[0] : '\0';
	return '\0';
}

bool
tl_sexes_differ(const TlComparison *comparison, const TlNamePart *a, const TlNamePart *b)
{
	if (comparison->doubt == TL_DOUBTFUL_ENDINGS)
		return false;

	char one = sex_of(comparison, a);
	char other = sex_of(comparison, b);

	return one != '\0' && other != '\0' && one != other;
}

bool
tl_is_derived(const TlNameMatcher *matcher, TlText word)
{
	for (size_t i = 0; i < matcher->derived.count; i++)
		if (ends_with(word, matcher->derived.items[i].key))
			return true;
	return false;
}

/* К. may be Carl, but K. is not: one letter stands for another only if it was in another script. */
bool
tl_is_initial_of(const TlComparison *comparison, TlText initial, TlText word)
{
	const TlListLines *initials = &comparison->matcher->initials;
	bool is_transcribed = comparison->doubt >= TL_SPELLED_BY_EAR;

	if (tl_text_starts_with(word, initial))
		return true;
	for (const TlListLine *line = initials->items; line < initials->items + initials->count; line++)
		if (tl_text_equal(initial, line->key) && tl_text_starts_with(word, line->value) &&
			(is_transcribed || line->key.length > 1 || line->value.length > 1))
			return true;
	return false;
}

static TlDoubt
doubt_of_letter(uint32_t c)
{
	/* The scripts of India, Thai and Lao; and katakana, whose syllables all end in a vowel. */
	if ((c >= 0x0900 && c <= 0x0EFF) || (c >= U'ァ' && c <= U'ヺ'))
		return TL_DOUBTFUL_ENDINGS;

	/* Hebrew, Arabic and their neighbours; and their presentation forms. */
	if ((c >= 0x0590 && c <= 0x08FF) || (c >= 0xFB1D && c <= 0xFDFF) ||
		(c >= 0xFE70 && c <= 0xFEFC))
		return TL_DOUBTFUL_VOWELS;

	if (c >= FIRST_OF_EAST_ASIA)
		return TL_NO_DOUBT;
	return c < FIRST_OF_VIETNAMESE ? TL_SPELLED_BY_EAR : TL_SPELLED_BY_BEARER;
}

/* The first letter that is not Latin tells the script. */
TlDoubt
tl_doubt_of(TlText written)
{
	for (const char *at = written.bytes + tl_ascii_prefix(written); at < tl_text_end(written);)
	{
		TlChar c = tl_utf8_next(&at);

		if (c >= FIRST_AFTER_LATIN && u_isalpha(c))
			return doubt_of_letter(c);
	}
	return TL_SPELLED_BY_BEARER;
}
