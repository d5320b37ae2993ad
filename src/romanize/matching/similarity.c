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
 * order of either, except through compare_own_names() and compare_bound_parts().
 */
#include "romanize/matching/similarity.h"

#include "romanize/matching/joining.h"

/* The least that spare parts leave of a score. It is above 0.8, so alone they never refuse a name.
 */
#define ALL_SPARE 0.82

/* A part that need not be there counts as this much of a spare part. */
#define OPTIONAL_SPARE 0.1

/* One shared word is too little where a name has more. A word and an initial are enough. */
#define ENOUGH_EVIDENCE 1.5
#define INITIAL_EVIDENCE 0.5
#define TOO_LITTLE_EVIDENCE 0.7

/* The pairs that have been taken. */
typedef struct Tally
{
	size_t pairs;
	double sum; /* of their likenesses */
	double worst;
	double evidence; /* how many words they have in common */
	bool has_expanded_initial;
} Tally;

/* Order */

static int
compare_parts(const TlNamePart *a, const TlNamePart *b)
{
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
	if (parts->count <= TL_MOST_COMPARED_PARTS)
		return;

	TlBuffer rest = {.arena = parts->arena};

	for (size_t i = TL_MOST_COMPARED_PARTS - 1; i < parts->count; i++)
		tl_buffer_append(&rest, parts->items[i].letters);
	parts->items[TL_MOST_COMPARED_PARTS - 1] =
		(TlNamePart){TL_ROLE_NAME, .letters = tl_buffer_text(&rest)};
	parts->count = TL_MOST_COMPARED_PARTS;
}

/* Pairing off */

