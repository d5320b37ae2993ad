/* A key that is equal for the spellings of one person's name. */
#ifndef TL_MATCHING_KEY_H
#define TL_MATCHING_KEY_H

#include "romanize/matching/matcher.h"

/* Appends the key, which is empty only if the name has no letter or digit. */
bool tl_append_name_key(TlNameMatcher *matcher, TlText name, TlBuffer *out, TlError *error);

/* Writes the key of some sounds over them, and returns its length, which may be one more. */
size_t tl_reduce_to_key(char *sounds, size_t length);

/* name_sounds.rules writes vowels as small letters, and consonants as capitals. */
static inline bool
tl_is_vowel_sound(char sound)
{
	return sound >= 'a' && sound <= 'z';
}

static inline bool
tl_is_consonant_sound(char sound)
{
	return sound >= 'A' && sound <= 'Z';
}

#endif
