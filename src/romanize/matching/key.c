/*
 * Spellings of a name differ most in their vowels, and some scripts do not write them. So the key
 * keeps the consonants, whether a vowel comes first, and the kind of a final one, which often tells
 * a man from a woman: the sounds "iBaNoBa" give ABNBA. A name with one consonant also keeps the
 * vowel before it, since Ali, Eli and Uli would have nothing else to differ in.
 */
#include "romanize/matching/key.h"

static char
first_vowel(char vowel)
{
	return vowel == 'o' ? 'U' : (char) (vowel - 'a' + 'A');
}

static char
final_vowel(char vowel)
{
	return vowel == 'e' ? 'A' : first_vowel(vowel);
}

size_t
tl_reduce_to_key(char *sounds, size_t length)
{
	if (length == 0)
		return 0;

	char first = sounds[0];
	size_t start = tl_is_vowel_sound(first);
	size_t kept = start;
	char previous = start > 0 ? first : '\0';

	/* Digits, and the bytes of letters that have no spelling, are kept even if they repeat. */
	for (size_t at = start; at < length; tl_poll_at(sounds + at++))
	{
		char sound = sounds[at];

		sounds[kept] = sound;
		kept += !tl_is_vowel_sound(sound) & !(tl_is_consonant_sound(sound) & (sound == previous));
		previous = sound;
	}
	if (start > 0)
		sounds[0] = kept - start > 1 ? 'A' : first_vowel(first);
	if (tl_is_vowel_sound(previous))
		sounds[kept++] = final_vowel(previous);
	return kept;
}

bool
tl_append_name_key(TlNameMatcher *matcher, TlText name, TlBuffer *out, TlError *error)
{
	size_t start = out->length;

	if (!tl_name_rules_run(&matcher->key, name, out, error))
		return false;
	tl_buffer_reserve(out, 1);
	out->length = start + tl_reduce_to_key(out->bytes + start, out->length - start);
	return true;
}
