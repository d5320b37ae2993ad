/*
 * Encodings by name: what fits them, and converting between them and UTF-8. PostgreSQL's converter
 * serves an encoding that PostgreSQL has, and ICU's serves the rest.
 *
 * A character fits if it comes back unchanged. All text here is well-formed UTF-8.
 */
#ifndef TL_PG_ENCODING_NAMES_H
#define TL_PG_ENCODING_NAMES_H

#include "base/buffer.h"

typedef struct TlEncoding TlEncoding;

/* 22023 for an unknown name. Cheap enough to call for each row; valid until the backend ends. */
TlEncoding *tl_encoding_open(TlText name);

/* The usual name, for messages. */
const char *tl_encoding_name(const TlEncoding *encoding);

bool tl_encoding_has_char(TlEncoding *encoding, TlChar c);

/* The bytes of the text before its first character that does not fit: its length if all do. */
size_t tl_encoding_fitting_prefix(TlEncoding *encoding, TlText text);

/* Appends the encoded text. What does not fit becomes "?" with replace, and is 22P05 without. */
void tl_encode(TlEncoding *encoding, TlText text, bool replace, TlBuffer *out);

#define TL_LONGEST_MARK 4

/*
 * The encoding to decode with, given the one that the user named (or NULL) and the start of the
 * data, and the length of the byte order mark to step over. 22021 if they disagree.
 */
TlEncoding *tl_encoding_of_data(TlEncoding *named, TlText start, size_t *mark_length);

/*
 * Appends the decoded data and returns the offset of its first bad byte, or its length. NUL is
 * bad. With replace, what is bad becomes U+FFFD; without, the output is of no use after a failure.
 */
size_t tl_decode(TlEncoding *encoding, TlText data, bool replace, TlBuffer *out);

/* 22021 for the data that starts with a bad byte, at that offset of a value or file. */
__attribute__((noreturn)) void tl_raise_bad_bytes(const TlEncoding *encoding, TlText rest,
												  uint64 offset);

#endif
