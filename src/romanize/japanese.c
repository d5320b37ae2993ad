/*
 * MeCab splits a phrase into words and gives each its reading in katakana. This file chooses what
 * MeCab sees, puts the readings in place of the kanji, and decides where spaces go: 東京タワー
 * becomes "トーキョー タワー". All spelling in Latin letters is left to kana.rules.
 */
#include "romanize/japanese.h"

#include <unicode/uscript.h>

/* Of a phrase that had to be cut, the words in this many last bytes are read again. */
#define OVERLAP 96

/* kana.rules does not take a vowel that follows this for the length of the one before. */
#define NON_JOINER 0x200C

/* Characters */

/* Not the middle dot or the length mark, which Chinese text borrows. */
static bool
is_kana(uint32_t c)
{
	return (c >= U'ぁ' && c <= U'ゖ') || (c >= U'ァ' && c <= U'ヺ') || (c >= U'ㇰ' && c <= U'ㇿ') ||
		   (c >= U'ｦ' && c <= U'ﾝ' && c != U'ｰ');
}

static bool
is_kanji(uint32_t c)
{
	UErrorCode status = U_ZERO_ERROR;

	return c >= U'⺀' && (c == U'〆' || uscript_getScript(c, &status) == USCRIPT_HAN);
}

static bool
is_katakana(uint32_t c)
{
	return c >= U'ァ' && c <= U'ヾ' && c != U'・';
}

static bool
is_one_of(uint32_t c, const uint32_t *characters)
{
	while (*characters != 0 && *characters != c)
		characters++;
	return *characters != 0;
}

static bool
is_ascii_alphanumeric(TlChar c)
{
	return tl_is_ascii_digit(c) || tl_is_ascii_letter(c);
}

static TlText
last_letter(TlText text)
{
	const char *start = tl_text_end(text);

	tl_utf8_previous(&start);
	return tl_text_between(start, tl_text_end(text));
}

/* Every value with no language comes here, and most have neither of the bytes that start a kana. */
bool
tl_holds_kana(TlText text)
{
	const char *end = tl_text_end(text);

	for (const char *lead = "\xE3\xEF"; *lead != '\0'; lead++)
		for (const char *at = text.bytes; (at = memchr(at, *lead, (size_t) (end - at))) != NULL;)
		{
			if (is_kana(tl_utf8_next(&at)))
				return true;
			tl_poll();
		}
	return false;
}

/* The end of the run of Japanese letters, and ASCII letters and digits, that starts here. */
static const char *
end_of_run(const char *at, const char *end, bool *has_kanji)
{
	*has_kanji = false;
	for (; at < end; tl_poll_at(at))
	{
		const char *next = at;
		uint32_t c = tl_utf8_next(&next);

		if (is_kanji(c))
			*has_kanji = true;
		else if (!is_kana(c) && !is_ascii_alphanumeric(c) && !is_one_of(c, U"ーゝゞヽヾ"))
			break;
		at = next;
	}
	return at;
}

/* Steps over a character and any others that start no run. No Japanese one starts below 0xE2. */
static const char *
next_possible_run(const char *at, const char *end)
{
	tl_utf8_next(&at);
	for (; at < end && (uint8_t) *at < 0xE2 && !is_ascii_alphanumeric((uint8_t) *at); at++)
		tl_poll_at(at);
	return at;
}

/* Words */

bool
tl_word_is_a(const TlWord *word, const char *grammar)
{
	return tl_text_starts_with(word->grammar, tl_text(grammar));
}

static bool
holds_kanji(const TlWord *word)
{
	bool has_kanji;

	end_of_run(word->written.bytes, tl_text_end(word->written), &has_kanji);
	return has_kanji;
}

static bool
has_reading(const TlWord *word)
{
	return word->pronunciation.length > 0 && is_katakana(tl_utf8_peek(word->pronunciation.bytes));
}

/* Endings stay on their word, and what was written as one word in katakana or ASCII stays one. */
static bool
joins(const TlWord *previous, const TlWord *word)
{
	uint32_t before = tl_utf8_peek(last_letter(previous->written).bytes);
	uint32_t after = tl_utf8_peek(word->written.bytes);

	return (before < 0x80 && after < 0x80) || (is_katakana(before) && is_katakana(after)) ||
		   is_one_of(before, U"っッ") || is_one_of(after, U"々ーゝゞぁぃぅぇぉっゃゅょ") ||
		   (!tl_word_is_a(previous, "名詞") && tl_word_is_a(word, "助動詞")) ||
		   tl_word_is_a(word, "動詞,接尾") ||
		   (tl_word_is_a(previous, "動詞") && tl_word_is_a(word, "助詞,接続助詞"));
}

