/*
 * Writes the engine's snapshot to standard output. It compiles every rule file, and runs the
 * transforms that nearly everyone uses on samples of the languages below.
 *
 * The numbers here share out the room in the library, which is to stay under 20 MB. They decide
 * how fast a new backend is, and never a result.
 */
#include <stdio.h>
#include <stdlib.h>

#include "rules/rule_files.h"
#include "samples.h"
#include "transform/precompute.h"

/* In each round, a language gets as many samples as its share. */
#define ROUNDS 450

/* Fewer use these. */
#define ROUNDS_FOR_ANY_LATIN 70
#define ROUNDS_FOR_NAME_MATCHING 25

/* Where romanize guesses vowels, nearly every word has states of its own, which few others reuse.
 */
#define ROUNDS_FOR_GUESSED_VOWELS 100

#define ALL "[^]"
#define KATAKANA "[ァ-ー]"
#define HAN_AND_KANA "[一-鿿 ぁ-ん ァ-ー 々]"

typedef struct Language
{
	const char *locale;
	int share;
	bool guesses_vowels; /* romanize does */
	Writing writing;
	const char *letters; /* or NULL for all */
	const char *code_page;
} Language;

/* Those in Latin letters come first. They are the ones that most often stand beside another. */
#define LATIN_LANGUAGES 16

/* clang-format off */
static const Language languages[] = {
	{"en", .share = 2}, {"cs", .share = 1}, {"de", .share = 1}, {"es", .share = 1},
	{"fr", .share = 1}, {"hr", .share = 1}, {"hu", .share = 1}, {"is", .share = 1},
	{"lt", .share = 1}, {"lv", .share = 1}, {"pl", .share = 1}, {"pt", .share = 1},
	{"ro", .share = 1}, {"sv", .share = 1}, {"tr", .share = 1}, {"vi", .share = 2},
	{"ru", .share = 4}, {"uk", .share = 2}, {"bg", .share = 1}, {"kk", .share = 1},
	{"sr", .share = 1}, {"el", .share = 6}, {"hy", .share = 2}, {"ka", .share = 2},
	{"am", .share = 1}, {"kn", .share = 1}, {"ml", .share = 1}, {"or", .share = 1},
	{"si", .share = 1}, {"ta", .share = 2}, {"te", .share = 1},

	{"ar", 4, .guesses_vowels = true}, {"fa", 2, .guesses_vowels = true},
	{"ur", 1, .guesses_vowels = true}, {"he", 5, .guesses_vowels = true},
	{"hi", 3, .guesses_vowels = true}, {"mr", 1, .guesses_vowels = true},
	{"ne", 1, .guesses_vowels = true}, {"bn", 3, .guesses_vowels = true},
	{"gu", 2, .guesses_vowels = true}, {"pa", 1, .guesses_vowels = true},
	{"th", 4, .guesses_vowels = true}, {"km", 1, .guesses_vowels = true},
	{"lo", 1, .guesses_vowels = true}, {"my", 1, .guesses_vowels = true},

	{"zh", 5, .writing = UNSPACED, .letters = "[一-鿿]", .code_page = "GB2312"},
	{"zh_Hant", 2, .writing = UNSPACED},
	{"ja", 6, .writing = UNSPACED, .letters = HAN_AND_KANA, .code_page = "Shift_JIS"},
	{"ja", 3, .letters = KATAKANA},
	{"ja", 3, .writing = HIRAGANA, .letters = KATAKANA},
	{"ko", 5, .letters = "[가-힣]", .code_page = "ibm-970"},
};
/* clang-format on */

static Sampler samplers[TL_LENGTH(languages)];
static TlEngine *engine;

/* Returns the result, until the next call. What fails here fails again in a query, and is told. */
static TlText
run(TlSourceKind kind, const char *source, TlText text)
{
	static TlBuffer out;
	TlError error;
	TlTransform *transform = tl_transform_open(engine, kind, tl_text(source), NULL, &error);

	out.length = 0;
	if (transform == NULL || tl_transform_run(transform, text, &out, &error) == TL_PATH_UNCHANGED)
		return text;
	return tl_buffer_text(&out);
}

