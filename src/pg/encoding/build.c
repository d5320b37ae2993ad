#include "postgres.h"

#include "catalog/pg_conversion.h"
#include "catalog/pg_namespace.h"
#include "mb/pg_wchar.h"

#include "pg/encoding/build.h"
#include "pg/encoding/convert.h"
#include "pg/encoding/fit.h"

#define BYTE_ORDER_MARK 0xFEFF

static __attribute__((noreturn)) void
refuse(const TlEncoding *encoding)
{
	ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("encoding \"%s\" is not supported", encoding->name));
}

static void
open_postgres_converter(TlEncoding *encoding)
{
	int id = pg_char_to_encoding(encoding->key);
	Oid to_utf8 = FindDefaultConversion(PG_CATALOG_NAMESPACE, id, PG_UTF8);
	Oid from_utf8 = FindDefaultConversion(PG_CATALOG_NAMESPACE, PG_UTF8, id);

	if (!OidIsValid(to_utf8) || !OidIsValid(from_utf8))
		refuse(encoding);
	encoding->kind = TL_CONVERTER_POSTGRES;
	encoding->postgres_id = id;
	encoding->is_single_byte = pg_encoding_max_length(id) == 1;
	encoding->hides_bad_bytes = id == PG_BIG5;
	fmgr_info(to_utf8, &encoding->to_utf8);
	fmgr_info(from_utf8, &encoding->from_utf8);
}

static void
close_icu_converter(void *converter)
{
	ucnv_close(converter);
}

static UConverter *
icu_converter(const TlEncoding *encoding, const char *name)
{
	UErrorCode status = U_ZERO_ERROR;
	UConverter *converter = ucnv_open(name, &status);

	tl_arena_adopt(CurrentMemoryContext, close_icu_converter, converter);
	tl_prepare_icu_decoder(converter, &status);
	if (U_FAILURE(status))
		refuse(encoding);
	return converter;
}

static const char *
converter_name(const TlEncoding *encoding)
{
	if (encoding->has_either_order)
		return psprintf("%sLE", encoding->key);

	/* ICU's usual one reads a backslash as a won sign, though RFC 1557 starts from ASCII. */
	if (strcmp(encoding->name, "ISO-2022-KR") == 0)
		return "ibm-25546";
	return encoding->key;
}

static void
open_icu_converter(TlEncoding *encoding)
{
	const char *key = encoding->key;
	UErrorCode status = U_ZERO_ERROR;
	const char *registered = ucnv_getStandardName(key, "IANA", &status);

	encoding->kind = TL_CONVERTER_ICU;
	encoding->name = registered != NULL ? registered : key;
	encoding->needs_mark = strcmp(key, "UTF-16") == 0;
	encoding->has_either_order = encoding->needs_mark || strcmp(key, "UTF-32") == 0;
	encoding->icu = icu_converter(encoding, converter_name(encoding));
	encoding->icu_utf8 = icu_converter(encoding, "UTF-8");

	switch (ucnv_getType(encoding->icu))
	{
		case UCNV_UTF16_BigEndian:
		case UCNV_UTF16_LittleEndian:
		case UCNV_UTF32_BigEndian:
		case UCNV_UTF32_LittleEndian:
			encoding->unit_bytes = (uint8) ucnv_getMinCharSize(encoding->icu);
			encoding->has_all_chars = true;
			break;
		case UCNV_SBCS:
			encoding->is_single_byte = true;
			encoding->dos = tl_dos_page(encoding->icu);
			break;
		case UCNV_DBCS:
		case UCNV_MBCS:
		case UCNV_CESU8:
			break;
		case UCNV_ISCII:
			/* It merges neighbours, so characters that each fit may not come back together. */
			refuse(encoding);
		case UCNV_LMBCS_1:
			encoding->hides_bad_bytes = encoding->has_shift_states = true;
			break;
		default:
			encoding->has_shift_states = true;
	}
}

TlEncoding *
tl_encoding_build(const char *key)
{
	TlEncoding *encoding = palloc0(sizeof(*encoding));
	TlBuffer mark = {.arena = CurrentMemoryContext};
	bool has_ascii = true;

	encoding->name = encoding->key = pstrdup(key);
	encoding->unit_bytes = 1;
	if (strcmp(key, "US-ASCII") == 0)
	{
		encoding->kind = TL_CONVERTER_ASCII;
		encoding->name = "ASCII";
		encoding->is_single_byte = true;
	}
	else if (strcmp(key, "UTF-8") == 0)
	{
		encoding->kind = TL_CONVERTER_UTF8;
		encoding->name = "UTF8";
		encoding->has_all_chars = true;
	}
	else if (pg_char_to_encoding(key) >= 0)
		open_postgres_converter(encoding);
	else
		open_icu_converter(encoding);

	for (TlChar c = 1; c < 0x80; c++)
		has_ascii &= tl_encoding_has_char(encoding, c);
	encoding->has_ascii = has_ascii;
	if (!encoding->has_shift_states && tl_encoding_has_char(encoding, BYTE_ORDER_MARK))
		tl_encode_unchecked(encoding, tl_text("\xEF\xBB\xBF"), &mark);
	encoding->mark = tl_buffer_text(&mark);
	return encoding;
}
