/* Converting between UTF-8 and an encoding. */
#ifndef TL_PG_ENCODING_CONVERT_H
#define TL_PG_ENCODING_CONVERT_H

#include "pg/encoding/encoding.h"

/*
 * Appends the encoded text, which may lack or change what does not fit. Returns false if a
 * converter of PostgreSQL's stopped at a character, as it would in convert_to().
 */
bool tl_encode_unchecked(TlEncoding *encoding, TlText text, TlBuffer *out);

/* Makes an ICU converter report what is bad in the way that tl_decode() expects. */
void tl_prepare_icu_decoder(UConverter *converter, UErrorCode *status);

/*
 * Appends the decoded data and returns the offset of its first bad byte, or its length. NUL is
 * bad. With replace, what is bad becomes U+FFFD; without, the output is of no use after a failure.
 */
size_t tl_decode(TlEncoding *encoding, TlText data, bool replace, TlBuffer *out);

/*
 * 22021 for the data that starts with a bad byte, at that offset of a value or file. The hint for a
 * file shows the encoding as an option.
 */
__attribute__((noreturn)) void tl_raise_bad_bytes(const TlEncoding *encoding, TlText rest,
												  uint64 offset, bool is_file);

#endif
