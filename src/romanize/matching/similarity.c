/*
 * The parts of two names are paired off, the likeliest pair first, until one name has none left.
 * The worst pair decides most of the score, and a part that is left over costs little:
 *
 *   Ivan Ivanovich Petrov, Ivan Petrov              two good pairs and a spare part: high
 *   Ivan Ivanovich Petrov, Ivan Ivanovich Sidorov   Petrov has only Sidorov to pair with: low
 *
 * A pair takes in more parts while that makes it fit better, so Abdul and Rahman pair with
 * Abdulrahman. A title, a particle or a number pairs only with its like, and is otherwise spare.
 *
 * The parts of each name are sorted first, and then the names. So the result cannot depend on the
 * order of either.
 */
#include "romanize/matching/similarity.h"

#include "romanize/matching/likeness.h"
#include "romanize/matching/parts.h"

/* This bounds the search. A name's shortest parts beyond so many are run together. */
#define MOST_PARTS 16

/* An initial or a short form waits until the words that are more alike than this have paired. */
#define LEAST_AGREEMENT 0.6

/* The rank of the pairs that are made of what nothing else wants. */
#define LAST_RANK 0.001

/* The likeness of a word and its initial, and of an initial or a number and another. */
#define INITIAL_LIKENESS 0.92
#define CONTRADICTION 0.3

/* What is left of a likeness if one half is a woman's and the other a man's. */
#define OTHER_SEX 0.78

/* A word that need not be there pairs only with one that is this like it. */
#define LEAST_OPTIONAL_LIKENESS 0.85

/* A short form has so many symbols, and lacks so many: Ram for Ramchandra, not Ivan for Ivana. */
#define SHORTEST_SHORT_FORM 3
#define SHORTEST_REST 4
#define SHORT_FORM_LIKENESS 0.87

/* A word joins a pair only if that cuts their distance by this share of the word's weight. */
#define LEAST_JOINED_GAIN 0.3

/* To save time, it is not tried where it is too long by so many symbols, or the pair is no name. */
#define MOST_OVERHANG 3
#define LONGEST_JOINED 64

/* What is left of a score as spare parts come to outnumber the pairs. */
#define ALL_SPARE 0.82

/* A part that need not be there counts as this much of a spare part. */
#define OPTIONAL_SPARE 0.1

/* One shared word is too little where a name has more. A word and an initial are enough. */
#define ENOUGH_EVIDENCE 1.5
#define INITIAL_EVIDENCE 0.5
#define TOO_LITTLE_EVIDENCE 0.7

/* A bit for each part of a name. */
typedef uint32_t PartSet;

typedef struct Side
{
	TlNameParts parts;
	PartSet taken;
} Side;

/* A part of each side, and later those that have joined them. */
typedef struct Pair
{
	size_t at[2];
	uint32_t distance; /* 0 unless both are words */
	double likeness;
	double rank; /* the highest is taken first, and one of 0 never */
} Pair;

/* The pairs that have been taken. */
typedef struct Tally
{
	size_t pairs;
	double sum; /* of their likenesses */
	double worst;
	double evidence; /* how many words they have in common */
	bool has_expanded_initial;
} Tally;

static bool
is_taken(const Side *side, size_t at)
{
	return side->taken >> at & 1;
}

static void
take(Side *side, size_t at)
{
	side->taken |= (PartSet) 1 << at;
}

/* Order */

static int
compare_parts(const void *one, const void *other)
{
	const TlNamePart *a = one;
	const TlNamePart *b = other;

	if (a->letters.length != b->letters.length)
		return a->letters.length > b->letters.length ? -1 : 1;

	int order = memcmp(a->letters.bytes, b->letters.bytes, a->letters.length);

	if (order == 0)
		order = (int) a->role - (int) b->role;
	return order != 0 ? order : (a->number.length > 0) - (b->number.length > 0);
}

static int
compare_names(const TlNameParts *a, const TlNameParts *b)
{
	int order = (a->count < b->count) - (a->count > b->count);

	for (size_t i = 0; order == 0 && i < a->count; i++)
		order = compare_parts(&a->items[i], &b->items[i]);
	return order;
}

/* Longest first. There are so few that sorting by insertion is quickest. */
static void
sort_parts(TlNameParts *parts)
{
	for (size_t sorted = 1; sorted < parts->count; sorted++)
	{
		TlNamePart part = parts->items[sorted];
		size_t at = sorted;

		for (; at > 0 && compare_parts(&part, &parts->items[at - 1]) < 0; at--)
			parts->items[at] = parts->items[at - 1];
		parts->items[at] = part;
	}
}