/* name_key reads a spelled name. The other two read its words, each with a comma after it. */
static void
learn_name_matching(TlText spelled)
{
	static TlBuffer name;
	static TlBuffer words;

	tl_buffer_assign(&name, spelled);
	run(TL_SOURCE_RULE_FILE, "name_key", tl_buffer_text(&name));
	words.length = 0;
	for (size_t i = 0; i < name.length; i++)
		if (tl_is_ascii_letter(name.bytes[i]))
		{
			tl_buffer_append_char(&words, tl_ascii_lower(name.bytes[i]));
			if (!tl_is_ascii_letter(name.bytes[i + 1]))
				tl_buffer_append_char(&words, ',');
		}
	run(TL_SOURCE_RULE_FILE, "name_symbols", tl_buffer_text(&words));
	run(TL_SOURCE_RULE_FILE, "name_search", tl_buffer_text(&words));
}

static bool
wants_romanize(size_t language, int round)
{
	return !languages[language].guesses_vowels || round < ROUNDS_FOR_GUESSED_VOWELS;
}

/* Text that mixes scripts has machines of its own, so a third of the samples have two languages. */
static void
learn_sample(size_t language, int round)
{
	static TlBuffer sample;
	bool is_mixed = round % 3 == 2;
	size_t other = !is_mixed
					   ? language
					   : random_below(round % 2 == 0 ? LATIN_LANGUAGES : TL_LENGTH(languages));

	if (samplers[language].vocabulary.starts.count == 0 ||
		samplers[other].vocabulary.starts.count == 0)
		return;
	sample.length = 0;
	append_sample(&samplers[language], &sample);
	if (is_mixed)
	{
		append_separator(&sample);
		append_sample(&samplers[other], &sample);
	}

	TlText text = tl_buffer_text(&sample);
	bool is_japanese = strcmp(languages[language].locale, "ja") == 0;

	run(TL_SOURCE_ID, "Any-Latin; Latin-ASCII", text);
	run(TL_SOURCE_RULE_FILE, "base", text);
	if (round < ROUNDS_FOR_ANY_LATIN)
		run(TL_SOURCE_ID, "Any-Latin", text);
	if (wants_romanize(language, round) && wants_romanize(other, round))
	{
		TlText spelled = run(TL_SOURCE_RULE_FILE, "romanize", text);

		if (round < ROUNDS_FOR_NAME_MATCHING)
			learn_name_matching(spelled);
	}
	if (!is_mixed && strcmp(languages[language].locale, "ru") == 0)
		run(TL_SOURCE_RULE_FILE, "name_ru", text);
	if (is_japanese || (is_mixed && round < ROUNDS_FOR_ANY_LATIN))
		run(TL_SOURCE_RULE_FILE, "kanji", text);
	if (is_japanese && languages[language].writing != UNSPACED && !is_mixed)
		run(TL_SOURCE_RULE_FILE, "after_kanji", text);
}

int
main(void)
{
	TlError error;

	engine = tl_engine_create(NULL, NULL);
	tl_engine_begin_snapshot(engine);
	for (const TlRuleFile *file = tl_rule_files; file->name != NULL; file++)
		run(TL_SOURCE_RULE_FILE, file->name, tl_text(""));
	run(TL_SOURCE_RULE_FILE, "nfc", tl_text("é"));

	for (size_t i = 0; i < TL_LENGTH(languages); i++)
	{
		const Language *language = &languages[i];
		const char *letters = language->letters != NULL ? language->letters : ALL;

		samplers[i] = create_sampler(
			read_vocabulary(language->locale, letters, language->code_page), language->writing);
	}
	for (int round = 0; round < ROUNDS; round++)
		for (size_t i = 0; i < TL_LENGTH(languages); i++)
			for (int turn = 0; turn < languages[i].share; turn++)
				learn_sample(i, round);

	TlText snapshot = tl_engine_snapshot(engine, NULL, &error);

	if (snapshot.length == 0)
		(void) fprintf(stderr, "precompute: no snapshot was made: %s\n", error.message);
	if (fwrite(snapshot.bytes, 1, snapshot.length, stdout) == snapshot.length &&
		fflush(stdout) == 0)
		return EXIT_SUCCESS;
	perror("precompute");
	return EXIT_FAILURE;
}
