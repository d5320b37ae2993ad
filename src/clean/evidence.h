/* What speaks for and against mending a run, beyond the oddness of its two readings. */
#ifndef TL_CLEAN_EVIDENCE_H
#define TL_CLEAN_EVIDENCE_H

#include "clean/misreading.h"

/* One or more sequences with nothing between them, and their surroundings. */
typedef struct TlRun
{
	TlPage page;
	const char *start;
	const char *end;
	TlSequence first;
	TlText rest;      /* all the text after it */
	TlChar before;    /* as mended; a space at the start of the text */
	bool keeps_space; /* its last space also parts two words */
	bool follows_mended;
	bool follows_quotation; /* a correct quotation mark stands anywhere before it */
	bool is_in_latin_text;  /* the text has a small letter of ASCII */
} TlRun;

/* In the units of oddness. It is positive if it speaks for mending. */
int tl_weigh_circumstances(const TlRun *run);

/* Two Cyrillic letters make a sequence so often that among correct ones they prove nothing. */
bool tl_could_be_word(const TlRun *run);

/*
 * Some write "Çhár£ë§" for fun, and such text is full of sequences by chance. This counts its other
 * signs, outside sequences: a symbol that serves as a letter, or a capital after a small letter.
 */
int tl_count_ornaments(TlPage page, TlText text, int most);

/* Whether the space that a sequence ends in is also the one between two words. */
bool tl_space_parts_words(TlChar before, const TlSequence *sequence, TlText rest);

/* Whether the word is in a list that has a space on both sides of each. */
bool tl_is_one_of(TlText word, const char *words);

/* The end of a text counts as a space. */
static inline TlChar
tl_first_char(TlText text)
{
	return text.length > 0 ? tl_utf8_peek(text.bytes) : ' ';
}

/* Any but the apostrophe. The C1 controls are those of Windows-1252, read as Latin-1. */
static inline bool
tl_is_quotation_mark(TlChar c)
{
	return c == 0xAB || c == 0xBB || c == 0x2018 || (c >= 0x201A && c <= 0x201E) || c == 0x2039 ||
		   c == 0x203A || c == 0x91 || c == 0x93 || c == 0x94;
}

#endif
