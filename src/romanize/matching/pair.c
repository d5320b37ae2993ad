#include "romanize/matching/pair.h"

/* The rank of the pairs that are made of what nothing else wants. */
#define LAST_RANK 0.001

/* Of a word and its initial. A name with two initials and a spare part must still reach 0.8. */
#define INITIAL_LIKENESS 0.92

/*
 * What is left of a likeness if a small difference makes another name: Maria and Mario. It is just
 * under 0.8, so such a pair is refused, but still ranks above a stranger.
 */
#define OTHER_NAME 0.78

/* A short form has and lacks at least so many symbols: Ram for Ramchandra, not Ivan for Ivana. */
#define SHORTEST_SHORT_FORM 3
#define SHORTEST_REST 4
#define SHORT_FORM_LIKENESS 0.87

static TlPair
pair_of_numbers(const TlNamePart *a, const TlNamePart *b)
{
	if (a->number.length == 0 || b->number.length == 0)
		return (TlPair){.rank = 0};

	double likeness = tl_text_equal(a->number, b->number) ? 1 : TL_CONTRADICTION;

	return (TlPair){.likeness = likeness, .rank = likeness};
}

static TlPair
pair_with_initial(const TlComparison *comparison, const TlNamePart *initial,
				  const TlNamePart *other)
{
	if (tl_text_equal(initial->letters, other->letters))
		return (TlPair){.likeness = 1, .rank = 1};
	if (tl_is_filler(other))
		return (TlPair){.rank = 0};
	if (tl_is_initial_of(comparison, initial->letters, other->letters) ||
		(other->role == TL_ROLE_INITIAL &&
		 tl_is_initial_of(comparison, other->letters, initial->letters)))
		return (TlPair){.likeness = INITIAL_LIKENESS, .rank = TL_LEAST_AGREEMENT};
	return (TlPair){.likeness = TL_CONTRADICTION, .rank = tl_is_optional(other) ? 0 : LAST_RANK};
}

/* These go last, since a particle may be needed to join another word: Al Sayed, Alsayed. */
static TlPair
pair_of_fillers(const TlNamePart *a, const TlNamePart *b)
{
	double likeness = tl_text_equal(a->letters, b->letters)            ? 1
					  : a->sex != 0 && b->sex != 0 && a->sex != b->sex ? OTHER_NAME
																	   : 0;

	return (TlPair){.likeness = likeness, .rank = LAST_RANK * likeness};
}

/*
 * Many names in Latin letters start with an unrelated one of one syllable: Greenberg, Weiming.
 * Names in Han or Hangul are not shortened at all.
 */
static bool
may_be_short_form(const TlComparison *comparison, const TlNamePart *part)
{
	if (comparison->doubt == TL_SPELLED_BY_BEARER)
		return part->full_form.length > 0 || tl_count_syllables(part->letters) > 1;
	return comparison->doubt != TL_NO_DOUBT;
}

/* Bill is listed as short for William, and Narendra is the start of Narendrabhai. Otherwise 0. */
static double
likeness_as_short_form(const TlComparison *comparison, const TlNamePart *a, const TlNamePart *b)
{
	const TlNamePart *word = a->code.length > b->code.length ? a : b;
	const TlNamePart *shorter = word == a ? b : a;
	TlText start = shorter->code;

	if (tl_text_equal(a->full_form, b->letters) || tl_text_equal(b->full_form, a->letters))
		return SHORT_FORM_LIKENESS;
	if (start.length < SHORTEST_SHORT_FORM || word->code.length < start.length + SHORTEST_REST ||
		start.bytes[0] != word->code.bytes[0] || tl_is_filler(a) || tl_is_filler(b) ||
		!may_be_short_form(comparison, shorter))
		return 0;

	uint32_t distance = tl_distance(comparison, start, (TlText){word->code.bytes, start.length});
	double likeness = SHORT_FORM_LIKENESS * tl_likeness(comparison, distance, 2 * start.length);

	return likeness < TL_LEAST_AGREEMENT || tl_is_derived(comparison->matcher, word->letters)
			   ? 0
			   : likeness;
}

static TlPair
pair_of_words(const TlComparison *comparison, const TlNamePart *a, const TlNamePart *b)
{
	TlPair pair = {.distance = tl_distance(comparison, a->code, b->code)};

	pair.likeness = pair.rank =
		tl_likeness(comparison, pair.distance, a->code.length + b->code.length);
	if ((tl_is_filler(a) || tl_is_filler(b)) && pair.likeness < TL_LEAST_OPTIONAL_LIKENESS)
		pair.rank = 0;
	else if (pair.rank < TL_LEAST_AGREEMENT && likeness_as_short_form(comparison, a, b) > 0)
		pair.rank = TL_LEAST_AGREEMENT;
	return pair;
}

TlPair
tl_pair_of(const TlComparison *comparison, const TlNamePart *a, const TlNamePart *b)
{
	if (a->role == TL_ROLE_NUMBER || b->role == TL_ROLE_NUMBER)
		return pair_of_numbers(a, b);
	if (a->role == TL_ROLE_INITIAL)
		return pair_with_initial(comparison, a, b);
	if (b->role == TL_ROLE_INITIAL)
		return pair_with_initial(comparison, b, a);
	return tl_is_filler(a) && tl_is_filler(b) ? pair_of_fillers(a, b)
											  : pair_of_words(comparison, a, b);
}

/*
 * What is too slow to ask of every two words is asked of those that have been paired, if they
 * differ. Between two names in Han or Hangul, any difference makes another name.
 */
void
tl_reconsider_pair(const TlComparison *comparison, const TlNamePart halves[2], bool is_joined,
				   TlPair *pair)
{
	if ((comparison->doubt == TL_NO_DOUBT && pair->distance > 0) ||
		tl_sexes_differ(comparison, &halves[0], &halves[1]) ||
		(!is_joined && tl_vowels_differ(comparison, halves[0].letters, halves[1].letters)))
		pair->likeness *= OTHER_NAME;

	double as_short_form = likeness_as_short_form(comparison, &halves[0], &halves[1]);

	pair->likeness = TL_MAX(pair->likeness, as_short_form);
}
