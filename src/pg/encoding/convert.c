/*
 * Runs the converters of PostgreSQL and ICU, a chunk at a time so that a cancel is seen.
 *
 * The two report bad input differently. PostgreSQL's converter stops before it and says how far it
 * got. ICU's calls a callback, which may not raise an error, so ours writes a NUL to the output.
 * Text cannot hold NUL, so one memchr() then tells whether the data was good. Only if it was not do
 * we read it again, a character at a time, to find the offset.
 */
#include "postgres.h"

#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/builtins.h"

#include <unicode/uchar.h>
#include <unicode/ucnv_cb.h>
#include <unicode/utf8.h>

#include "pg/encoding/convert.h"

#define CHUNK_BYTES 65536
#define BYTES_AFTER_BAD 16
#define PIVOT_UNITS 1024
#define REPLACEMENT_IN_UTF8 "\xEF\xBF\xBD"

/* What to do about a NUL in the output of ICU. */
typedef enum NulAction
{
	KEEP_NULS,
	STOP_AT_NUL,
	REPLACE_NULS
} NulAction;

static TlText
chunk_at(TlText text, size_t at)
{
	CHECK_FOR_INTERRUPTS();
	return (TlText){text.bytes + at, Min(text.length - at, CHUNK_BYTES)};
}

/* Converts up to the first character that it cannot, and returns the bytes that it took. */
static size_t
postgres_convert(FmgrInfo *conversion, int from, int to, TlText chunk, TlBuffer *out)
{
	char *converted = tl_buffer_reserve(out, chunk.length * MAX_CONVERSION_GROWTH);
	Datum taken = FunctionCall6(conversion, Int32GetDatum(from), Int32GetDatum(to),
								CStringGetDatum(chunk.bytes), CStringGetDatum(converted),
								Int32GetDatum((int) chunk.length), BoolGetDatum(true));

	out->length += strlen(converted);
	return DatumGetInt32(taken);
}

static void
replace_nuls(TlBuffer *out, size_t start)
{
	size_t length = out->length - start;
	char *copy = tl_text_copy(out->arena, (TlText){out->bytes + start, length});

	out->length = start;
	for (size_t at = 0; at < length; at++)
	{
		TlText run = tl_text(copy + at);

		tl_buffer_append(out, run);
		at += run.length;
		if (at < length)
			tl_buffer_append_char(out, TL_REPLACEMENT_CHAR);
	}
	tl_free(copy);
}

/* Returns whether it acted on a NUL. */
static bool
icu_convert(UConverter *from, UConverter *to, TlText text, NulAction action, TlBuffer *out)
{
	UChar pivot[PIVOT_UNITS];
	UChar *pivot_source = pivot;
	UChar *pivot_target = pivot;
	const char *source = text.bytes;
	size_t at = 0;
	size_t room = Min(text.length, CHUNK_BYTES) * 2 + TL_UTF8_MAX_BYTES;
	UErrorCode status;
	bool has_nul = false;

	if (text.length == 0)
		return false;

	/* The reset that ucnv_convertEx() offers would lose the header of ISO-2022-KR. */
	ucnv_resetToUnicode(from);
	ucnv_resetFromUnicode(to);
	do
	{
		TlText chunk = chunk_at(text, at);
		size_t start = out->length;
		char *target = tl_buffer_reserve(out, room);

		status = U_ZERO_ERROR;
		ucnv_convertEx(to, from, &target, target + room, &source, chunk.bytes + chunk.length, pivot,
					   &pivot_source, &pivot_target, pivot + PIVOT_UNITS, false,
					   at + chunk.length == text.length, &status);
		if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR)
			ereport(ERROR, errcode(ERRCODE_EXTERNAL_ROUTINE_EXCEPTION),
					errmsg("ICU could not convert text: %s", u_errorName(status)));
		out->length = target - out->bytes;
		if (action != KEEP_NULS && memchr(out->bytes + start, '\0', out->length - start) != NULL)
		{
			if (action == STOP_AT_NUL)
				return true;
			replace_nuls(out, start);
			has_nul = true;
		}
		at = source - text.bytes;
	} while (at < text.length || status == U_BUFFER_OVERFLOW_ERROR);
	return has_nul;
}

