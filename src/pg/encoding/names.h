/* Finding an encoding by its name, or by the byte order mark of some data. */
#ifndef TL_PG_ENCODING_NAMES_H
#define TL_PG_ENCODING_NAMES_H

#include "pg/encoding/encoding.h"

#define TL_LONGEST_MARK 4

/* 22023 for an unknown name. Cheap enough to call for each row; valid until the backend ends. */
TlEncoding *tl_encoding_open(TlText name);

/* The usual name, for messages. */
const char *tl_encoding_name(const TlEncoding *encoding);

/*
 * The encoding to decode with, given the one that the user named (or NULL) and the start of the
 * data, and the length of the byte order mark to step over. 22021 if they disagree.
 */
TlEncoding *tl_encoding_of_data(TlEncoding *named, TlText start, size_t *mark_length);

/* The same, but NULL in place of the error. */
TlEncoding *tl_try_encoding_of_data(TlEncoding *named, TlText start, size_t *mark_length);

#endif
