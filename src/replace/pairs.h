/* Keys with their replacements, packed end to end, and a hash index over the keys. */
#ifndef TL_REPLACE_PAIRS_H
#define TL_REPLACE_PAIRS_H

#include "base/buffer.h"

typedef struct TlPair
{
	TlText key;
	TlText replacement; /* its bytes are NULL for SQL's NULL */
} TlPair;

/* A key that was given two different replacements. */
typedef struct TlConflict
{
	TlPair first;
	TlPair second;
} TlConflict;

/* What precedes a pair's text in the store. It is not aligned. */
typedef struct TlPairHeader
{
	uint32_t key_length;
	uint32_t replacement_length;
} TlPairHeader;

#define TL_NULL_LENGTH UINT32_MAX

/* A pair's header and its two slots of the index. */
#define TL_BYTES_PER_PAIR 24

/* Once the pairs are indexed, this many bytes may be read from the start of any replacement. */
#define TL_PAIRS_PADDING 16

/* Starts as {.store.arena = ..., .seed = ...}. A pair is known by its offset, which is 32 bits. */
typedef struct TlPairs
{
	TlBuffer store;
	uint64_t seed;
	size_t count;
	size_t key_bytes;
	size_t longest_key;
	struct TlPairSlot *slots;
	size_t slot_count;
} TlPairs;

void tl_pairs_add(TlPairs *pairs, TlText key, TlText replacement);

/* Ends the adding. Returns false at the first conflict. */
bool tl_pairs_index(TlPairs *pairs, TlConflict *conflict);

bool tl_pairs_find(const TlPairs *pairs, TlText key, TlText *replacement);

static inline TlPair
tl_pair_at(const TlPairs *pairs, size_t offset)
{
	TlPairHeader header;
	const char *key = pairs->store.bytes + offset + sizeof(header);

	memcpy(&header, key - sizeof(header), sizeof(header));
	if (header.replacement_length == TL_NULL_LENGTH)
		return (TlPair){{key, header.key_length}, {NULL, 0}};
	return (TlPair){{key, header.key_length}, {key + header.key_length, header.replacement_length}};
}

/* The bytes from one pair's offset to the next. */
static inline size_t
tl_pair_bytes(TlPair pair)
{
	return sizeof(TlPairHeader) + pair.key.length + pair.replacement.length;
}

#endif