static void
limit_parts(TlNameParts *parts)
{
	if (parts->count <= MOST_PARTS)
		return;

	TlBuffer rest = {.arena = parts->arena};

	for (size_t i = MOST_PARTS - 1; i < parts->count; i++)
		tl_buffer_append(&rest, parts->items[i].letters);
	parts->items[MOST_PARTS - 1] = (TlNamePart){TL_ROLE_NAME, .letters = tl_buffer_text(&rest)};
	parts->count = MOST_PARTS;
}

/* One pair */

static bool
is_word(const TlNamePart *part)
{
	return part->role != TL_ROLE_INITIAL && part->role != TL_ROLE_NUMBER;
}

static bool
is_filler(const TlNamePart *part)
{
	return part->role == TL_ROLE_TITLE || part->role == TL_ROLE_PARTICLE;
}

/* Such a part contradicts nothing. */
static bool
is_optional(const TlNamePart *part)
{
	return is_filler(part) || part->role == TL_ROLE_DOUBTFUL;
}

static Pair
pair_of_numbers(const TlNamePart *a, const TlNamePart *b)
{
	if (a->number.length == 0 || b->number.length == 0)
		return (Pair){.rank = 0};

	double likeness = tl_text_equal(a->number, b->number) ? 1 : CONTRADICTION;

	return (Pair){.likeness = likeness, .rank = likeness};
}

static Pair
pair_with_initial(const TlNameMatcher *matcher, const TlNamePart *initial, const TlNamePart *other)
{
	if (tl_text_equal(initial->letters, other->letters))
		return (Pair){.likeness = 1, .rank = 1};
	if (is_filler(other))
		return (Pair){.rank = 0};
	if (tl_is_initial_of(matcher, initial->letters, other->letters) ||
		(other->role == TL_ROLE_INITIAL &&
		 tl_is_initial_of(matcher, other->letters, initial->letters)))
		return (Pair){.likeness = INITIAL_LIKENESS, .rank = LEAST_AGREEMENT};
	return (Pair){.likeness = CONTRADICTION, .rank = is_optional(other) ? 0 : LAST_RANK};
}

/* These go last, since a particle may be needed to join another word: Al Sayed, Alsayed. */
static Pair
pair_of_fillers(const TlNamePart *a, const TlNamePart *b)
{
	double likeness = tl_text_equal(a->letters, b->letters)            ? 1
					  : a->sex != 0 && b->sex != 0 && a->sex != b->sex ? OTHER_SEX
																	   : 0;

	return (Pair){.likeness = likeness, .rank = LAST_RANK * likeness};
}

/* Ben for Benjamin, or Ram for Ramchandra, of which it may be one part. 0 if it is no such. */
static double
likeness_as_short_form(const TlComparison *comparison, const TlNamePart *a, const TlNamePart *b)
{
	const TlNamePart *word = a->code.length > b->code.length ? a : b;
	TlText start = word == a ? b->code : a->code;

	if (start.length < SHORTEST_SHORT_FORM || word->code.length < start.length + SHORTEST_REST ||
		start.bytes[0] != word->code.bytes[0] || is_filler(a) || is_filler(b))
		return 0;

	uint32_t distance = tl_distance(comparison, start, (TlText){word->code.bytes, start.length});
	double likeness = SHORT_FORM_LIKENESS * tl_likeness(comparison, distance, 2 * start.length);

	return likeness < LEAST_AGREEMENT || tl_is_derived(comparison->matcher, word->letters)
			   ? 0
			   : likeness;
}

static Pair
pair_of_words(TlComparison *comparison, const TlNamePart *a, const TlNamePart *b)
{
	Pair pair = {.distance = tl_distance(comparison, a->code, b->code)};

	pair.likeness = pair.rank =
		tl_likeness(comparison, pair.distance, a->code.length + b->code.length);
	if ((is_filler(a) || is_filler(b)) && pair.likeness < LEAST_OPTIONAL_LIKENESS)
		pair.rank = 0;
	else if (pair.rank < LEAST_AGREEMENT && likeness_as_short_form(comparison, a, b) > 0)
		pair.rank = LEAST_AGREEMENT;
	return pair;
}