/* Splits neither a character nor a base from its combining mark, which may fit only as a pair. */
static TlText
chunk_of_characters(TlText text, size_t at)
{
	TlText chunk = chunk_at(text, at);

	if (at + chunk.length < text.length)
	{
		const char *end = chunk.bytes + chunk.length + 1;

		if (U_GET_GC_MASK(tl_utf8_previous(&end)) & U_GC_M_MASK)
			tl_utf8_previous(&end);
		chunk.length = end - chunk.bytes;
	}
	return chunk;
}

bool
tl_encode_unchecked(TlEncoding *encoding, TlText text, TlBuffer *out)
{
	if (encoding->kind == TL_CONVERTER_ICU && encoding->dos == NULL)
	{
		icu_convert(encoding->icu_utf8, encoding->icu, text, KEEP_NULS, out);
		return true;
	}
	for (size_t at = 0; at < text.length;)
	{
		TlText chunk = chunk_of_characters(text, at);

		if (encoding->dos != NULL)
			tl_dos_encode(encoding->dos, chunk, out);
		else if (encoding->kind != TL_CONVERTER_POSTGRES)
			tl_buffer_append(out, chunk);
		else if (postgres_convert(&encoding->from_utf8, PG_UTF8, encoding->postgres_id, chunk,
								  out) < chunk.length)
			return false;
		at += chunk.length;
	}
	return true;
}

/* ICU's callback for bytes that it cannot decode. */
static void
write_nul(const void *context pg_attribute_unused(), UConverterToUnicodeArgs *arguments,
		  const char *bytes pg_attribute_unused(), int32_t length pg_attribute_unused(),
		  UConverterCallbackReason reason, UErrorCode *status)
{
	static const UChar nul = 0;

	if (reason > UCNV_IRREGULAR)
		return;
	*status = U_ZERO_ERROR;
	ucnv_cbToUWriteUChars(arguments, &nul, 1, 0, status);
}

/* UTF-7, CESU-8 and others pass a lone surrogate on, so it shows only when UTF-8 is written. */
static void
write_nul_for_surrogate(const void *context pg_attribute_unused(),
						UConverterFromUnicodeArgs *arguments,
						const UChar *units pg_attribute_unused(),
						int32_t length pg_attribute_unused(), UChar32 c pg_attribute_unused(),
						UConverterCallbackReason reason, UErrorCode *status)
{
	if (reason > UCNV_IRREGULAR)
		return;
	*status = U_ZERO_ERROR;
	ucnv_cbFromUWriteBytes(arguments, "", 1, 0, status);
}

void
tl_prepare_icu_decoder(UConverter *converter, UErrorCode *status)
{
	ucnv_setToUCallBack(converter, write_nul, NULL, NULL, NULL, status);
	if (U_SUCCESS(*status) && ucnv_getType(converter) == UCNV_UTF8)
		ucnv_setFromUCallBack(converter, write_nul_for_surrogate, NULL, NULL, NULL, status);
}

static size_t
icu_first_bad_offset(const TlEncoding *encoding, TlText data)
{
	UConverter *converter = encoding->icu;
	const char *cursor = data.bytes;
	UErrorCode status = U_ZERO_ERROR;

	ucnv_resetToUnicode(converter);
	for (;;)
	{
		size_t at = cursor - data.bytes;

		CHECK_FOR_INTERRUPTS();

		UChar32 c = ucnv_getNextUChar(converter, &cursor, data.bytes + data.length, &status);

		if (c == 0 || U_IS_SURROGATE(c) || U_FAILURE(status) ||
			(c == TL_REPLACEMENT_CHAR && encoding->hides_bad_bytes))
			return Min(at, data.length - 1);
	}
}

static size_t
icu_decode(TlEncoding *encoding, TlText data, bool replace, TlBuffer *out)
{
	size_t start = out->length;

	if (icu_convert(encoding->icu, encoding->icu_utf8, data, replace ? REPLACE_NULS : STOP_AT_NUL,
					out) ||
		(encoding->hides_bad_bytes &&
		 strstr(tl_buffer_text(out).bytes + start, REPLACEMENT_IN_UTF8) != NULL))
		return icu_first_bad_offset(encoding, data);
	return data.length;
}

static size_t
postgres_decode_prefix(TlEncoding *encoding, TlText chunk, TlBuffer *out)
{
	size_t start = out->length;
	size_t good = postgres_convert(&encoding->to_utf8, encoding->postgres_id, PG_UTF8, chunk, out);
	const char *decoded = out->bytes + start;
	const char *hidden = encoding->hides_bad_bytes ? strstr(decoded, REPLACEMENT_IN_UTF8) : NULL;

	if (hidden == NULL)
		return good;

	/* Each character before it came from one character of the data. */
	for (good = 0; decoded < hidden; tl_utf8_next(&decoded))
		good += pg_encoding_mblen(encoding->postgres_id, chunk.bytes + good);
	out->length = hidden - out->bytes;
	return good;
}

