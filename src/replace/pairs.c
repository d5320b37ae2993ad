#include "replace/pairs.h"

/* How many slots are fetched from memory side by side while indexing. */
#define BATCH 32

/* An index of up to this size is kept nearly empty, so that a search ends at its first slot. */
#define SPARSE_SLOTS 32768

typedef struct TlPairSlot
{
	uint32_t hash; /* 0 in a free slot */
	uint32_t offset;
} Slot;

static inline uint64_t
load_4(const char *bytes)
{
	uint32_t word;

	memcpy(&word, bytes, sizeof(word));
	return word;
}

static inline uint64_t
load_halves(const char *low, const char *high)
{
	return load_4(low) | load_4(high) << 32;
}

static inline uint64_t
mix(uint64_t word)
{
	word *= UINT64_C(0x9E3779B97F4A7C15);
	return (word ^ word >> 32) * UINT64_C(0xD6E8FEB86659FD93);
}

/* A key's last 16 bytes, or all of a shorter one. Short keys of one length differ only if these do.
 */
typedef struct Ending
{
	uint64_t first;
	uint64_t second;
} Ending;

/* Overlapping loads cover every length from 4 to 16 with no branch to mispredict. */
static inline Ending
ending_of(TlText key)
{
	const uint8_t *bytes = (const uint8_t *) key.bytes;
	const char *end = tl_text_end(key);
	size_t length = TL_MIN(key.length, sizeof(Ending));
	size_t inset = length / 8 * 4;

	if (length >= 4)
		return (Ending){load_halves(end - length, end - length + inset),
						load_halves(end - 4 - inset, end - 4)};
	if (length > 0)
		return (Ending){0, bytes[0] << 16 | bytes[length / 2] << 8 | bytes[length - 1]};
	return (Ending){0, 0};
}

static inline uint32_t
hash_key(const TlPairs *pairs, TlText key)
{
	uint64_t hash = pairs->seed * (2 * key.length + 1);
	Ending ending = ending_of(key);

	for (size_t at = 0; at + sizeof(Ending) < key.length; at += 8)
		hash = mix(hash ^ load_halves(key.bytes + at, key.bytes + at + 4));
	return (uint32_t) (mix(mix(hash ^ ending.first) ^ ending.second) >> 32) | 1;
}

static inline bool
keys_are_equal(TlText a, TlText b)
{
	if (a.length != b.length || a.length > sizeof(Ending))
		return tl_text_equal(a, b);

	Ending of_a = ending_of(a);
	Ending of_b = ending_of(b);

	return ((of_a.first ^ of_b.first) | (of_a.second ^ of_b.second)) == 0;
}

static inline Slot *
home_slot(const TlPairs *pairs, uint32_t hash)
{
	return &pairs->slots[(uint64_t) hash * pairs->slot_count >> 32];
}

/* The slot that holds the key, or else the free one where it belongs. */
static inline Slot *
slot_for(const TlPairs *pairs, TlText key, uint32_t hash)
{
	Slot *slot = home_slot(pairs, hash);

	while (slot->hash != 0 &&
		   (slot->hash != hash || !keys_are_equal(tl_pair_at(pairs, slot->offset).key, key)))
		if (++slot == pairs->slots + pairs->slot_count)
			slot = pairs->slots;
	return slot;
}

void
tl_pairs_add(TlPairs *pairs, TlText key, TlText replacement)
{
	bool is_null = replacement.bytes == NULL;
	TlPairHeader header = {(uint32_t) key.length,
						   is_null ? TL_NULL_LENGTH : (uint32_t) replacement.length};

	tl_buffer_append(&pairs->store, (TlText){(const char *) &header, sizeof(header)});
	tl_buffer_append(&pairs->store, key);
	if (!is_null)
		tl_buffer_append(&pairs->store, replacement);
	pairs->count++;
	pairs->key_bytes += key.length;
	pairs->longest_key = TL_MAX(pairs->longest_key, key.length);
}

static bool
same_replacement(TlText a, TlText b)
{
	return a.bytes == NULL || b.bytes == NULL ? a.bytes == b.bytes : tl_text_equal(a, b);
}

static bool
insert(TlPairs *pairs, Slot entry, TlConflict *conflict)
{
	TlPair pair = tl_pair_at(pairs, entry.offset);
	Slot *slot = slot_for(pairs, pair.key, entry.hash);

	if (slot->hash == 0)
	{
		*slot = entry;
		return true;
	}
	*conflict = (TlConflict){tl_pair_at(pairs, slot->offset), pair};
	return same_replacement(conflict->first.replacement, pair.replacement);
}

/* Gives back the store's spare room. The slots are cleared in steps, to let a cancel through. */
static void
allocate_index(TlPairs *pairs)
{
	const size_t step = 65536;
	TlBuffer *store = &pairs->store;

	store->capacity = store->length + TL_PAIRS_PADDING;
	store->bytes = tl_resize(store->arena, store->bytes, store->capacity);
	memset(store->bytes + store->length, 0, TL_PAIRS_PADDING);
	pairs->slot_count = TL_MAX(2 * pairs->count, TL_MIN(8 * pairs->count, SPARSE_SLOTS)) + 1;
	pairs->slots = tl_alloc(store->arena, pairs->slot_count * sizeof(Slot));
	for (size_t at = 0; at < pairs->slot_count; at += step)
	{
		memset(pairs->slots + at, 0, TL_MIN(step, pairs->slot_count - at) * sizeof(Slot));
		tl_poll();
	}
}

bool
tl_pairs_index(TlPairs *pairs, TlConflict *conflict)
{
	allocate_index(pairs);
	for (size_t offset = 0; offset < pairs->store.length;)
	{
		Slot batch[BATCH];
		int count = 0;

		for (; count < BATCH && offset < pairs->store.length; count++)
		{
			TlPair pair = tl_pair_at(pairs, offset);

			batch[count] = (Slot){hash_key(pairs, pair.key), (uint32_t) offset};
			__builtin_prefetch(home_slot(pairs, batch[count].hash));
			offset += tl_pair_bytes(pair);
			tl_poll();
		}
		for (int i = 0; i < count; i++)
			if (!insert(pairs, batch[i], conflict))
				return false;
	}
	return true;
}

bool
tl_pairs_find(const TlPairs *pairs, TlText key, TlText *replacement)
{
	if (key.length > pairs->longest_key)
		return false;

	const Slot *slot = slot_for(pairs, key, hash_key(pairs, key));

	if (slot->hash == 0)
		return false;
	*replacement = tl_pair_at(pairs, slot->offset).replacement;
	return true;
}
