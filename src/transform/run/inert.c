/*
 * A transform that removes accents leaves most scripts alone. A machine would still learn each of
 * their characters and copy it, so such text is recognized first, with no state and no output.
 *
 * Each rule needs one of a few characters in order to match, and so does each filter: its triggers.
 * If no character of a text is a trigger or has one as a part, only NFD and NFC have anything to
 * do. If the last of those is NFC and the text is in NFC already, it comes out as it went in.
 */
#include "transform/run/inert.h"

#include <unicode/uchar.h>

#include "transform/model/rule_set.h"

/* A scan cannot be cancelled. */
#define LONGEST_TEXT 65536

/* Scans that fail are wasted. So there is a pause if more than about one in three do. */
#define DOUBT_PER_FAILURE 2
#define MAX_DOUBT 64
#define TEXTS_PER_PAUSE 1024

#define MAX_DECOMPOSITION 8

/* What stands before the last byte of a character: nothing, C0 to DF, or E0 to EF and any byte. */
#define PREFIXES (0x100 + 0x1000)

/* How much of what follows a character NFC might join to it, or move before it. */
enum
{
	REACHES_NOTHING = 1,
	REACHES_JOINERS /* a mark adds its combining class, since it also reaches marks of lower ones */
};

/* A character may follow one whose reach it can stand. A trigger stands none. */
typedef struct Verdict
{
	uint8_t stands;
	uint8_t reach; /* 0 until the character is examined */
} Verdict;

typedef struct Row
{
	Verdict verdicts[0x100];
} Row;

/* Verdicts are filed by bytes, so nothing is decoded, and only well-formed ones are ever found. */
struct TlInertChars
{
	TlSet triggers;
	unsigned doubt;
	unsigned pause;
	TL_ARRAY(Row) rows; /* the first stays unexamined */
	uint16_t row_of[PREFIXES];
};

/* Stands for a transform that is more than rules, filters, NFD and NFC. */
static TlInertChars none;

typedef struct Survey
{
	TlSetBuilder triggers;
	bool ends_in_nfd;
} Survey;

/* SIZE_MAX if the set can match without any of its characters. */
static size_t
count_members(const TlSet *set)
{
	size_t members = 0;

	for (size_t i = 0; i < set->range_count; i++)
		members += (size_t) (set->ranges[i].last - set->ranges[i].first + 1);
	return set->string_count > 0 || tl_set_contains(set, TL_EDGE) ? SIZE_MAX : members;
}

/* Of the characters and sets that every match holds, the one with the fewest members. */
static void
find_rarest(TlPattern pattern, const TlElement **rarest, size_t *fewest)
{
	for (const TlElement *element = pattern.elements; element < pattern.elements + pattern.count;
		 element++)
	{
		if (element->optional)
			continue;
		if (element->kind == TL_ELEMENT_GROUP)
		{
			find_rarest(element->group->pattern, rarest, fewest);
			continue;
		}

		size_t members = element->kind == TL_ELEMENT_SET ? count_members(element->set) : 1;

		if (members < *fewest)
		{
			*rarest = element;
			*fewest = members;
		}
	}
}

/* A costly rule can use up the budget without ever matching. */
static bool
add_rule(Survey *survey, const TlRule *rule)
{
	const TlElement *rarest = NULL;
	size_t fewest = SIZE_MAX;

	find_rarest(tl_rule_ahead(rule), &rarest, &fewest);
	find_rarest(tl_rule_ante(rule), &rarest, &fewest);
	if (rarest == NULL || rule->is_costly)
		return false;
	if (rarest->kind == TL_ELEMENT_SET)
		tl_set_add_all(&survey->triggers, rarest->set);
	else
		tl_set_add_range(&survey->triggers, rarest->c, rarest->c);
	return true;
}

static bool
add_pass(Survey *survey, const TlPass *pass)
{
	UErrorCode status = U_ZERO_ERROR;

	switch (pass->kind)
	{
		case TL_PASS_SEQUENCE:
			for (size_t i = 0; i < pass->sequence.count; i++)
				if (!add_pass(survey, pass->sequence.children[i]))
					return false;
			return true;
		case TL_PASS_FILTER:
			tl_set_add_all(&survey->triggers, pass->filter.set);
			return true;
		case TL_PASS_RULES:
			for (size_t i = 0; i < pass->rules->count; i++, tl_poll())
				if (!add_rule(survey, &pass->rules->rules[i]))
					return false;
			return !pass->rules->is_costly;
		case TL_PASS_NORMALIZE:
			survey->ends_in_nfd = pass->normalizer == unorm2_getNFDInstance(&status);
			return survey->ends_in_nfd || pass->normalizer == unorm2_getNFCInstance(&status);
		default:
			return false;
	}
}

