/* The words and letters of a language, from ICU's own data. */
#ifndef PRECOMPUTE_VOCABULARY_H
#define PRECOMPUTE_VOCABULARY_H

#include "base/buffer.h"

typedef struct Vocabulary
{
	TL_ARRAY(TlChar) text;   /* each distinct word in small letters, and a space after it */
	TL_ARRAY(size_t) starts; /* of the words */
	TL_ARRAY(TlChar) letters;
} Vocabulary;

/*
 * The pattern is a set in ICU's syntax, to which the locale's letters are confined. The code page,
 * or NULL, lists the ideographs or syllables in common use. There are no words if this ICU lacks
 * the locale.
 */
Vocabulary read_vocabulary(const char *locale, const char *pattern, const char *code_page);

bool is_ideograph(TlChar c);

#endif
