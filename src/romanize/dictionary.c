#include "romanize/dictionary.h"

#define NO_READINGS "cannot read kanji as Japanese"
#define NO_MECAB "no MeCab"

#ifdef TL_HAVE_MECAB

#include <dlfcn.h>
#include <mecab.h>
#include <stdio.h>

/* The comma-separated fields of an entry in the IPA dictionary. */
#define GRAMMAR_FIELDS 4
#define READING_FIELD 7
#define PRONUNCIATION_FIELD 8

#define LONGEST_PATH 1100

#ifdef __APPLE__
#define LIBRARY "libmecab.2.dylib"
#else
#define LIBRARY "libmecab.so.2"
#endif

const char *tl_dictionary_directory = TL_MECAB_DICTIONARY;

/* Linking MeCab would add a quarter to every backend's first call, so it is loaded when needed. */
static struct
{
	__typeof__(mecab_version) *version;
	__typeof__(mecab_strerror) *strerror;
	__typeof__(mecab_model_new) *model_new;
	__typeof__(mecab_model_new_tagger) *model_new_tagger;
	__typeof__(mecab_model_new_lattice) *model_new_lattice;
	__typeof__(mecab_model_lookup) *model_lookup;
	__typeof__(mecab_model_destroy) *model_destroy;
	__typeof__(mecab_sparse_tonode2) *sparse_tonode2;
	__typeof__(mecab_destroy) *destroy;
	__typeof__(mecab_lattice_clear) *lattice_clear;
	__typeof__(mecab_lattice_destroy) *lattice_destroy;
} mecab;

static mecab_model_t *model;
static mecab_t *tagger;
static mecab_lattice_t *lattice; /* holds the nodes of a lookup */

#define FIND(name) ((mecab.name = (__typeof__(mecab.name)) dlsym(library, "mecab_" #name)) != NULL)

/* If it fails, dlerror() says why. */
static bool
load_library(void)
{
	void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);

	return library != NULL && FIND(version) && FIND(strerror) && FIND(model_new) &&
		   FIND(model_new_tagger) && FIND(model_new_lattice) && FIND(model_lookup) &&
		   FIND(model_destroy) && FIND(sparse_tonode2) && FIND(destroy) && FIND(lattice_clear) &&
		   FIND(lattice_destroy);
}

/* Fields first to last of an entry, or nothing if it has too few. */
static TlText
fields(const char *entry, int first, int last)
{
	const char *start = entry;

	for (int field = 0;; field++, entry++)
	{
		if (field == first)
			start = entry;
		entry += strcspn(entry, ",");
		if (field == last)
			return (TlText){start, (size_t) (entry - start)};
		if (*entry == '\0')
			return tl_text("");
	}
}

static TlWord
word_of(const mecab_node_t *node, const char *written)
{
	const char *entry = node->stat == MECAB_NOR_NODE ? node->feature : "";

	return (TlWord){
		.written = {written, node->length},
		.grammar = fields(entry, 0, GRAMMAR_FIELDS - 1),
		.reading = fields(entry, READING_FIELD, READING_FIELD),
		.pronunciation = fields(entry, PRONUNCIATION_FIELD, PRONUNCIATION_FIELD),
		.cost = node->wcost,
	};
}

bool
tl_dictionary_split(TlText phrase, TlWord *words, size_t *count, TlError *error)
{
	/* MeCab reads on to a terminator when the text ends in a space. */
	char terminated[TL_LONGEST_PHRASE + 1];
	size_t found = 0;

	memcpy(terminated, phrase.bytes, phrase.length);
	terminated[phrase.length] = '\0';

	const mecab_node_t *node = mecab.sparse_tonode2(tagger, terminated, phrase.length);

	if (node == NULL)
		return tl_fail(error, TL_LIBRARY_FAILED, "MeCab failed: %s", mecab.strerror(tagger));
	for (node = node->next; node->stat != MECAB_EOS_NODE && found < *count; node = node->next)
		words[found++] = word_of(node, phrase.bytes + (node->surface - terminated));
	*count = found;
	return true;
}

