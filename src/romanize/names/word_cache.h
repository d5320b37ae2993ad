/*
 * The spellings of recent words. A few thousand words make up most of any column of names, and
 * finding one here takes a fraction of the time that its lists, affixes and rules do.
 *
 * A word may be in either of two slots, of one cache line each. A new word takes the first, and
 * moves the word that was there to the second. With one slot, common words would evict each other.
 */
#ifndef TL_NAMES_WORD_CACHE_H
#define TL_NAMES_WORD_CACHE_H

#include "base/intern.h"
#include "romanize/names/letters.h"

#define TL_CACHED_WORDS 16384
#define TL_CACHED_WORD_BYTES 32
#define TL_CACHED_SPELLING_BYTES 25

/* A word, and a number for all else that its spelling depends on. */
typedef struct TlWordInContext
{
	TlText text;
	uint16_t context;
} TlWordInContext;

typedef struct TlCachedWord
{
	uint16_t context;
	TlLetterFlags flags; /* those of any of its letters */
	uint8_t told;        /* the tradition that they point to */
	uint8_t length;      /* 0 in an empty slot */
	uint8_t spelling_length;
	char spelling[TL_CACHED_SPELLING_BYTES];
	char bytes[TL_CACHED_WORD_BYTES];
} TlCachedWord;

#define TL_SLOT_PAIR_BYTES (2 * sizeof(TlCachedWord))

/* An arena does not align to cache lines, so the slots start a little way into the memory. */
typedef struct TlWordCache
{
	char memory[TL_CACHED_WORDS * sizeof(TlCachedWord) + TL_SLOT_PAIR_BYTES];
} TlWordCache;

static inline TlCachedWord *
tl_word_cache_slots(TlWordCache *cache, TlWordInContext word)
{
	TlCachedWord *slots =
		(void *) (cache->memory + -(uintptr_t) cache->memory % TL_SLOT_PAIR_BYTES);

	return &slots[(tl_hash_text(word.text) + word.context) % (TL_CACHED_WORDS / 2) * 2];
}

static inline bool
tl_cached_word_is(const TlCachedWord *slot, TlWordInContext word)
{
	return slot->context == word.context &&
		   tl_text_equal((TlText){slot->bytes, slot->length}, word.text);
}

/* The one of the word's two slots that has it, or NULL. */
static inline const TlCachedWord *
tl_cached_word_find(const TlCachedWord *slots, TlWordInContext word)
{
	__builtin_prefetch(&slots[1]);
	return tl_cached_word_is(&slots[0], word)   ? &slots[0]
		   : tl_cached_word_is(&slots[1], word) ? &slots[1]
												: NULL;
}

/* Does nothing if the word or its spelling is too long. */
static inline void
tl_cached_word_add(TlCachedWord *slots, TlWordInContext word, TlText spelling, TlLetterFlags flags,
				   uint8_t told)
{
	if (word.text.length > sizeof(slots[0].bytes) || spelling.length > sizeof(slots[0].spelling))
		return;
	slots[1] = slots[0];
	slots[0] = (TlCachedWord){word.context, flags, told, (uint8_t) word.text.length,
							  .spelling_length = (uint8_t) spelling.length};
	memcpy(slots[0].bytes, word.text.bytes, word.text.length);
	memcpy(slots[0].spelling, spelling.bytes, spelling.length);
}

/* Copying a fixed length spares a call. */
static inline void
tl_append_cached_spelling(TlBuffer *out, const TlCachedWord *slot)
{
	memcpy(tl_buffer_reserve(out, sizeof(slot->spelling)), slot->spelling, sizeof(slot->spelling));
	out->length += slot->spelling_length;
}

#endif
