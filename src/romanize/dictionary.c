#include "romanize/dictionary.h"

#define NO_READINGS "cannot read kanji as Japanese"

#ifdef TL_HAVE_MECAB

#include <mecab.h>
#include <stdio.h>

/* The comma-separated fields of an entry in the IPA dictionary. */
#define GRAMMAR_FIELDS 4
#define READING_FIELD 7
#define PRONUNCIATION_FIELD 8

#define LONGEST_PATH 1100

static const char system_dictionary[] = TL_MECAB_DICTIONARY;
const char *tl_dictionary_directory = system_dictionary;

static mecab_model_t *model;
static mecab_t *tagger;
static mecab_lattice_t *lattice; /* holds the nodes of a lookup */

/* The number in the file "identity" of a copy, or empty if there is no such file. */
typedef struct Checksum
{
	char digits[11];
} Checksum;

static Checksum
read_checksum(void)
{
	Checksum checksum = {""};
	char path[LONGEST_PATH];

	(void) snprintf(path, sizeof(path), "%s/identity", tl_dictionary_directory);

	FILE *file = fopen(path, "r");

	if (file != NULL)
	{
		if (fscanf(file, "%10[0-9]", checksum.digits) != 1)
			checksum.digits[0] = '\0';
		(void) fclose(file);
	}
	return checksum;
}

/* Stored results are checked against this one, so the process must never read with another. */
static const char *
first_checksum(void)
{
	static Checksum checksum;
	static bool is_read;

	if (!is_read)
		checksum = read_checksum();
	is_read = true;
	return checksum.digits;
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

	const mecab_node_t *node = mecab_sparse_tonode2(tagger, terminated, phrase.length);

	if (node == NULL)
		return tl_fail(error, TL_LIBRARY_FAILED, "MeCab failed: %s", mecab_strerror(tagger));
	for (node = node->next; node->stat != MECAB_EOS_NODE && found < *count; node = node->next)
		words[found++] = word_of(node, phrase.bytes + (node->surface - terminated));
	*count = found;
	return true;
}

void
tl_dictionary_lookup(TlText phrase, TlWord *words, size_t *count)
{
	const mecab_node_t *node =
		mecab_model_lookup(model, phrase.bytes, tl_text_end(phrase), lattice);
	size_t found = 0;

	for (; node != NULL && found < *count; node = node->bnext)
		if (node->stat == MECAB_NOR_NODE)
			words[found++] = word_of(node, node->surface);
	*count = found;
	mecab_lattice_clear(lattice);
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

static bool
load_dictionary(TlError *error)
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

	model = mecab_model_new(TL_LENGTH(arguments), arguments);
	if (model != NULL)
	{
		tagger = mecab_model_new_tagger(model);
		lattice = mecab_model_new_lattice(model);
		if (tagger != NULL && lattice != NULL && is_ipa_in_utf8(error))
			return true;
		mecab_lattice_destroy(lattice);
		mecab_destroy(tagger);
		mecab_model_destroy(model);
		tagger = NULL;
	}
	return false;
}

bool
tl_dictionary_open(TlError *error)
{
	if (tagger != NULL)
		return true;

	Checksum checksum = read_checksum();
	bool is_there = checksum.digits[0] != '\0';

	if (is_there && strcmp(checksum.digits, first_checksum()) != 0)
	{
		tl_fail(error, TL_UNSUPPORTED, NO_READINGS);
		tl_fail_detail(error, "MeCab's dictionary was installed after this session began.");
		return tl_fail_hint(error, "Restart the server.");
	}
	/* Only programs without a server read the system's dictionary, which has no checksum. */
	if ((is_there || tl_dictionary_directory == system_dictionary) && load_dictionary(error))
		return true;
	tl_fail(error, TL_UNSUPPORTED, NO_READINGS);
	tl_fail_detail(error, "MeCab's IPA dictionary is not installed in \"%s\".",
				   tl_dictionary_directory);
	return tl_fail_hint(error, "Install translit again. Its folder translit-ipadic must stand "
							   "beside the library.");
}

bool
tl_dictionary_is_installed(void)
{
	return first_checksum()[0] != '\0';
}

const char *
tl_dictionary_identity(void)
{
	static char identity[80];

	if (tl_dictionary_is_installed())
		(void) snprintf(identity, sizeof(identity), "MeCab %s with dictionary %s", mecab_version(),
						first_checksum());
	else
		(void) snprintf(identity, sizeof(identity), "MeCab %s with no dictionary", mecab_version());
	return identity;
}

#else

const char *tl_dictionary_directory;

bool
tl_dictionary_open(TlError *error)
{
	tl_fail(error, TL_UNSUPPORTED, NO_READINGS);
	tl_fail_detail(error, "The extension was built without MeCab and its dictionary.");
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

bool
tl_dictionary_is_installed(void)
{
	return false;
}

const char *
tl_dictionary_identity(void)
{
	return "no MeCab";
}

#endif
