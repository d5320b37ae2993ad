#include "romanize/names/syllables.h"

#define LONGEST_FAMILY_NAME 2
#define LONGEST_GIVEN_NAME 2

/* Foreign names in Chinese characters have up to about this many. More than that is a phrase. */
#define LONGEST_TRANSCRIPTION 6

/*
 * Appends the family name that starts the word, if one does, and returns its length. Two syllables
 * beside another word are a given name, or a family name of two.
 */
static size_t
append_family_name(TlNameWord *word)
{
	size_t shortest = word->count == 2 && (word->follows_another || word->precedes_another) ? 2 : 1;

	for (size_t length = word->count;
		 length >= shortest && word->count - length <= LONGEST_GIVEN_NAME; length--)
	{
		if (!tl_append_listed(word, TL_SURNAMES, (TlPart){0, length}))
			continue;
		if (length < word->count)
			tl_buffer_append_char(word->out, ' ');
		return length;
	}
	return 0;
}

/* A word with a syllable that Korean names do not use is foreign, and is spelled as it sounds. */
bool
tl_spell_korean(TlNameWord *word)
{
	size_t word_start = word->out->length;

	if (tl_append_listed(word, TL_NAMES, tl_whole(word)))
		return true;

	size_t given = append_family_name(word);
	size_t start = word->out->length;

	for (size_t at = given; at < word->count; at++)
	{
		if (at > given && word->style == TL_NAME_USUAL)
			tl_buffer_append_char(word->out, '-');
		if (at - given == LONGEST_GIVEN_NAME ||
			!tl_append_listed(word, TL_SYLLABLES, (TlPart){at, at + 1}))
		{
			word->out->length = word_start;
			return tl_append_by_rules(word, tl_whole(word));
		}
	}
	tl_capitalize_at(word->out, start);
	return true;
}

/* Pinyin parts a syllable that starts with a vowel from the one before: Xi'an is not Xian. */
static void
mark_syllable(TlBuffer *out, size_t start)
{
	if (start == out->length || strchr("aeo", out->bytes[start]) == NULL)
		return;
	tl_buffer_reserve(out, 1);
	memmove(out->bytes + start + 1, out->bytes + start, out->length++ - start);
	out->bytes[start] = '\'';
}

/* 々 repeats the character before it. */
static bool
append_syllable(TlNameWord *word, size_t at)
{
	size_t from = at - (word->keys[at] == U'々' && at > 0);
	TlPart syllable = {from, from + 1};

	return tl_append_listed(word, TL_SYLLABLES, syllable) ||
		   tl_name_rules_run(&word->speller->rules, tl_part_text(word, syllable), word->out,
							 word->error);
}

bool
tl_spell_chinese(TlNameWord *word)
{
	if (tl_append_listed(word, TL_NAMES, tl_whole(word)))
		return true;
	if (word->count > LONGEST_TRANSCRIPTION)
		return tl_append_by_rules(word, tl_whole(word));

	size_t given = append_family_name(word);
	size_t given_start = word->out->length;

	for (size_t at = given; at < word->count; at++)
	{
		size_t start = word->out->length;

		if (!append_syllable(word, at))
			return false;
		if (at > given)
			mark_syllable(word->out, start);
	}
	tl_capitalize_at(word->out, given_start);
	return true;
}

/* Two characters beside another word are a given name. Otherwise a family name comes first. */
static size_t
family_name_length(const TlNameWord *word)
{
	if (word->count >= 2 && tl_part_find(word, TL_SURNAMES, (TlPart){0, 2}) != NULL)
		return 2;
	if (word->count == 2 && (word->follows_another || word->precedes_another))
		return 0;
	return word->count > LONGEST_GIVEN_NAME ? word->count - LONGEST_GIVEN_NAME : 1;
}

/* A married woman may have her husband's family name before her own: Lam Cheng Yuet-ngor. */
static bool
append_family_names(TlNameWord *word, size_t length)
{
	if (length == 2 && tl_append_listed(word, TL_SURNAMES, (TlPart){0, 2}))
		return true;
	for (size_t at = 0; at < length; at++)
	{
		TlPart name = {at, at + 1};

		if (at > 0)
			tl_buffer_append_char(word->out, ' ');
		if (!tl_append_listed(word, TL_SURNAMES, name) && !tl_append_by_rules(word, name))
			return false;
	}
	return true;
}

bool
tl_spell_hyphenated(TlNameWord *word)
{
	if (tl_append_listed(word, TL_NAMES, tl_whole(word)))
		return true;
	if (word->count > LONGEST_FAMILY_NAME + LONGEST_GIVEN_NAME || !(word->flags & TL_IS_IDEOGRAPH))
		return tl_append_by_rules(word, tl_whole(word));

	size_t given = family_name_length(word);

	if (!append_family_names(word, given))
		return false;
	for (size_t at = given; at < word->count; at++)
	{
		if (at > 0)
			tl_buffer_append_char(word->out, at == given ? ' ' : '-');

		size_t start = word->out->length;

		if (!append_syllable(word, at))
			return false;
		if (at == given)
			tl_capitalize_at(word->out, start);
	}
	return true;
}
