/*
 * A language's few hundred words would teach the engine only those words. So a sample word starts
 * as one of them, and now and then goes on in another that has the same letter: "dinar" and
 * "minute" give "dinute". Any two letters that stand together in a sample do so in the language.
 */
#include "samples.h"

#include <unicode/uchar.h>

#include "base/edge_map.h"

#define MAX_WORD_LETTERS 16
#define MAX_WORDS 4
#define MAX_DIGITS 3
#define MAX_PLACES_JUMPED 16

/* Each is as likely as it is frequent here. */
/* clang-format off */
static const char *const separators[] = {
	" ",  " ",  " ",  " ",  " ", " ", " ", " ",  " ",   " ",   " ",   " ",
	", ", ", ", ", ", ", ", ",", ". ", ". ", ".", "-",   "-",   " - ", " / ",
	"/",  " (", ") ", ")",  ": ", "; ", "? ", "! ", " & ", "'",   "\"", "’"};
/* clang-format on */

size_t
random_below(size_t bound)
{
	static uint64_t count;

	return (size_t) (tl_mix(tl_mix(++count)) % bound);
}

static bool
one_in(size_t count)
{
	return random_below(count) == 0;
}

Sampler
create_sampler(Vocabulary vocabulary, Writing writing)
{
	Sampler sampler = {vocabulary, writing,
					   .same_before = tl_alloc(NULL, vocabulary.text.count * sizeof(size_t))};
	size_t *last_place = tl_alloc_zero(NULL, TL_BMP_CHARS * sizeof(size_t));

	/* The second round links the first place of each letter to its last. */
	for (int round = 0; round < 2; round++)
		for (size_t i = 0; i < vocabulary.text.count; i++)
		{
			sampler.same_before[i] = last_place[vocabulary.text.items[i]];
			last_place[vocabulary.text.items[i]] = i;
		}
	tl_free(last_place);
	return sampler;
}

/* The words lack some letters, and most ideographs and syllables. So each is put in once. */
static TlChar
vary_letter(Sampler *sampler, TlChar c)
{
	const Vocabulary *vocabulary = &sampler->vocabulary;
	bool has_thousands = vocabulary->letters.count > vocabulary->starts.count;

	if (sampler->letters_used == vocabulary->letters.count ||
		!(has_thousands ? !one_in(4) : one_in(20)))
		return c;
	return vocabulary->letters.items[sampler->letters_used++];
}

static TlChar
in_hiragana(uint32_t c)
{
	return (TlChar) (c >= U'ァ' && c <= U'ヴ' ? c - (U'ァ' - U'ぁ') : c);
}

static void
append_word(Sampler *sampler, TlBuffer *out)
{
	const Vocabulary *vocabulary = &sampler->vocabulary;
	size_t at = vocabulary->starts.items[random_below(vocabulary->starts.count)];
	size_t capitals = one_in(12) ? MAX_WORD_LETTERS : !one_in(5);
	bool is_hiragana = sampler->writing == HIRAGANA || (sampler->writing == UNSPACED && one_in(2));

	for (size_t count = 0; vocabulary->text.items[at] != ' ' && count < MAX_WORD_LETTERS; count++)
	{
		TlChar c = vary_letter(sampler, vocabulary->text.items[at]);

		c = is_hiragana ? in_hiragana(c) : c;
		tl_buffer_append_char(out, count < capitals ? u_totitle(c) : c);
		for (size_t jumps = one_in(3) ? random_below(MAX_PLACES_JUMPED) : 0; jumps > 0; jumps--)
			at = sampler->same_before[at];
		at++;
	}
}

static void
append_number(TlBuffer *out)
{
	for (size_t digits = 1 + random_below(MAX_DIGITS); digits > 0; digits--)
		tl_buffer_append_char(out, '0' + (TlChar) random_below(10));
}

void
append_separator(TlBuffer *out)
{
	tl_buffer_append(out, tl_text(separators[random_below(TL_LENGTH(separators))]));
}

void
append_sample(Sampler *sampler, TlBuffer *out)
{
	for (size_t left = 1 + random_below(MAX_WORDS); left > 0; left--)
	{
		if (one_in(6))
			append_number(out);
		else
			append_word(sampler, out);
		if (left > 1 ? sampler->writing != UNSPACED || one_in(3) : one_in(8))
			append_separator(out);
	}
}
