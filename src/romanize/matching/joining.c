/*
 * Any free word may join, at any place, so that the order of a name's words does not matter:
 * Putin and Vladimir become VladimirPutin, and Berg takes in first van and then der.
 */
#include "romanize/matching/joining.h"

/* A word joins a pair only if that cuts their distance by this share of the word's weight. */
#define LEAST_JOINED_GAIN 0.3

/* To save time, a word is not tried if its half would outgrow the other by more symbols than this.
 */
#define MOST_OVERHANG 3

/* No name has a word of more symbols, and the limit lets a half live on the stack. */
#define LONGEST_JOINED 64

/* One half of a pair, made of one word or of several. */
typedef struct Half
{
	TlText letters; /* of its last word, which has its ending */
	size_t words;

	/* Where each word starts in the symbols, and where the last ends. */
	size_t seams[TL_MOST_COMPARED_PARTS + 1];
	char symbols[LONGEST_JOINED + MOST_OVERHANG];
} Half;

static TlText
symbols_of(const Half *half)
{
	return (TlText){half->symbols, half->seams[half->words]};
}

/* Stores a half that has one more word, at a seam of the old one. */
static void
insert_word(const Half *old, size_t seam, const TlNamePart *word, Half *half)
{
	size_t start = old->seams[seam];

	half->letters = seam == old->words ? word->letters : old->letters;
	half->words = old->words + 1;
	for (size_t i = 0; i <= half->words; i++)
		half->seams[i] = i <= seam ? old->seams[i] : old->seams[i - 1] + word->code.length;
	memcpy(half->symbols, old->symbols, start);
	memcpy(half->symbols + start, word->code.bytes, word->code.length);
	memcpy(half->symbols + start + word->code.length, old->symbols + start,
		   old->seams[old->words] - start);
}

/* Adds a free word of its side to a half, if one brings it nearer to the other half. */
static bool
join_a_word(const TlComparison *comparison, TlSide *side, Half *half, TlText other, TlPair *pair)
{
	double distance_before = pair->distance;
	size_t best_at = TL_MOST_COMPARED_PARTS;
	Half best;

	for (size_t at = 0; at < side->count; at++)
	{
		const TlNamePart *word = &side->parts[at];
		size_t length = symbols_of(half).length + word->code.length;

		if (tl_is_taken(side, at) || !tl_is_word(word) || length > other.length + MOST_OVERHANG)
			continue;

		double needed = distance_before - LEAST_JOINED_GAIN * tl_weight(comparison, word->code);

		for (size_t seam = 0; seam <= half->words && needed >= 0; seam++)
		{
			Half longer;

			insert_word(half, seam, word, &longer);

			uint32_t distance = tl_distance(comparison, other, symbols_of(&longer));
			double likeness = tl_likeness(comparison, distance, other.length + length);

			if (distance > needed || likeness <= pair->likeness)
				continue;
			best = longer;
			best_at = at;
			pair->distance = distance;
			pair->likeness = likeness;
		}
	}
	if (best_at == TL_MOST_COMPARED_PARTS)
		return false;
	*half = best;
	tl_take_part(side, best_at);
	return true;
}

static bool
has_free_part(const TlSide *side)
{
	return side->taken + 1 != (TlPartSet) 1 << side->count;
}

bool
tl_join_words(const TlComparison *comparison, TlSide sides[2], TlNamePart words[2], TlPair *pair)
{
	size_t shorter = words[1].code.length < words[0].code.length;
	Half halves[2];

	if (!has_free_part(&sides[shorter]) || words[!shorter].code.length > LONGEST_JOINED)
		return false;
	for (int i = 0; i < 2; i++)
		insert_word(&(Half){.words = 0}, 0, &words[i], &halves[i]);
	while (symbols_of(&halves[!shorter]).length <= LONGEST_JOINED &&
		   join_a_word(comparison, &sides[shorter], &halves[shorter], symbols_of(&halves[!shorter]),
					   pair))
	{
		TlText symbols = symbols_of(&halves[shorter]);

		words[shorter] =
			(TlNamePart){TL_ROLE_NAME, .letters = halves[shorter].letters,
						 .code = {tl_text_copy(comparison->scratch, symbols), symbols.length}};
		shorter = words[1].code.length < words[0].code.length;
	}
	return halves[0].words + halves[1].words > 2;
}
