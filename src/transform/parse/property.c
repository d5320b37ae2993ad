/*
 * ICU goes through all of Unicode to build a property's set, which can be most of the time of a
 * first call. So each set is built once, and all general categories come from one such walk.
 */
#include "transform/parse/property.h"

#include <stdio.h>

#include <unicode/uchar.h>
#include <unicode/uset.h>

#include "base/utf16.h"

#define MAX_KEPT_SETS 256
#define MIN_SHARED_RANGES 16
#define MAX_SHARED_RANGES 1024

/* Unicode 15 has about 4,000. */
#define MAX_CATEGORY_RANGES 8192

/* The mask of a pattern such as [:Lu:] or [:^Letter:], or 0 for any other. */
static uint32_t
categories_named(TlText pattern)
{
	char name[TL_MAX_PROPERTY_BYTES];
	bool is_inverted = pattern.bytes[2] == '^';
	TlText inner = tl_text_between(pattern.bytes + 2 + is_inverted, tl_text_end(pattern) - 2);

	if (pattern.bytes[0] != '[' || inner.length >= sizeof(name))
		return 0;
	for (size_t i = 0; i < inner.length; i++)
		if (!tl_is_ascii_letter(inner.bytes[i]))
			return 0;
	(void) snprintf(name, sizeof(name), "%.*s", (int) inner.length, inner.bytes);

	int32_t mask = u_getPropertyValueEnum(UCHAR_GENERAL_CATEGORY_MASK, name);

	return mask == UCHAR_INVALID_CODE ? 0 : is_inverted ? ~(uint32_t) mask : (uint32_t) mask;
}

/* ICU calls this, so it must not allocate. */
static UBool
note_category(const void *context, UChar32 start, UChar32 limit, UCharCategory category)
{
	TlProperties *properties = (TlProperties *) context;

	properties->categories.items[properties->categories.count++] =
		(TlCategoryRange){{start, limit - 1}, U_MASK(category)};
	return properties->categories.count < MAX_CATEGORY_RANGES;
}

static bool
add_categories(TlProperties *properties, uint32_t mask, TlSetBuilder *members)
{
	if (properties->categories.count == 0)
	{
		TL_RESERVE(properties->patterns.pool.arena, properties->categories, MAX_CATEGORY_RANGES);
		u_enumCharTypes(note_category, properties);
	}
	if (properties->categories.count == MAX_CATEGORY_RANGES)
		return false;
	for (size_t i = 0; i < properties->categories.count; i++)
	{
		TlCategoryRange item = properties->categories.items[i];

		if ((item.category_bit & mask) != 0)
			tl_set_add_range(members, item.range.first, item.range.last);
	}
	return true;
}

static void
close_icu_set(void *set)
{
	uset_close(set);
}

static bool
add_from_icu(TlText pattern, TlSetBuilder *members)
{
	UChar units[TL_MAX_PROPERTY_BYTES + TL_UTF8_MAX_BYTES];
	UErrorCode status = U_ZERO_ERROR;
	USet *set = uset_openPattern(units, tl_to_utf16(pattern, units), &status);

	if (U_FAILURE(status))
		return false;
	tl_arena_adopt(members->arena, close_icu_set, set);
	for (int32_t i = 0, count = uset_getItemCount(set); i < count; i++)
	{
		TlRange range;
		TlBuffer string = {.arena = members->arena};

		status = U_ZERO_ERROR;

		int32_t length =
			uset_getItem(set, i, &range.first, &range.last, units, TL_LENGTH(units), &status);

		if (length == 0)
			tl_set_add_range(members, range.first, range.last);
		else if (U_SUCCESS(status))
		{
			tl_buffer_append_utf16(&string, units, length);
			tl_set_add_string(members, tl_buffer_text(&string));
		}
	}
	return true;
}

const TlSet *
tl_set_share(TlProperties *properties, TlArena *otherwise, const TlSet *set)
{
	TlArena *arena = properties->patterns.pool.arena;

	if (set->string_count > 0 || set->range_count < MIN_SHARED_RANGES ||
		set->range_count > MAX_SHARED_RANGES)
		return tl_set_copy(otherwise, set);
	for (size_t i = 0; i < properties->shared.count; i++)
	{
		const TlSet *known = properties->shared.items[i];

		if (known->range_count == set->range_count &&
			memcmp(known->ranges, set->ranges, set->range_count * sizeof(TlRange)) == 0)
			return known;
	}
	if (properties->shared.count == MAX_KEPT_SETS)
		return tl_set_copy(otherwise, set);

	const TlSet *copy = tl_set_copy(arena, set);

	TL_PUSH(arena, properties->shared, copy);
	return copy;
}

/* NULL if ICU does not know the pattern. */
static const TlSet *
build_set(TlProperties *properties, TlText pattern, TlArena *scratch)
{
	TlArena *arena = properties->patterns.pool.arena;
	TlSetBuilder members = {.arena = tl_arena_create(scratch, "translit property")};
	uint32_t mask = categories_named(pattern);

	if (!(mask != 0 && add_categories(properties, mask, &members)) &&
		!add_from_icu(pattern, &members))
		return NULL;

	bool is_kept = properties->by_pattern.count < MAX_KEPT_SETS;
	TlSet view = tl_set_view(&members);
	const TlSet *set = tl_set_share(properties, is_kept ? arena : scratch, &view);

	tl_arena_destroy(members.arena);
	if (is_kept)
	{
		TL_RESERVE(arena, properties->by_pattern, properties->by_pattern.count + 1);
		tl_intern(&properties->patterns, pattern);
		properties->by_pattern.items[properties->by_pattern.count++] = set;
	}
	return set;
}

bool
tl_property_add(TlProperties *properties, TlText pattern, TlSetBuilder *members)
{
	uint32_t number = tl_intern_find(&properties->patterns, pattern);
	const TlSet *set = number != TL_NOT_INTERNED ? properties->by_pattern.items[number]
												 : build_set(properties, pattern, members->arena);

	if (set != NULL)
		tl_set_add_all(members, set);
	return set != NULL;
}
