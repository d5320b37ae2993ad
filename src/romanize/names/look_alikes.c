#include "romanize/names/look_alikes.h"

typedef struct Census
{
	size_t own[TL_ALPHABETS];
	bool is_ruled_out[TL_ALPHABETS]; /* by a letter that has no twin there */
} Census;

static bool
is_foreign(const TlLetter *letter, int alphabet)
{
	return (letter->flags & TL_IS_IN_ALPHABET & ~(TL_IS_LATIN << alphabet)) != 0;
}

/* Returns the end of the word, or of the one character that is in no such alphabet. */
static const char *
count_word(TlLetters *letters, const char *start, const char *end, Census *census)
{
	for (const char *at = start, *next = at; at < end; at = next, tl_poll_at(at))
	{
		const TlLetter *letter = tl_letter(letters, tl_utf8_next(&next));

		if (!(letter->flags & (TL_IS_IN_ALPHABET | TL_IS_MARK)))
			return at > start ? at : next;
		for (int alphabet = 0; alphabet < TL_ALPHABETS; alphabet++)
		{
			census->own[alphabet] += (letter->flags & TL_IS_LATIN << alphabet) != 0;
			census->is_ruled_out[alphabet] |=
				is_foreign(letter, alphabet) && letter->twin[alphabet] == 0;
		}
	}
	return end;
}

/* Of the alphabets that could write the whole word, the one with most of its letters; else -1. */
static int
own_alphabet(const Census *census)
{
	int best = -1;

	for (int alphabet = 0; alphabet < TL_ALPHABETS; alphabet++)
		if (!census->is_ruled_out[alphabet] &&
			census->own[alphabet] > (best < 0 ? 0 : census->own[best]))
			best = alphabet;
	return best;
}

void
tl_mend_look_alikes(TlLetters *letters, TlText text, TlBuffer *out)
{
	for (const char *at = text.bytes; at < tl_text_end(text);)
	{
		Census census = {0};
		const char *end = count_word(letters, at, tl_text_end(text), &census);
		int alphabet = own_alphabet(&census);

		for (; at < end; tl_poll_at(at))
		{
			TlChar c = tl_utf8_next(&at);
			const TlLetter *letter = tl_letter(letters, c);

			tl_buffer_append_char(
				out, alphabet >= 0 && is_foreign(letter, alphabet) ? letter->twin[alphabet] : c);
		}
	}
}