void
tl_dictionary_lookup(TlText phrase, TlWord *words, size_t *count)
{
	const mecab_node_t *node =
		mecab.model_lookup(model, phrase.bytes, tl_text_end(phrase), lattice);
	size_t found = 0;

	for (; node != NULL && found < *count; node = node->bnext)
		if (node->stat == MECAB_NOR_NODE)
			words[found++] = word_of(node, node->surface);
	*count = found;
	mecab.lattice_clear(lattice);
}

/* A dictionary in another encoding, or with other fields, would give nonsense and no error. */
static bool
is_ipa_in_utf8(TlError *error)
{
	TlWord word = {0};
	size_t count = 1;

	return tl_dictionary_split(tl_text("東京"), &word, &count, error) && count == 1 &&
		   tl_text_equal(word.reading, tl_text("トウキョウ")) &&
		   tl_text_equal(word.pronunciation, tl_text("トーキョー"));
}

bool
tl_dictionary_open(TlError *error)
{
	char *arguments[] = {
		"mecab",
		"--dicdir",
		(char *) tl_dictionary_directory,
		/* Instead of ~/.mecabrc, $MECABRC or /etc/mecabrc. */
		"--rcfile=/dev/null",
		/* Else a numeral and all the kanji after it can pass for one unknown word. */
		"--max-grouping-size=1",
	};

	if (tagger != NULL)
		return true;
	if (!load_library())
	{
		tl_fail(error, TL_UNSUPPORTED, NO_READINGS);
		tl_fail_detail(error, "MeCab could not be loaded: %s.", dlerror());
		return tl_fail_hint(error, "Install its library (on Debian and Ubuntu, libmecab2).");
	}
	model = mecab.model_new(TL_LENGTH(arguments), arguments);
	if (model != NULL)
	{
		tagger = mecab.model_new_tagger(model);
		lattice = mecab.model_new_lattice(model);
		if (tagger != NULL && lattice != NULL && is_ipa_in_utf8(error))
			return true;
		mecab.lattice_destroy(lattice);
		mecab.destroy(tagger);
		mecab.model_destroy(model);
		tagger = NULL;
	}
	tl_fail(error, TL_UNSUPPORTED, NO_READINGS);
	tl_fail_detail(error, "Directory \"%s\" does not hold MeCab's IPA dictionary in UTF-8.",
				   tl_dictionary_directory);
	return tl_fail_hint(error, "Install it (on Debian and Ubuntu, mecab-ipadic-utf8), and then "
							   "build and install translit again.");
}

const char *
tl_dictionary_identity(void)
{
	static char identity[80];
	char path[LONGEST_PATH];
	char checksum[11];

	(void) snprintf(path, sizeof(path), "%s/identity", tl_dictionary_directory);

	FILE *file = fopen(path, "r");

	if (file == NULL)
		return NO_MECAB;

	bool is_read = fscanf(file, "%10[0-9]", checksum) == 1;

	(void) fclose(file);
	if (!is_read || !load_library())
		return NO_MECAB;
	(void) snprintf(identity, sizeof(identity), "MeCab %s with dictionary %s", mecab.version(),
					checksum);
	return identity;
}

#else

const char *tl_dictionary_directory;

bool
tl_dictionary_open(TlError *error)
{
	tl_fail(error, TL_UNSUPPORTED, NO_READINGS);
	tl_fail_detail(error, "The extension was built without MeCab.");
	return tl_fail_hint(error, "Install MeCab and its IPA dictionary (on Debian and Ubuntu, "
							   "libmecab-dev and mecab-ipadic-utf8), and build translit again.");
}

bool
tl_dictionary_split(TlText phrase, TlWord *words, size_t *count, TlError *error)
{
	(void) phrase;
	(void) words;
	*count = 0;
	return tl_dictionary_open(error);
}

void
tl_dictionary_lookup(TlText phrase, TlWord *words, size_t *count)
{
	(void) phrase;
	(void) words;
	*count = 0;
}

const char *
tl_dictionary_identity(void)
{
	return NO_MECAB;
}

#endif
