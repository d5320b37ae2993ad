/* Numbers distinct byte strings from 0, in the order of their first appearance. */
#ifndef TL_INTERN_H
#define TL_INTERN_H

#include "base/buffer.h"

#define TL_NOT_INTERNED UINT32_MAX

typedef struct TlInterned
{
	uint32_t offset;
	uint32_t length;
	uint32_t hash;
} TlInterned;

/* Starts as {.pool.arena = ...}. */
typedef struct TlInterner
{
	TlBuffer pool;
	TL_ARRAY(TlInterned) strings;
	uint32_t *slots; /* a string's number plus one */
	size_t slot_count;
} TlInterner;

uint32_t tl_hash_text(TlText text);

/* A new string is copied, and its number is the count of strings before the call. */
uint32_t tl_intern(TlInterner *interner, TlText text);

/* The string's number, or TL_NOT_INTERNED. */
uint32_t tl_intern_find(const TlInterner *interner, TlText text);

/* Valid until the next string is added. */
static inline TlText
tl_interned(const TlInterner *interner, uint32_t number)
{
	const TlInterned *string = &interner->strings.items[number];

	return (TlText){interner->pool.bytes + string->offset, string->length};
}

#endif
