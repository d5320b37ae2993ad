#include "postgres.h"

#include "common/hashfn.h"
#include "utils/memutils.h"

#include "base/buffer.h"
#include "pg/lookup/cache.h"

/* Each object counts as at least this size, so that a budget also bounds their number. */
#define SMALLEST_BYTES ((Size) 64 * 1024)

typedef struct Entry
{
	TlCacheKey key; /* the object's own */
	TlShared *object;
	Size bytes;
	uint32 hash;
	char status;
} Entry;

static uint32
hash_key(TlCacheKey key)
{
	return hash_combine(
		murmurhash32((uint32) key.scope + key.kind),
		hash_bytes((const unsigned char *) key.bytes.bytes, (int) key.bytes.length));
}

#define SH_PREFIX shared
#define SH_ELEMENT_TYPE Entry
#define SH_KEY_TYPE TlCacheKey
#define SH_KEY key
#define SH_HASH_KEY(table, key) hash_key(key)
#define SH_EQUAL(table, a, b) tl_cache_key_equal(a, b)
#define SH_STORE_HASH
#define SH_GET_HASH(table, entry) (entry)->hash
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

void *
tl_shared_create(Size size, const char *name, TlCacheKey key)
{
	MemoryContext arena = tl_arena_create(CurrentMemoryContext, name);
	TlShared *object = tl_alloc_zero(arena, size);

	object->arena = arena;
	object->key = key;
	object->key.bytes.bytes = tl_text_copy(arena, key.bytes);
	return object;
}

void
tl_shared_assign(TlShared **holder, TlShared *object)
{
	TlShared *former = *holder;

	if (object != NULL && object->holders++ == 0)
		MemoryContextSetParent(object->arena, TopMemoryContext);
	*holder = object;
	if (former != NULL && --former->holders == 0)
		MemoryContextDelete(former->arena);
}

static void
release_holder(void *holder)
{
	tl_shared_assign(holder, NULL);
}

void
tl_shared_release_with(MemoryContext context, TlShared **holder)
{
	tl_arena_adopt(context, release_holder, holder);
}

static void
release_entries(void *argument)
{
	TlSharedCache *cache = argument;
	shared_iterator iterator;
	Entry *entry;

	if (cache->table == NULL)
		return;
	shared_start_iterate(cache->table, &iterator);
	while ((entry = shared_iterate(cache->table, &iterator)) != NULL)
		tl_shared_assign(&entry->object, NULL);
	cache->table = NULL;
	cache->bytes = 0;
}

void *
tl_shared_cache_find(const TlSharedCache *cache, TlCacheKey key)
{
	const Entry *entry = cache->table != NULL ? shared_lookup(cache->table, key) : NULL;

	return entry != NULL ? entry->object : NULL;
}

void
tl_shared_cache_put(TlSharedCache *cache, TlShared *object, Size bytes)
{
	bool found;

	Assert(object->holders > 0);
	if (cache->bytes > cache->budget)
		tl_shared_cache_clear(cache);
	if (cache->table == NULL)
	{
		MemoryContext arena = tl_arena_create(cache->parent, "translit lookup cache");

		tl_arena_adopt(arena, release_entries, cache);
		cache->table = shared_create(arena, 8, NULL);
	}

	Entry *entry = shared_insert(cache->table, object->key, &found);

	if (found)
		cache->bytes -= entry->bytes;
	else
		entry->object = NULL;
	entry->key = object->key;
	entry->bytes = Max(bytes + object->key.bytes.length, SMALLEST_BYTES);
	cache->bytes += entry->bytes;
	tl_shared_assign(&entry->object, object);
}

void
tl_shared_cache_clear(TlSharedCache *cache)
{
	if (cache->table != NULL)
		MemoryContextDelete(cache->table->ctx);
}
