/*
 * What the lower layers need from the program around them: memory, and a way to be stopped.
 * src/pg/host.c provides it in the server, test/unit/host.c in tests and fuzzers.
 *
 * Allocation and tl_poll() may leave by longjmp. So everything lives in an arena, ICU's handles
 * are tied to one, and none of these but tl_stop_requested() may be called from an ICU callback.
 */
#ifndef TL_HOST_H
#define TL_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TL_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define TL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TL_MAX(a, b) ((a) > (b) ? (a) : (b))
#define TL_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TL_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define TL_ALWAYS_INLINE inline __attribute__((always_inline))
#define TL_NEVER_INLINE __attribute__((noinline))

/* Memory that is freed as a whole, with its children. In the server it is a MemoryContext. */
typedef struct MemoryContextData TlArena;

/* The name must be a string constant. */
TlArena *tl_arena_create(TlArena *parent, const char *name);
void tl_arena_destroy(TlArena *arena);

/* Moves an arena under a longer-lived parent, once what it holds is complete. */
void tl_arena_keep(TlArena *arena, TlArena *parent);

/* The bytes that the arena and its children hold. */
size_t tl_arena_bytes(TlArena *arena);

/* Calls release(handle) when the arena goes, or at once if that cannot be arranged. */
void tl_arena_adopt(TlArena *arena, void (*release)(void *), void *handle);

/* These never return NULL. tl_resize() takes NULL for a first allocation; tl_free() ignores it. */
void *tl_alloc(TlArena *arena, size_t bytes);
void *tl_alloc_zero(TlArena *arena, size_t bytes);
void *tl_resize(TlArena *arena, void *memory, size_t bytes);
void tl_free(void *memory);

/* Does not return if the user has cancelled. Call it every few thousand steps of a long loop. */
void tl_poll(void);

/* For a loop over the characters of a text: polls when it enters another 64 kB of memory. */
static inline void
tl_poll_at(const char *at)
{
	if (TL_UNLIKELY(((uintptr_t) at & 0xFFFC) == 0))
		tl_poll();
}

/* Whether tl_poll() would not return. */
bool tl_stop_requested(void);

#endif
