/*
 * Japanese words and their readings, from MeCab and its IPA dictionary. The dictionary is mapped
 * at its first use, for the life of the process.
 */
#ifndef TL_DICTIONARY_H
#define TL_DICTIONARY_H

#include "base/error.h"
#include "base/utf8.h"

/* MeCab cannot be interrupted, so it gets this much at a time. */
#define TL_LONGEST_PHRASE 768

typedef struct TlWord
{
	TlText written; /* a part of the phrase */

	/* These are empty for a word that the dictionary lacks, and are never freed. */
	TlText grammar;       /* its part of speech, then finer classes: "助詞,接続助詞,*,*" */
	TlText reading;       /* in katakana, as it is spelled: トウキョウ */
	TlText pronunciation; /* in katakana, as it is said: トーキョー */
	int cost;             /* the higher, the rarer */
} TlWord;

/* At first the system's. A server must point it at the copy that tools/copy-dictionary made. */
extern const char *tl_dictionary_directory;

/* TL_UNSUPPORTED if MeCab or the dictionary is absent. */
bool tl_dictionary_open(TlError *error);

/*
 * Splits a phrase of at most TL_LONGEST_PHRASE bytes into words, leaving out spaces. Stores at most
 * *count of them, and sets *count to how many. The dictionary must be open.
 */
bool tl_dictionary_split(TlText phrase, TlWord *words, size_t *count, TlError *error);

/* Likewise stores the entries that the phrase starts with, in no order. */
void tl_dictionary_lookup(TlText phrase, TlWord *words, size_t *count);

/* Whether the copy is there. This and the next do not map it, and never change their answer. */
bool tl_dictionary_is_installed(void);

/* What the readings depend on: "MeCab 0.996 with dictionary 123", or "no MeCab". Never freed. */
const char *tl_dictionary_identity(void);

#endif