static TL_NEVER_INLINE TlInertChars *
survey_transform(TlMachineCache *cache, const TlPass *root)
{
	Survey survey = {.triggers.arena = cache->arena};
	TlInertChars *chars = &none;

	if (add_pass(&survey, root) && !survey.ends_in_nfd)
	{
		chars = tl_alloc_zero(cache->arena, sizeof(TlInertChars));
		TL_PUSH(cache->arena, chars->rows, (Row){0});
		chars->triggers = tl_set_view(&survey.triggers);
	}
	tl_cache_measure(cache);
	return chars;
}

static bool
holds_trigger(const TlSet *triggers, TlChar c)
{
	UErrorCode status = U_ZERO_ERROR;
	const UNormalizer2 *nfd = unorm2_getNFDInstance(&status);
	UChar parts[MAX_DECOMPOSITION];
	int32_t count = unorm2_getDecomposition(nfd, c, parts, TL_LENGTH(parts), &status);

	for (int32_t i = 0; i < count && U_SUCCESS(status); i++)
		if (U16_IS_SURROGATE(parts[i]) || tl_set_contains(triggers, parts[i]))
			return true;
	return U_FAILURE(status) || tl_set_contains(triggers, c);
}

static Verdict
verdict_on(const TlSet *triggers, TlChar c)
{
	UErrorCode status = U_ZERO_ERROR;
	const UNormalizer2 *nfc = unorm2_getNFCInstance(&status);
	int32_t is_nfc = u_getIntPropertyValue(c, UCHAR_NFC_QUICK_CHECK);
	uint8_t class = u_getCombiningClass(c);
	uint8_t reach = (uint8_t) (REACHES_JOINERS + class);

	if (U_FAILURE(status) || is_nfc == UNORM_NO || holds_trigger(triggers, c))
		return (Verdict){0, reach};
	return (Verdict){is_nfc == UNORM_MAYBE ? REACHES_NOTHING
					 : class > 0           ? reach
										   : UINT8_MAX,
					 class == 0 && unorm2_hasBoundaryAfter(nfc, c) ? REACHES_NOTHING : reach};
}

static TL_NEVER_INLINE Verdict
examine(TlMachineCache *cache, TlInertChars *chars, size_t prefix, TlText bytes)
{
	if (!tl_utf8_is_valid(bytes))
		return (Verdict){0};
	if (chars->row_of[prefix] == 0)
	{
		TL_PUSH(cache->arena, chars->rows, (Row){0});
		chars->row_of[prefix] = (uint16_t) (chars->rows.count - 1);
		tl_cache_note_addition(cache);
	}
	return chars->rows.items[chars->row_of[prefix]].verdicts[(uint8_t) tl_text_end(bytes)[-1]] =
			   verdict_on(&chars->triggers, tl_utf8_peek(bytes.bytes));
}

static inline bool
all_are_inert(TlMachineCache *cache, TlInertChars *chars, TlText text)
{
	const uint8_t *end = (const uint8_t *) tl_text_end(text);
	uint8_t reach = REACHES_NOTHING;

	for (const uint8_t *at = (const uint8_t *) text.bytes, *next; at < end; at = next)
	{
		size_t prefix = 0;

		next = at + 1;
		if (at[0] >= 0xE0)
		{
			if (TL_UNLIKELY(at[0] >= 0xF0))
				return false;
			prefix = (size_t) (at[0] - 0xDF) * 0x100 + at[1];
			next = at + 3;
		}
		else if (at[0] >= 0xC0)
		{
			prefix = at[0];
			next = at + 2;
		}

		Verdict verdict = chars->rows.items[chars->row_of[prefix]].verdicts[next[-1]];

		if (TL_UNLIKELY(verdict.stands < reach))
		{
			if (verdict.reach == 0)
				verdict = examine(cache, chars, prefix,
								  tl_text_between((const char *) at, (const char *) next));
			if (verdict.stands < reach)
				return false;
		}
		reach = verdict.reach;
	}
	return true;
}

bool
tl_is_inert(TlMachineCache *cache, TlPass *root, TlText bytes)
{
	if (TL_UNLIKELY(cache->is_due) || bytes.length > LONGEST_TEXT)
		return false;

	TlLearned *learned = tl_learned(cache, root);

	if (TL_UNLIKELY(learned->inert == NULL))
		learned->inert = survey_transform(cache, root);

	TlInertChars *chars = learned->inert;

	if (chars == &none || (chars->pause > 0 && --chars->pause > 0))
		return false;
	if (all_are_inert(cache, chars, bytes))
	{
		chars->doubt -= chars->doubt > 0;
		return true;
	}
	if ((chars->doubt += DOUBT_PER_FAILURE) > MAX_DOUBT)
	{
		chars->doubt = 0;
		chars->pause = TEXTS_PER_PAUSE;
	}
	return false;
}