static Pair
pair_of(TlComparison *comparison, const TlNamePart *a, const TlNamePart *b)
{
	if (a->role == TL_ROLE_NUMBER || b->role == TL_ROLE_NUMBER)
		return pair_of_numbers(a, b);
	if (a->role == TL_ROLE_INITIAL)
		return pair_with_initial(comparison->matcher, a, b);
	if (b->role == TL_ROLE_INITIAL)
		return pair_with_initial(comparison->matcher, b, a);
	return is_filler(a) && is_filler(b) ? pair_of_fillers(a, b) : pair_of_words(comparison, a, b);
}

/* Joined parts */

/* One half of a pair, made of one word or of several. */
typedef struct Half
{
	TlText letters; /* of its last word, which has its ending */
	size_t words;
	size_t seams[MOST_PARTS + 1]; /* where each word starts in the symbols, and the last ends */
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
join_a_word(TlComparison *comparison, Side *side, Half *half, TlText other, Pair *pair)
{
	double distance_before = pair->distance;
	size_t best_at = MOST_PARTS;
	Half best;

	for (size_t at = 0; at < side->parts.count; at++)
	{
		const TlNamePart *word = &side->parts.items[at];
		size_t length = symbols_of(half).length + word->code.length;

		if (is_taken(side, at) || !is_word(word) || length > other.length + MOST_OVERHANG)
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
	if (best_at == MOST_PARTS)
		return false;
	*half = best;
	take(side, best_at);
	return true;
}

static bool
has_free_part(const Side *side)
{
	return side->taken + 1 != (PartSet) 1 << side->parts.count;
}

/* Lengthens the shorter word of a pair with others, and then whichever is the shorter. */
static void
join_words(TlComparison *comparison, Side *sides[2], TlNamePart words[2], Pair *pair)
{
	size_t shorter = words[1].code.length < words[0].code.length;
	Half halves[2];

	if (!has_free_part(sides[shorter]) || words[!shorter].code.length > LONGEST_JOINED)
		return;
	for (int i = 0; i < 2; i++)
		insert_word(&(Half){.words = 0}, 0, &words[i], &halves[i]);
	while (symbols_of(&halves[!shorter]).length <= LONGEST_JOINED &&
		   join_a_word(comparison, sides[shorter], &halves[shorter], symbols_of(&halves[!shorter]),
					   pair))
	{
		TlText symbols = symbols_of(&halves[shorter]);

		words[shorter] =
			(TlNamePart){TL_ROLE_NAME, .letters = halves[shorter].letters,
						 .code = {tl_text_copy(comparison->scratch, symbols), symbols.length}};
		shorter = words[1].code.length < words[0].code.length;
	}
}

/* All pairs */

static double
evidence_of(const TlNamePart *part)
{
	if (is_filler(part))
		return 0;
	return is_word(part) ? 1 : INITIAL_EVIDENCE;
}

/* What is too slow to ask of every two words is asked of those that have been paired. */
static void
reconsider(TlComparison *comparison, Side *sides[2], TlNamePart halves[2], Pair *pair)
{
	join_words(comparison, sides, halves, pair);
	if (tl_endings_differ(comparison, halves[0].letters, halves[1].letters))
		pair->likeness *= OTHER_SEX;

	double as_short_form = likeness_as_short_form(comparison, &halves[0], &halves[1]);

	pair->likeness = TL_MAX(pair->likeness, as_short_form);
}

static void
add_likeness(Tally *tally, double likeness)
{
	tally->pairs++;
	tally->sum += likeness;
	tally->worst = TL_MIN(tally->worst, likeness);
}

/* Does nothing if a half need not be there, and turns out to be too unlike the other. */
static void
take_pair(TlComparison *comparison, Side *sides[2], Pair pair, Tally *tally)
{
	TlNamePart halves[] = {sides[0]->parts.items[pair.at[0]], sides[1]->parts.items[pair.at[1]]};
	bool may_refuse = pair.distance > 0 && (is_optional(&halves[0]) || is_optional(&halves[1]));
	PartSet taken_before[] = {sides[0]->taken, sides[1]->taken};

	take(sides[0], pair.at[0]);
	take(sides[1], pair.at[1]);
	if (pair.distance > 0)
		reconsider(comparison, sides, halves, &pair);
	if (may_refuse && pair.likeness < LEAST_OPTIONAL_LIKENESS)
	{
		sides[0]->taken = taken_before[0];
		sides[1]->taken = taken_before[1];
		return;
	}
	add_likeness(tally, pair.likeness);
	tally->evidence += TL_MIN(evidence_of(&halves[0]), evidence_of(&halves[1]));
	tally->has_expanded_initial |= is_word(&halves[0]) != is_word(&halves[1]);
}

static bool
is_free(Side *sides[2], const Pair *pair)
{
	return !is_taken(sides[0], pair->at[0]) && !is_taken(sides[1], pair->at[1]);
}

/* Equal parts go first, which spares comparing them with all the others. */
static void
take_equal_pairs(TlComparison *comparison, Side *sides[2], Tally *tally)
{
	for (size_t a = 0, b = 0; a < sides[0]->parts.count && b < sides[1]->parts.count;)
	{
		int order = compare_parts(&sides[0]->parts.items[a], &sides[1]->parts.items[b]);

		if (order == 0 && !is_filler(&sides[0]->parts.items[a]))
			take_pair(comparison, sides, (Pair){{a, b}, .likeness = 1}, tally);
		a += order <= 0;
		b += order >= 0;
	}
}

static void
take_other_pairs(TlComparison *comparison, Side *sides[2], Tally *tally)
{
	Pair pairs[MOST_PARTS * MOST_PARTS];
	size_t count = 0;

	for (size_t a = 0; a < sides[0]->parts.count; a++)
		for (size_t b = 0; b < sides[1]->parts.count && !is_taken(sides[0], a); b++)
		{
			if (is_taken(sides[1], b))
				continue;
			pairs[count] =
				pair_of(comparison, &sides[0]->parts.items[a], &sides[1]->parts.items[b]);
			pairs[count].at[0] = a;
			pairs[count++].at[1] = b;
		}
	for (;;)
	{
		Pair *best = NULL;

		for (Pair *pair = pairs; pair < pairs + count; pair++)
			if (pair->rank > (best != NULL ? best->rank : 0) && is_free(sides, pair))
				best = pair;
		if (best == NULL)
			return;
		take_pair(comparison, sides, *best, tally);
		best->rank = 0;
	}
}

static const TlNamePart *
own_name(const Side *side)
{
	for (size_t at = 0; at < side->parts.count; at++)
		if (side->parts.items[at].is_own_name)
			return &side->parts.items[at];
	return NULL;
}

/* Ali bin Hassan and Hassan bin Ali have the same parts, but each says which is his own. */
static void
compare_own_names(TlComparison *comparison, Side *sides[2], Tally *tally)
{
	const TlNamePart *a = own_name(sides[0]);
	const TlNamePart *b = own_name(sides[1]);

	if (a != NULL && b != NULL && pair_of_words(comparison, a, b).rank < LEAST_AGREEMENT)
		add_likeness(tally, CONTRADICTION);
}

static double
count_spare(const Side *side)
{
	double spare = 0;

	for (size_t at = 0; at < side->parts.count; at++)
		if (!is_taken(side, at))
			spare += is_optional(&side->parts.items[at]) ? OPTIONAL_SPARE : 1;
	return spare;
}

static double
score(const Tally *tally, double spare)
{
	if (tally->pairs == 0)
		return 0;

	double pairs = (double) tally->pairs;
	double others = tally->pairs > 1 ? (tally->sum - tally->worst) / (pairs - 1) : 1;
	double result = tally->worst * (1 + others) / 2;

	result *= ALL_SPARE + (1 - ALL_SPARE) * pairs / (pairs + spare);
	if (tally->evidence < ENOUGH_EVIDENCE && (spare >= 1 || tally->has_expanded_initial))
		result *= TOO_LITTLE_EVIDENCE;
	return result;
}

bool
tl_compare_names(TlNameMatcher *matcher, TlComparedName a, TlComparedName b, TlArena *scratch,
				 float *similarity, TlError *error)
{
	Side both[2];

	for (int i = 0; i < 2; i++)
	{
		tl_cut_into_parts(matcher, (i == 0 ? a : b).spelled, &both[i].parts, scratch);
		sort_parts(&both[i].parts);
		limit_parts(&both[i].parts);
		both[i].taken = 0;
		if (!tl_encode_parts(&both[i].parts, &matcher->symbols, error))
			return false;
	}

	bool is_swapped = compare_names(&both[0].parts, &both[1].parts) > 0;
	Side *sides[] = {&both[is_swapped], &both[!is_swapped]};
	TlDoubt doubts[] = {tl_doubt_of(a.written), tl_doubt_of(b.written)};
	TlComparison comparison = {matcher, scratch, TL_MAX(doubts[0], doubts[1])};
	Tally tally = {.worst = 1};

	take_equal_pairs(&comparison, sides, &tally);
	take_other_pairs(&comparison, sides, &tally);
	compare_own_names(&comparison, sides, &tally);
	*similarity = (float) score(&tally, count_spare(sides[0]) + count_spare(sides[1]));
	return true;
}
