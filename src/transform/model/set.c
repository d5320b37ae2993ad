#include "transform/model/set.h"

#include <stdlib.h>

#define MAX_UNMERGED_RANGES 8192

/* The first range that does not end before the character, or the count of ranges. */
static inline size_t
find_range(const TlSet *set, TlChar c)
{
	size_t low = 0;
	size_t high = set->range_count;

	while (low < high)
	{
		size_t middle = (low + high) / 2;

		if (c > set->ranges[middle].last)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

bool
tl_set_search(const TlSet *set, TlChar c)
{
	size_t i = find_range(set, c);

	return i < set->range_count && c >= set->ranges[i].first;
}

/* The longest range around a character that lies all inside the set, or all outside. */
static TlRange
range_around(const TlSet *set, TlChar c, bool *is_inside)
{
	size_t i = find_range(set, c);

	*is_inside = i < set->range_count && c >= set->ranges[i].first;
	if (*is_inside)
		return set->ranges[i];
	return (TlRange){i > 0 ? set->ranges[i - 1].last + 1 : 0,
					 (i < set->range_count ? set->ranges[i].first : TL_CODE_POINTS) - 1};
}

/* The letters of a word mostly lie in one range, so that is tried before any search. */
TlText
tl_set_span(const TlSet *set, TlText text, bool wanted)
{
	const char *end = text.bytes;
	TlRange last = {0, -1};

	for (const char *next = end; end < tl_text_end(text); end = next, tl_poll_at(end))
	{
		TlChar c = tl_utf8_next(&next);
		bool is_member = wanted;

		if (c < 0x80)
			is_member = tl_set_contains(set, c);
		else if (c < last.first || c > last.last)
			last = range_around(set, c, &is_member);
		if (is_member != wanted)
			break;
	}
	return tl_text_between(text.bytes, end);
}

void
tl_set_add_range(TlSetBuilder *builder, TlChar first, TlChar last)
{
	TL_PUSH(builder->arena, builder->ranges, (TlRange){first, last});
}

void
tl_set_add_string(TlSetBuilder *builder, TlText string)
{
	if (string.length == 0)
		return;

	const char *rest = string.bytes;
	TlChar first = tl_utf8_next(&rest);

	if (rest == tl_text_end(string))
		tl_set_add_range(builder, first, first);
	else
		TL_PUSH(builder->arena, builder->strings, string);
}

static int
compare_ranges(const void *a, const void *b)
{
	return ((const TlRange *) a)->first - ((const TlRange *) b)->first;
}

static int
compare_strings(const void *left, const void *right)
{
	const TlText *a = left;
	const TlText *b = right;
	int order = memcmp(a->bytes, b->bytes, TL_MIN(a->length, b->length));

	return order != 0 ? order : (a->length > b->length) - (a->length < b->length);
}

/* Rule files mostly list their members in order already. */
static void
sort(void *items, size_t count, size_t item_bytes, int (*compare)(const void *, const void *))
{
	const char *item = items;

	for (size_t i = 1; i < count; i++, item += item_bytes)
		if (compare(item, item + item_bytes) > 0)
		{
			qsort(items, count, item_bytes, compare);
			return;
		}
}

static void
merge_ranges(TlSetBuilder *builder)
{
	TlRange *ranges = builder->ranges.items;
	size_t kept = 0;

	sort(ranges, builder->ranges.count, sizeof(TlRange), compare_ranges);
	sort(builder->strings.items, builder->strings.count, sizeof(TlText), compare_strings);
	for (size_t i = 0; i < builder->ranges.count; i++)
	{
		if (kept > 0 && ranges[i].first <= ranges[kept - 1].last + 1)
			ranges[kept - 1].last = TL_MAX(ranges[kept - 1].last, ranges[i].last);
		else
			ranges[kept++] = ranges[i];
	}
	builder->merged_count = builder->ranges.count = kept;
}

void
tl_set_add_all(TlSetBuilder *builder, const TlSet *other)
{
	for (size_t i = 0; i < other->range_count; i++)
		TL_PUSH(builder->arena, builder->ranges, other->ranges[i]);
	for (size_t i = 0; i < other->string_count; i++)
		TL_PUSH(builder->arena, builder->strings, other->strings[i]);

	/* A sort cannot be cancelled, so repeated ranges are merged before there are many. */
	if (builder->ranges.count > 2 * builder->merged_count + MAX_UNMERGED_RANGES)
		merge_ranges(builder);
}

static void
invert_ranges(TlSetBuilder *builder)
{
	TlChar next = 0;
	size_t gaps = 0;

	merge_ranges(builder);
	for (size_t i = 0; i < builder->ranges.count; i++)
	{
		TlRange range = builder->ranges.items[i];

		if (range.first > next)
			builder->ranges.items[gaps++] = (TlRange){next, range.first - 1};
		next = range.last + 1;
	}
	builder->ranges.count = gaps;
	if (next < TL_CODE_POINTS)
		tl_set_add_range(builder, next, TL_CODE_POINTS - 1);
}

void
tl_set_invert(TlSetBuilder *builder)
{
	invert_ranges(builder);
	builder->strings.count = 0;
}

static bool
has_string(const TlSet *set, const TlText *string)
{
	return set->string_count > 0 && bsearch(string, set->strings, set->string_count, sizeof(TlText),
											compare_strings) != NULL;
}

void
tl_set_keep(TlSetBuilder *builder, const TlSet *other, bool wanted)
{
	TlSetBuilder unwanted = {.arena = builder->arena};
	size_t kept = 0;

	for (size_t i = 0; i < builder->strings.count; i++)
		if (has_string(other, &builder->strings.items[i]) == wanted)
			builder->strings.items[kept++] = builder->strings.items[i];
	builder->strings.count = kept;

	/* To remove characters is to add them to the complement. */
	tl_set_add_all(&unwanted, &(TlSet){.ranges = other->ranges, .range_count = other->range_count});
	if (wanted)
		invert_ranges(&unwanted);
	invert_ranges(builder);
	for (size_t i = 0; i < unwanted.ranges.count; i++)
		TL_PUSH(builder->arena, builder->ranges, unwanted.ranges.items[i]);
	invert_ranges(builder);
	tl_free(unwanted.ranges.items);
}

TlSet
tl_set_view(TlSetBuilder *builder)
{
	merge_ranges(builder);

	TlSet set = {.ranges = builder->ranges.items,
				 .strings = builder->strings.items,
				 .range_count = (uint32_t) builder->ranges.count,
				 .string_count = (uint32_t) builder->strings.count};

	for (size_t i = 0; i < set.range_count && set.ranges[i].first < 0x80; i++)
		for (TlChar c = set.ranges[i].first; c <= TL_MIN(set.ranges[i].last, 0x7F); c++)
			set.ascii[c >> 6] |= UINT64_C(1) << (c & 63);
	return set;
}

const TlSet *
tl_set_copy(TlArena *arena, const TlSet *set)
{
	size_t string_bytes = set->string_count * sizeof(TlText);
	size_t range_bytes = set->range_count * sizeof(TlRange);
	TlSet *copy = tl_alloc(arena, sizeof(TlSet) + string_bytes + range_bytes);
	TlText *strings = (TlText *) (copy + 1);
	TlRange *ranges = (TlRange *) (strings + set->string_count);

	*copy = *set;
	copy->strings = strings;
	copy->ranges = ranges;
	for (size_t i = 0; i < set->string_count; i++)
		strings[i] = (TlText){tl_text_copy(arena, set->strings[i]), set->strings[i].length};
	for (size_t i = 0; i < set->range_count; i++)
		ranges[i] = set->ranges[i];
	return copy;
}
