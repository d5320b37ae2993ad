#include "base/intern.h"

#include "base/edge_map.h"

#define FIRST_SLOT_COUNT 16

/* The last load overlaps those before it, so that only the shortest texts are read by the byte. */
uint32_t
tl_hash_text(TlText text)
{
	uint64_t hash = text.length;
	uint64_t word = 0;
	uint32_t halves[2];

	if (text.length >= sizeof(word))
	{
		for (size_t at = 0; at + sizeof(word) < text.length; at += sizeof(word))
		{
			memcpy(&word, text.bytes + at, sizeof(word));
			hash = tl_mix(hash ^ word);
		}
		memcpy(&word, tl_text_end(text) - sizeof(word), sizeof(word));
	}
	else if (text.length >= sizeof(*halves))
	{
		memcpy(&halves[0], text.bytes, sizeof(*halves));
		memcpy(&halves[1], tl_text_end(text) - sizeof(*halves), sizeof(*halves));
		word = (uint64_t) halves[0] << 32 | halves[1];
	}
	else
		for (size_t at = 0; at < text.length; at++)
			word = word << 8 | (uint8_t) text.bytes[at];
	return (uint32_t) tl_mix(hash ^ word);
}

/* The slot that holds the string, or the empty one where it belongs. */
static uint32_t *
find_slot(const TlInterner *interner, TlText text, uint32_t hash)
{
	for (size_t at = hash;; at++)
	{
		uint32_t *slot = &interner->slots[at & (interner->slot_count - 1)];

		if (*slot == 0 || (interner->strings.items[*slot - 1].hash == hash &&
						   tl_text_equal(tl_interned(interner, *slot - 1), text)))
			return slot;
	}
}

static void
grow_slots(TlInterner *interner)
{
	size_t count = TL_MAX(FIRST_SLOT_COUNT, interner->slot_count * 2);
	uint32_t *slots = tl_alloc_zero(interner->pool.arena, count * sizeof(uint32_t));

	tl_free(interner->slots);
	interner->slots = slots;
	interner->slot_count = count;
	for (uint32_t i = 0; i < interner->strings.count; i++)
		*find_slot(interner, tl_interned(interner, i), interner->strings.items[i].hash) = i + 1;
}

uint32_t
tl_intern(TlInterner *interner, TlText text)
{
	if (interner->strings.count * 2 >= interner->slot_count)
		grow_slots(interner);

	uint32_t hash = tl_hash_text(text);
	uint32_t *slot = find_slot(interner, text, hash);

	if (*slot == 0)
	{
		TlInterned string = {(uint32_t) interner->pool.length, (uint32_t) text.length, hash};

		tl_buffer_append(&interner->pool, text);
		TL_PUSH(interner->pool.arena, interner->strings, string);
		*slot = (uint32_t) interner->strings.count;
	}
	return *slot - 1;
}

uint32_t
tl_intern_find(const TlInterner *interner, TlText text)
{
	if (interner->slot_count == 0)
		return TL_NOT_INTERNED;
	return *find_slot(interner, text, tl_hash_text(text)) - 1;
}
