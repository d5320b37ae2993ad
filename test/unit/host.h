/* The host of tests and fuzzers: base/host.h on malloc, so that sanitizers see every allocation. */
#ifndef TEST_HOST_H
#define TEST_HOST_H

#include <stdio.h>
#include <stdlib.h>

#include "base/utf8.h"

/* Ends the program with a printf-style message unless the condition holds. */
#define CHECK(condition, ...)                                                                      \
	do                                                                                             \
	{                                                                                              \
		if (!(condition))                                                                          \
		{                                                                                          \
			(void) fprintf(stderr, "%s:%d: ", __FILE__, __LINE__);                                 \
			(void) fprintf(stderr, __VA_ARGS__);                                                   \
			(void) fputc('\n', stderr);                                                            \
			abort();                                                                               \
		}                                                                                          \
	} while (0)

/* If set, it is called wherever a server could leave by longjmp: at each poll and allocation. */
extern void (*interruption)(void);

static inline size_t
count_byte(TlText text, char byte)
{
	size_t count = 0;

	for (size_t i = 0; i < text.length; i++)
		count += text.bytes[i] == byte;
	return count;
}

/* The next number below the bound from a seeded sequence (SplitMix64). */
static inline uint32_t
random_below(uint64_t *seed, size_t bound)
{
	uint64_t mixed = *seed += UINT64_C(0x9E3779B97F4A7C15);

	mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
	mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
	return (uint32_t) ((mixed ^ mixed >> 31) % bound);
}

#endif
