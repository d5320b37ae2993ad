/*
 * An open encoding. PostgreSQL's converter serves an encoding that PostgreSQL has, and ICU's serves
 * the rest. Both convert to and from UTF-8, so all text in this folder is well-formed UTF-8.
 */
#ifndef TL_PG_ENCODING_ENCODING_H
#define TL_PG_ENCODING_ENCODING_H

#include "fmgr.h"

#include <unicode/ucnv.h>

#include "base/buffer.h"
#include "pg/encoding/dos.h"

typedef enum TlConverterKind
{
	TL_CONVERTER_ASCII,
	TL_CONVERTER_UTF8,
	TL_CONVERTER_POSTGRES,
	TL_CONVERTER_ICU
} TlConverterKind;

typedef struct TlEncoding
{
	const char *key;  /* one for each encoding, whatever name it was opened by */
	const char *name; /* the usual one, for messages */
	TlConverterKind kind;

	int postgres_id;
	FmgrInfo to_utf8;
	FmgrInfo from_utf8;
	UConverter *icu;
	UConverter *icu_utf8;
	const TlDosPage *dos; /* if set, it converts in place of ICU */

	int unit_bytes;
	bool is_single_byte;
	bool has_shift_states;
	bool has_all_chars;
	bool has_ascii;
	bool hides_bad_bytes;  /* its converter gives U+FFFD for some, and reports nothing */
	bool has_either_order; /* UTF-16 and UTF-32, where the mark tells; else little-endian */
	bool needs_mark;
	TlText mark; /* empty if it has none */

	/* Filled as characters are met. The rare ones beyond the BMP are tried each time. */
	uint8 tried[TL_BMP_CHARS / 8];
	uint8 fitting[TL_BMP_CHARS / 8];
} TlEncoding;

/* Whether its results can change with the version of ICU or of the extension. */
static inline bool
tl_encoding_has_version(const TlEncoding *encoding)
{
	return (encoding->kind == TL_CONVERTER_ICU && !encoding->has_all_chars) ||
		   encoding->hides_bad_bytes;
}

#endif