/* Decodes up to the first character that is bad or cut short, and returns the bytes taken. */
static size_t
decode_prefix(TlEncoding *encoding, TlText chunk, TlBuffer *out)
{
	size_t good = 0;

	if (encoding->dos != NULL)
		return tl_dos_decode(encoding->dos, chunk, out);
	if (encoding->kind == TL_CONVERTER_POSTGRES)
		return postgres_decode_prefix(encoding, chunk, out);
	if (encoding->kind == TL_CONVERTER_UTF8)
		good = pg_encoding_verifymbstr(PG_UTF8, chunk.bytes, (int) chunk.length);
	else
		while (good < chunk.length && chunk.bytes[good] != '\0' &&
			   !IS_HIGHBIT_SET(chunk.bytes[good]))
			good++;
	tl_buffer_append(out, (TlText){chunk.bytes, good});
	return good;
}

/* The bytes that one U+FFFD stands for. They never take in ASCII, which may be a delimiter. */
static size_t
bad_length(const TlEncoding *encoding, TlText rest)
{
	int available = (int) Min(rest.length, MAX_MULTIBYTE_CHAR_LEN);
	int length = 0;

	if (encoding->kind == TL_CONVERTER_UTF8)
		U8_FWD_1(rest.bytes, length, available);
	else if (encoding->kind == TL_CONVERTER_POSTGRES)
	{
		int whole = pg_encoding_verifymbchar(encoding->postgres_id, rest.bytes, available);

		while (length < whole && IS_HIGHBIT_SET(rest.bytes[length]))
			length++;
	}
	else if (encoding->unit_bytes > 1)
		length = Min(encoding->unit_bytes, available);
	return Max(length, 1);
}

size_t
tl_decode(TlEncoding *encoding, TlText data, bool replace, TlBuffer *out)
{
	size_t first_bad = data.length;
	size_t most = CHUNK_BYTES;

	if (encoding->kind == TL_CONVERTER_ICU && encoding->dos == NULL)
		return icu_decode(encoding, data, replace, out);
	for (size_t at = 0; at < data.length;)
	{
		TlText chunk = chunk_at(data, at);

		/* PostgreSQL may read a whole chunk to find a bad byte, so chunks start small after one. */
		chunk.length = Min(chunk.length, most);

		size_t good = decode_prefix(encoding, chunk, out);

		most = good > 0 ? Min(2 * good + BYTES_AFTER_BAD, CHUNK_BYTES) : BYTES_AFTER_BAD;

		/* A character that the chunk cut short gets another chance at the start of the next. */
		at += good;
		if (good > 0)
			continue;
		first_bad = Min(first_bad, at);
		if (!replace)
			break;
		tl_buffer_append_char(out, TL_REPLACEMENT_CHAR);
		at += bad_length(encoding, chunk);
	}
	return first_bad;
}

void
tl_raise_bad_bytes(const TlEncoding *encoding, TlText rest, uint64 offset, bool is_file)
{
	char digits[2 * MAX_MULTIBYTE_CHAR_LEN + 1] = {0};
	const char *before = is_file ? "options => '{\"encoding\": " : "";
	const char *after = is_file ? "}'" : "";
	const char *hint = NULL;

	hex_encode(rest.bytes, bad_length(encoding, rest), digits);
	if (encoding->unit_bytes == 1 && rest.bytes[0] == '\0')
		hint =
			psprintf("Text cannot hold NUL. If this is UTF-16 without a byte order mark, name the "
					 "encoding %s\"UTF-16LE\"%s or \"UTF-16BE\".",
					 before, after);
	else if (encoding->kind == TL_CONVERTER_UTF8)
		hint = psprintf("If this is not UTF-8, name its encoding, such as %s\"WIN1252\"%s.", before,
						after);
	ereport(ERROR, errcode(ERRCODE_CHARACTER_NOT_IN_REPERTOIRE),
			errmsg("invalid byte sequence for encoding \"%s\" at byte offset " UINT64_FORMAT
				   ": 0x%s",
				   encoding->name, offset, digits),
			hint != NULL ? errhint("%s", hint) : 0);
}
