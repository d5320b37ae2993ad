#include "host.h"

#include <string.h>

/* Heads every allocation. Arenas and adopted handles are allocations with a release function. */
typedef struct Block
{
	struct Block *previous;
	struct Block *next;
	size_t bytes;
	void (*release)(void *);
	void *handle;
} __attribute__((aligned(16))) Block;

struct MemoryContextData
{
	Block ring;
};

void (*interruption)(void);

static void *
link_block(Block *block, Block *after, size_t bytes)
{
	CHECK(block != NULL, "out of memory");
	*block = (Block){.previous = after, .next = after->next, .bytes = bytes};
	block->previous->next = block->next->previous = block;
	return block + 1;
}

static Block *
unlink_block(void *memory)
{
	Block *block = (Block *) memory - 1;

	block->previous->next = block->next;
	block->next->previous = block->previous;
	return block;
}

void *
tl_alloc(TlArena *arena, size_t bytes)
{
	tl_poll();
	return link_block(malloc(sizeof(Block) + bytes), &arena->ring, bytes);
}

void *
tl_alloc_zero(TlArena *arena, size_t bytes)
{
	return memset(tl_alloc(arena, bytes), 0, bytes);
}

void *
tl_resize(TlArena *arena, void *memory, size_t bytes)
{
	tl_poll();

	Block *block = memory == NULL ? NULL : unlink_block(memory);

	return link_block(realloc(block, sizeof(Block) + bytes), &arena->ring, bytes);
}

void
tl_free(void *memory)
{
	if (memory == NULL)
		return;

	Block *block = unlink_block(memory);

	if (block->release != NULL)
		block->release(block->handle);
	free(block);
}

static void
empty_arena(void *handle)
{
	Block *ring = &((TlArena *) handle)->ring;

	for (Block *block = ring->next, *next; block != ring; block = next)
	{
		next = block->next;
		tl_free(block + 1);
	}
}

static void
release_with(void *memory, void (*release)(void *), void *handle)
{
	Block *block = (Block *) memory - 1;

	block->release = release;
	block->handle = handle;
}

/* A NULL parent makes a top-level arena. */
TlArena *
tl_arena_create(TlArena *parent, const char *name)
{
	static TlArena top = {{.previous = &top.ring, .next = &top.ring}};
	TlArena *arena = tl_alloc_zero(parent != NULL ? parent : &top, sizeof(TlArena));

	(void) name;
	arena->ring.previous = arena->ring.next = &arena->ring;
	release_with(arena, empty_arena, arena);
	return arena;
}

void
tl_arena_destroy(TlArena *arena)
{
	tl_free(arena);
}

void
tl_arena_keep(TlArena *arena, TlArena *parent)
{
	link_block(unlink_block(arena), &parent->ring, sizeof(TlArena));
	release_with(arena, empty_arena, arena);
}

size_t
tl_arena_bytes(TlArena *arena)
{
	size_t total = 0;

	for (Block *block = arena->ring.next; block != &arena->ring; block = block->next)
		total += block->release == empty_arena ? tl_arena_bytes(block->handle) : block->bytes;
	return total;
}

void
tl_arena_adopt(TlArena *arena, void (*release)(void *), void *handle)
{
	release_with(link_block(malloc(sizeof(Block)), &arena->ring, 0), release, handle);
}

void
tl_poll(void)
{
	if (interruption != NULL)
		interruption();
}

bool
tl_stop_requested(void)
{
	return false;
}
