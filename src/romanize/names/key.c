/*
 * Spellings of a name differ most in their vowels, and some scripts do not write them. So the key
 * keeps the consonants, whether a vowel comes first, and the kind of a final one, which often tells
 * a man from a woman: the sounds "iBaNoBa" give ABNBA. A name with one consonant also keeps the
 * vowel before it, since Ali, Eli and Uli would have nothing else to differ in.
 */
#include "romanize/names/key.h"

static bool
is_vowel(char sound)
{
	return sound >= 'a' && sound <= 'z';
}

static bool
is_consonant(char sound)
{
	return sound >= 'A' && sound <= 'Z';
}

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

void
tl_append_name_key(TlText sounds, TlBuffer *out)
{
	if (sounds.length == 0)
		return;

	char *key = tl_buffer_reserve(out, sounds.length + 1);
	size_t start = is_vowel(sounds.bytes[0]);
	size_t length = start;
	char previous = '\0';

	/* Digits, and the bytes of letters that have no spelling, are kept even if they repeat. */
	for (const char *at = sounds.bytes; at < tl_text_end(sounds); previous = *at++)
	{
		tl_poll_at(at);
		key[length] = *at;
		length += !is_vowel(*at) & !(is_consonant(*at) & (*at == previous));
	}
	if (start > 0)
		key[0] = length - start > 1 ? 'A' : first_vowel(sounds.bytes[0]);
	if (is_vowel(previous))
		key[length++] = final_vowel(previous);
	out->length += length;
}