/*
 * The pronunciation tells a long vowel (東京 トーキョー) from two syllables (井上 イノウエ). But
 * Hepburn writes a long i, a or e as it is spelled (Niigata), which only the reading tells.
 */
bool
tl_append_reading(const TlWord *word, TlBuffer *out)
{
	if (!has_reading(word))
		return false;

	const char *end = tl_text_end(word->pronunciation);
	const char *reading = word->reading.bytes;
	bool aligned = word->reading.length == word->pronunciation.length;

	for (const char *at = word->pronunciation.bytes; at < end;)
	{
		uint32_t said = tl_utf8_next(&at);
		uint32_t spelled =
			aligned && reading < tl_text_end(word->reading) ? tl_utf8_next(&reading) : 0;

		/* A final ウ is a syllable only in a verb. Elsewhere it is a long vowel left unmarked. */
		if (said == U'オ' || (said == U'ウ' && (at < end || tl_word_is_a(word, "動詞"))))
			tl_buffer_append_char(out, NON_JOINER);
		if (said == U'ー' && is_one_of(spelled, U"アイエ"))
			said = spelled;
		tl_buffer_append_char(out, (TlChar) said);
	}
	return true;
}

/* MeCab lumps a kanji that it lacks with the next, which it may well know. */
static bool
append_each_character(TlText written, TlBuffer *out, TlError *error)
{
	for (const char *at = written.bytes; at < tl_text_end(written);)
	{
		TlText character = {at, 0};
		size_t count = is_kanji(tl_utf8_next(&at)) ? 1 : 0;
		TlWord word = {0};

		character.length = (size_t) (at - character.bytes);
		if (count > 0 && !tl_dictionary_split(character, &word, &count, error))
			return false;
		if (count == 0 || !tl_append_reading(&word, out))
			tl_buffer_append(out, character);
	}
	return true;
}

static bool
append_word(const TlWord *word, TlBuffer *out, TlError *error)
{
	/* The particles は and へ are not said as they are written. */
	if (!holds_kanji(word) && !tl_word_is_a(word, "助詞"))
		tl_buffer_append(out, word->written);
	else if (!tl_append_reading(word, out))
		return append_each_character(word->written, out, error);
	return true;
}

/* Phrases */

/* The text is runs with one space between them. */
static bool
append_runs(const char *at, const char *end, TlBuffer *out, TlError *error)
{
	TlWord words[TL_LONGEST_PHRASE];
	TlWord previous = {0};

	while (at < end)
	{
		TlText phrase = tl_utf8_clip(tl_text_between(at, end), TL_LONGEST_PHRASE);
		const char *settled = at + phrase.length == end ? end : at + phrase.length - OVERLAP;
		size_t count = TL_LENGTH(words);

		if (!tl_dictionary_split(phrase, words, &count, error))
			return false;
		for (const TlWord *word = words; word < words + count && at < settled; word++)
		{
			bool follows_a_word = previous.written.length > 0;
			bool repeats = follows_a_word && tl_text_equal(word->written, tl_text("々")) &&
						   last_letter(previous.written).length > 1;

			if (word->written.bytes > at || (follows_a_word && !joins(&previous, word)))
				tl_buffer_append_char(out, ' ');
			if (!repeats)
				previous = *word;
			if (!(repeats ? append_each_character(last_letter(previous.written), out, error)
						  : append_word(word, out, error)))
				return false;
			at = tl_text_end(word->written);
		}
		tl_poll();
	}
	return true;
}

/*
 * A run of kana alone is kept from the dictionary, which would cut a name into words. Runs with
 * kanji go together, because a family name tells it that a given name comes next.
 */
bool
tl_read_kanji(TlText text, TlBuffer *out, TlError *error)
{
	const char *end = tl_text_end(text);

	for (const char *at = text.bytes; at < end; tl_poll_at(at))
	{
		bool has_kanji;
		const char *stop = end_of_run(at, end, &has_kanji);

		for (bool more = has_kanji; more && stop < end && *stop == ' ';)
		{
			const char *further = end_of_run(stop + 1, end, &more);

			stop = more ? further : stop;
		}
		if (stop == at)
			stop = next_possible_run(at, end);

		if (!has_kanji)
			tl_buffer_append(out, tl_text_between(at, stop));
		else if (!tl_dictionary_open(error) || !append_runs(at, stop, out, error))
			return false;
		at = stop;
	}
	return true;
}
