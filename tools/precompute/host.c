/* base/host.h for a program that ends within seconds: arenas are never freed. */
#include "base/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TlArena *
tl_arena_create(TlArena *parent, const char *name)
{
	static char any;

	return (TlArena *) &any;
}

void
tl_arena_destroy(TlArena *arena)
{
}

void
tl_arena_keep(TlArena *arena, TlArena *parent)
{
}

/* So no cache is ever full. */
size_t
tl_arena_bytes(TlArena *arena)
{
	return 0;
}

void
tl_arena_adopt(TlArena *arena, void (*release)(void *), void *handle)
{
}

void *
tl_resize(TlArena *arena, void *memory, size_t bytes)
{
	void *resized = realloc(memory, TL_MAX(bytes, 1));

	if (resized == NULL)
	{
		perror("precompute");
		exit(EXIT_FAILURE);
	}
	return resized;
}

void *
tl_alloc(TlArena *arena, size_t bytes)
{
	return tl_resize(arena, NULL, bytes);
}

void *
tl_alloc_zero(TlArena *arena, size_t bytes)
{
	return memset(tl_alloc(arena, bytes), 0, bytes);
}

void
tl_free(void *memory)
{
	free(memory);
}

void
tl_poll(void)
{
}

bool
tl_stop_requested(void)
{
	return false;
}
