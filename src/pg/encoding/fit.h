/* What fits an encoding. A character fits if encoding and decoding it gives it back unchanged. */
#ifndef TL_PG_ENCODING_FIT_H
#define TL_PG_ENCODING_FIT_H

#include "nodes/bitmapset.h"

#include "pg/encoding/encoding.h"

/* The characters that do not fit, each once, in the order met. */
typedef struct TlMisfits
{
	Bitmapset *seen;
	TlBuffer chars;
} TlMisfits;

bool tl_encoding_has_char(TlEncoding *encoding, TlChar c);

/* The bytes of the text before its first character that does not fit: its length if all do. */
size_t tl_encoding_fitting_prefix(TlEncoding *encoding, TlText text);

/* Adds those of the string, and returns whether it has any. Uses the current memory context. */
bool tl_collect_misfits(TlEncoding *encoding, TlText string, TlMisfits *misfits);

/* Whether every character of source fits target. */
bool tl_encoding_is_subset(TlEncoding *source, TlEncoding *target);

/* Appends the encoded text. What does not fit becomes "?" with replace, and is 22P05 without. */
void tl_encode(TlEncoding *encoding, TlText text, bool replace, TlBuffer *out);

#endif
