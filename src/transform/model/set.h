/* Sets of characters and strings, as rules and filters write them. */
#ifndef TL_TRANSFORM_MODEL_SET_H
#define TL_TRANSFORM_MODEL_SET_H

#include "base/buffer.h"

/* A set that holds this character also matches at either edge of the text. */
#define TL_EDGE 0xFFFF

typedef struct TlRange
{
	TlChar first;
	TlChar last;
} TlRange;

typedef struct TlSet
{
	uint64_t ascii[2];
	const TlRange *ranges; /* ascending, never touching */
	const TlText *strings; /* ascending; each of two characters or more */
	uint32_t range_count;
	uint32_t string_count;
} TlSet;

/* Starts as {.arena = ...}. Members come in any order. */
typedef struct TlSetBuilder
{
	TlArena *arena;
	TL_ARRAY(TlRange) ranges;
	TL_ARRAY(TlText) strings;
	size_t merged_count; /* of ranges, when they were last merged */
} TlSetBuilder;

bool tl_set_search(const TlSet *set, TlChar c);

static inline bool
tl_set_contains(const TlSet *set, TlChar c)
{
	return c < 0x80 ? set->ascii[c >> 6] >> (c & 63) & 1 : tl_set_search(set, c);
}

static inline bool
tl_set_has_ascii(const TlSet *set)
{
	return (set->ascii[0] | set->ascii[1]) != 0;
}

/* The leading characters of a text that are members, or with wanted false, that are not. */
TlText tl_set_span(const TlSet *set, TlText text, bool wanted);

void tl_set_add_range(TlSetBuilder *builder, TlChar first, TlChar last);

/* The string must outlive the builder. */
void tl_set_add_string(TlSetBuilder *builder, TlText string);
void tl_set_add_all(TlSetBuilder *builder, const TlSet *other);

/* Keeps the members that are in the other set, or with wanted false, those that are not. */
void tl_set_keep(TlSetBuilder *builder, const TlSet *other, bool wanted);

/* The complement has no strings. */
void tl_set_invert(TlSetBuilder *builder);

/* The set as it stands, valid until the builder changes. */
TlSet tl_set_view(TlSetBuilder *builder);

const TlSet *tl_set_copy(TlArena *arena, const TlSet *set);

#endif