static double
evidence_of(const TlNamePart *part)
{
	if (tl_is_filler(part))
		return 0;
	return tl_is_word(part) ? 1 : INITIAL_EVIDENCE;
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
take_pair(const TlComparison *comparison, TlSide sides[2], TlPair pair, Tally *tally)
{
	TlNamePart halves[] = {sides[0].parts[pair.at[0]], sides[1].parts[pair.at[1]]};
	bool may_refuse =
		pair.distance > 0 && (tl_is_optional(&halves[0]) || tl_is_optional(&halves[1]));
	TlPartSet taken_before[] = {sides[0].taken, sides[1].taken};

	tl_take_part(&sides[0], pair.at[0]);
	tl_take_part(&sides[1], pair.at[1]);
	if (pair.distance > 0)
	{
		bool is_joined = tl_join_words(comparison, sides, halves, &pair);

		tl_reconsider_pair(comparison, halves, is_joined, &pair);
	}
	if (may_refuse && pair.likeness < TL_LEAST_OPTIONAL_LIKENESS)
	{
		sides[0].taken = taken_before[0];
		sides[1].taken = taken_before[1];
		return;
	}
	add_likeness(tally, pair.likeness);
	tally->evidence += TL_MIN(evidence_of(&halves[0]), evidence_of(&halves[1]));
	tally->has_expanded_initial |= tl_is_word(&halves[0]) != tl_is_word(&halves[1]);
}

static bool
is_free(TlSide sides[2], const TlPair *pair)
{
	return !tl_is_taken(&sides[0], pair->at[0]) && !tl_is_taken(&sides[1], pair->at[1]);
}

/* Equal parts go first, which spares comparing them with all the others. */
static void
take_equal_pairs(const TlComparison *comparison, TlSide sides[2], Tally *tally)
{
	for (size_t a = 0, b = 0; a < sides[0].count && b < sides[1].count;)
	{
		int order = compare_parts(&sides[0].parts[a], &sides[1].parts[b]);

		if (order == 0 && !tl_is_filler(&sides[0].parts[a]))
			take_pair(comparison, sides, (TlPair){{a, b}, .likeness = 1}, tally);
		a += order <= 0;
		b += order >= 0;
	}
}

static void
take_other_pairs(const TlComparison *comparison, TlSide sides[2], Tally *tally)
{
	TlPair pairs[TL_MOST_COMPARED_PARTS * TL_MOST_COMPARED_PARTS];
	size_t count = 0;

	for (size_t a = 0; a < sides[0].count; a++)
		for (size_t b = 0; b < sides[1].count && !tl_is_taken(&sides[0], a); b++)
		{
			if (tl_is_taken(&sides[1], b))
				continue;
			pairs[count] = tl_pair_of(comparison, &sides[0].parts[a], &sides[1].parts[b]);
			pairs[count].at[0] = a;
			pairs[count++].at[1] = b;
		}
	for (;;)
	{
		TlPair *best = NULL;

		for (TlPair *pair = pairs; pair < pairs + count; pair++)
			if (pair->rank > (best != NULL ? best->rank : 0) && is_free(sides, pair))
				best = pair;
		if (best == NULL)
			return;
		take_pair(comparison, sides, *best, tally);
		best->rank = 0;
	}
}

static const TlNamePart *
own_name(const TlSide *side)
{
	for (size_t at = 0; at < side->count; at++)
		if (side->parts[at].is_own_name)
			return &side->parts[at];
	return NULL;
}

/* Ali bin Hassan and Hassan bin Ali have the same parts, but each says which is his own. */
static void
compare_own_names(const TlComparison *comparison, TlSide sides[2], Tally *tally)
{
	const TlNamePart *a = own_name(&sides[0]);
	const TlNamePart *b = own_name(&sides[1]);

	if (a != NULL && b != NULL && tl_pair_of(comparison, a, b).rank < TL_LEAST_AGREEMENT)
		add_likeness(tally, TL_CONTRADICTION);
}

static bool
are_swapped(const TlNamePart *a, const TlNamePart *b)
{
	return tl_text_equal(a->bound_to, b->letters) && tl_text_equal(b->bound_to, a->letters) &&
		   !tl_text_equal(a->letters, b->letters);
}

/* Whether a side has that part too, bound to the same next one. J.R.J. has both orders. */
static bool
has_bound(const TlSide *side, const TlNamePart *part)
{
	for (size_t at = 0; at < side->count; at++)
		if (tl_text_equal(side->parts[at].letters, part->letters) &&
			tl_text_equal(side->parts[at].bound_to, part->bound_to))
			return true;
	return false;
}

/* Lists reorder words, but not what is inside one: Min-ji is not Ji-min, and J.A. is not A.J. */
static void
compare_bound_parts(TlSide sides[2], Tally *tally)
{
	for (const TlNamePart *a = sides[0].parts; a < sides[0].parts + sides[0].count; a++)
		for (size_t at = 0; a->bound_to.length > 0 && at < sides[1].count; at++)
			if (are_swapped(a, &sides[1].parts[at]) && !has_bound(&sides[1], a) &&
				!has_bound(&sides[0], &sides[1].parts[at]))
			{
				add_likeness(tally, TL_CONTRADICTION);
				return;
			}
}

static double
count_spare(const TlSide *side)
{
	double spare = 0;

	for (size_t at = 0; at < side->count; at++)
		if (!tl_is_taken(side, at))
			spare += tl_is_optional(&side->parts[at]) ? OPTIONAL_SPARE : 1;
	return spare;
}

/* The worst pair counts in full, and the mean of the others by half. */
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
tl_prepare_to_compare(TlNameMatcher *matcher, TlText written, TlText spelled, TlArena *arena,
					  TlComparedName *name, TlError *error)
{
	name->doubt = tl_doubt_of(written);
	tl_cut_into_parts(matcher, spelled, &name->parts, arena);
	sort_parts(&name->parts);
	limit_parts(&name->parts);
	return tl_encode_parts(&name->parts, &matcher->symbols, error);
}

float
tl_compare_names(const TlNameMatcher *matcher, const TlComparedName *a, const TlComparedName *b,
				 TlArena *scratch)
{
	bool is_swapped = compare_names(&a->parts, &b->parts) > 0;
	const TlNameParts *first = is_swapped ? &b->parts : &a->parts;
	const TlNameParts *second = is_swapped ? &a->parts : &b->parts;
	TlSide sides[] = {{first->items, first->count, .taken = 0},
					  {second->items, second->count, .taken = 0}};
	TlComparison comparison = {matcher, scratch, TL_MAX(a->doubt, b->doubt)};
	Tally tally = {.worst = 1};

	take_equal_pairs(&comparison, sides, &tally);
	take_other_pairs(&comparison, sides, &tally);
	compare_own_names(&comparison, sides, &tally);
	compare_bound_parts(sides, &tally);
	return (float) score(&tally, count_spare(&sides[0]) + count_spare(&sides[1]));
}
