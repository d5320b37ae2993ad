/* Reading Japanese: from kanji to kana, which rules can romanize. */
#ifndef TL_JAPANESE_H
#define TL_JAPANESE_H

#include "base/buffer.h"
#include "romanize/dictionary.h"

/* Whether the text has a letter of hiragana or katakana, at full or half width. */
bool tl_holds_kana(TlText text);

/*
 * Appends the text, which must have been through kanji.rules, with kana for the kanji that the
 * dictionary knows and spaces between their words. Text with no kanji needs no dictionary.
 */
bool tl_read_kanji(TlText text, TlBuffer *out, TlError *error);

/* Whether the word has a reading. If so, appends it in the kana that kana.rules expects. */
bool tl_append_reading(const TlWord *word, TlBuffer *out);

/* Whether the word's part of speech starts so. */
bool tl_word_is_a(const TlWord *word, const char *grammar);

#endif
