/* Made-up names and addresses. Every run of the program gives the same ones. */
#ifndef PRECOMPUTE_SAMPLES_H
#define PRECOMPUTE_SAMPLES_H

#include "vocabulary.h"

typedef enum Writing
{
	SPACED,
	UNSPACED, /* mostly, with ideographs and either kana */
	HIRAGANA  /* from a vocabulary in katakana, since ICU has few words in hiragana */
} Writing;

typedef struct Sampler
{
	Vocabulary vocabulary;
	Writing writing;
	size_t *same_before; /* for each place in the text, the last before it with the same letter */
	size_t letters_used;
} Sampler;

Sampler create_sampler(Vocabulary vocabulary, Writing writing);

/* A few words, with digits and punctuation. The vocabulary must have a word. */
void append_sample(Sampler *sampler, TlBuffer *out);

/* What may stand between two samples. */
void append_separator(TlBuffer *out);

size_t random_below(size_t bound);

#endif
