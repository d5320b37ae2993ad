/*
 * The spellings of recent words. A few thousand words make up most of any column of names, and
 * finding one here takes a fraction of the time that its lists, affixes and rules do.
 *
 * Each word has one slot, of one cache line, and takes it from the word that was there.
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

typedef struct TlWordCache
{
	TlCachedWord slots[TL_CACHED_WORDS];
} TlWordCache;

static inline TlCachedWord *
tl_word_cache_slot(TlWordCache *cache, TlWordInContext word)
{
	return &cache->slots[(tl_hash_text(word.text) + word.context) % TL_CACHED_WORDS];
}

static inline bool
tl_cached_word_is(const TlCachedWord *slot, TlWordInContext word)
{
	return slot->context == word.context &&
		   tl_text_equal((TlText){slot->bytes, slot->length}, word.text);
}

/* Does nothing if the word or its spelling is too long. */
static inline void
tl_cached_word_set(TlCachedWord *slot, TlWordInContext word, TlText spelling, TlLetterFlags flags,
				   uint8_t told)
{
	if (word.text.length > sizeof(slot->bytes) || spelling.length > sizeof(slot->spelling))
		return;
	*slot = (TlCachedWord){word.context, flags, told, (uint8_t) word.text.length,
						   .spelling_length = (uint8_t) spelling.length};
	memcpy(slot->bytes, word.text.bytes, word.text.length);
	memcpy(slot->spelling, spelling.bytes, spelling.length);
}

/* Copying a fixed length spares a call. */
static inline void
tl_append_cached_spelling(TlBuffer *out, const TlCachedWord *slot)
{
	memcpy(tl_buffer_reserve(out, sizeof(slot->spelling)), slot->spelling, sizeof(slot->spelling));
	out->length += slot->spelling_length;
}

#endif
