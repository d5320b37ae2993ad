/* Choosing the encoding of some data by its byte order mark. */
#ifndef TL_PG_ENCODING_MARK_H
#define TL_PG_ENCODING_MARK_H

#include "pg/encoding/encoding.h"

#define TL_LONGEST_MARK 4

/*
 * The encoding to decode with, given the one that the user named (or NULL) and the start of the
 * data, and the length of the byte order mark to step over. 22021 if they disagree.
 */
TlEncoding *tl_encoding_of_data(TlEncoding *named, TlText start, size_t *mark_length);

/* The same, but NULL in place of the error. */
TlEncoding *tl_try_encoding_of_data(TlEncoding *named, TlText start, size_t *mark_length);

/* Appends the byte order mark if one is wanted. 22023 if the encoding has none. */
void tl_append_mark(const TlEncoding *encoding, bool is_wanted, TlBuffer *out);

#endif
