/*
 * An encoding has many names. Each is first reduced to a key: PostgreSQL's name for the encoding if
 * it has one, and otherwise ICU's. So "latin1", "ISO-8859-1" and "cp819" share one TlEncoding and
 * give the same results.
 */
#include "postgres.h"

#include "catalog/pg_conversion.h"
#include "catalog/pg_namespace.h"
#include "mb/pg_wchar.h"
#include "utils/memutils.h"

#include "pg/encoding/convert.h"
#include "pg/encoding/fit.h"
#include "pg/encoding/names.h"
#include "pg/excerpt.h"
#include "pg/text.h"

#define BYTE_ORDER_MARK 0xFEFF
#define RECENT_NAMES 16

/* Never closed: there are under 300, of some 17 kB each, or 80 kB for a DOS page. */
static List *open_encodings;

/* Names that neither library knows, or that vendors read in two ways. */
static const char *const synonyms[][2] = {
	{"SQL_ASCII", "US-ASCII"}, {"UCS-2LE", "UTF-16LE"}, {"UCS-2BE", "UTF-16BE"},
	{"1200", "UTF-16"},        {"cp1200", "UTF-16"},    {"utf8mb4", "UTF-8"},
	{"GB2312", "EUC_CN"},      {"csGB2312", "EUC_CN"},
};

/* One of the libraries takes each of these for another encoding, with other letters. */
static const char *const false_names[] = {"TCVN", "TCVN5712", "VSCII", "ABC", "turkish8"};

/*
 * Microsoft's pages that are more than PostgreSQL's GBK and BIG5, which it gives for these numbers.
 * ICU has them, though under some of their names it gives IBM's.
 */
static const struct
{
	const char *number;
	const char *key;
	const char *name;
} microsoft_pages[] = {{"936", "windows-936-2000", "cp936"}, {"950", "windows-950-2000", "cp950"}};

static const char *
microsoft_key(const char *name)
{
	static const char *const prefixes[] = {"", "cp", "ms", "win", "windows", "x-windows"};

	for (size_t i = 0; i < lengthof(microsoft_pages); i++)
		for (size_t j = 0; j < lengthof(prefixes); j++)
			if (ucnv_compareNames(name, psprintf("%s%s", prefixes[j], microsoft_pages[i].number)) ==
					0 ||
				ucnv_compareNames(name, microsoft_pages[i].key) == 0)
				return microsoft_pages[i].key;
	return NULL;
}

/* Leaves UTF-8 to the alias table of ICU, because PostgreSQL takes "unicode" for it. */
static const char *
postgres_key(const char *name)
{
	int id = name != NULL ? pg_char_to_encoding(name) : -1;

	return id < 0 || id == PG_UTF8 ? NULL : pg_encoding_to_char(id);
}

/* Only the alias table is asked: ucnv_open() would take an unknown name for a path. */
static const char *
icu_key(const char *name)
{
	static const char *const standards[] = {"MIME", "IANA", "WINDOWS"};
	UErrorCode status = U_ZERO_ERROR;
	const char *canonical = ucnv_getAlias(name, 0, &status);

	if (canonical == NULL)
		return NULL;
	for (size_t i = 0; i < lengthof(standards); i++)
	{
		const char *key = postgres_key(ucnv_getStandardName(canonical, standards[i], &status));

		if (key != NULL)
			return key;
	}
	/* The variants of UTF-16 differ only in how they treat the mark, which we handle ourselves. */
	if (strncmp(canonical, "UTF-16", strlen("UTF-16")) == 0)
		return pnstrdup(canonical, strcspn(canonical, ","));
	return canonical;
}

/* PostgreSQL goes first: under the names cp874 and cp949, ICU has IBM's tables. */
static const char *
code_page_key(const char *number)
{
	static const char *const prefixes[] = {"cp", "ibm-", "windows-"};
	const char *key = postgres_key(psprintf("win%s", number));

	for (size_t i = 0; key == NULL && i < lengthof(prefixes); i++)
		key = icu_key(psprintf("%s%s", prefixes[i], number));
	return key;
}

/* The name that PostgreSQL has for the encoding, else that of ICU, else NULL. */
static const char *
key_for_name(const char *name)
{
	const char *key = microsoft_key(name);

	if (key != NULL)
		return key;
	for (size_t i = 0; i < lengthof(false_names); i++)
		if (ucnv_compareNames(name, false_names[i]) == 0)
			return NULL;
	for (size_t i = 0; i < lengthof(synonyms); i++)
		if (ucnv_compareNames(name, synonyms[i][0]) == 0)
			name = synonyms[i][1];

	const char *number = pg_strncasecmp(name, "cp", 2) == 0 ? name + 2 : name;

	number += strspn(number, "-_ ");
	if (*number != '\0' && number[strspn(number, "0123456789")] == '\0')
		return code_page_key(number);

	key = postgres_key(name);
	return key != NULL ? key : icu_key(name);
}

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
	for (size_t i = 0; i < lengthof(microsoft_pages); i++)
		if (strcmp(key, microsoft_pages[i].key) == 0)
			encoding->name = microsoft_pages[i].name;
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

/* In the current memory context. */
static TlEncoding *
build_encoding(const char *key)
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
	else if (postgres_key(key) != NULL)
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

static TlEncoding *
encoding_for_key(const char *key)
{
	ListCell *cell;

	foreach (cell, open_encodings)
		if (strcmp(((TlEncoding *) lfirst(cell))->key, key) == 0)
			return lfirst(cell);

	/* Until it is complete, the encoding belongs to the caller's context and goes with an error. */
	MemoryContext context = tl_arena_create(CurrentMemoryContext, "translit encoding");
	MemoryContext caller = MemoryContextSwitchTo(context);
	TlEncoding *encoding = build_encoding(key);

	MemoryContextSwitchTo(TopMemoryContext);
	open_encodings = lappend(open_encodings, encoding);
	MemoryContextSetParent(context, TopMemoryContext);
	MemoryContextSwitchTo(caller);
	return encoding;
}

TlEncoding *
tl_encoding_open(TlText name)
{
	static struct
	{
		char name[UCNV_MAX_CONVERTER_NAME_LENGTH];
		size_t length;
		TlEncoding *encoding;
	} recent[RECENT_NAMES];
	static int oldest;
	const char *key = NULL;

	for (int i = 0; i < RECENT_NAMES && recent[i].encoding != NULL; i++)
		if (tl_text_equal(name, (TlText){recent[i].name, recent[i].length}))
			return recent[i].encoding;

	if (name.length < sizeof(recent[0].name) && tl_ascii_prefix(name) == name.length)
		key = key_for_name(pnstrdup(name.bytes, name.length));
	if (key == NULL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("unknown encoding \"%s\"", tl_excerpt(tl_verified(name), NAMEDATALEN)),
				errhint("Valid names include those of PostgreSQL (UTF8, LATIN1, WIN1252, SJIS), "
						"ASCII, UTF-16, UTF-16LE, UTF-32, macintosh, and code pages such as "
						"cp850 and cp037."));

	TlEncoding *encoding = encoding_for_key(key);

	memcpy(recent[oldest].name, name.bytes, name.length);
	recent[oldest].length = name.length;
	recent[oldest].encoding = encoding;
	oldest = (oldest + 1) % RECENT_NAMES;
	return encoding;
}

const char *
tl_encoding_name(const TlEncoding *encoding)
{
	return encoding->name;
}

static bool
starts_with(TlText data, TlText prefix)
{
	return data.length >= prefix.length && memcmp(data.bytes, prefix.bytes, prefix.length) == 0;
}

/* Not ucnv_detectUnicodeSignature(), which takes the plain text "+/v8" for a mark. */
static TlEncoding *
marked_encoding(TlText data)
{
	static const struct
	{
		TlText mark;
		const char *name;
	} marks[] = {
		{{"\xEF\xBB\xBF", 3}, "UTF-8"},    {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
		{{"\0\0\xFE\xFF", 4}, "UTF-32BE"}, {{"\xFF\xFE", 2}, "UTF-16LE"},
		{{"\xFE\xFF", 2}, "UTF-16BE"},
	};

	for (size_t i = 0; i < lengthof(marks); i++)
		if (starts_with(data, marks[i].mark))
			return tl_encoding_open(tl_text(marks[i].name));
	return NULL;
}

TlEncoding *
tl_try_encoding_of_data(TlEncoding *named, TlText start, size_t *mark_length)
{
	TlEncoding *marked = marked_encoding(start);
	TlEncoding *encoding = marked != NULL ? marked : named;

	if (named != NULL && encoding != named &&
		!(named->has_either_order && named->unit_bytes == encoding->unit_bytes))
		return NULL;
	if (encoding == NULL)
		encoding = tl_encoding_open(tl_text("UTF-8"));
	if (encoding->needs_mark && start.length > 0)
		return NULL;
	*mark_length = starts_with(start, encoding->mark) ? encoding->mark.length : 0;
	return encoding;
}

TlEncoding *
tl_encoding_of_data(TlEncoding *named, TlText start, size_t *mark_length)
{
	TlEncoding *encoding = tl_try_encoding_of_data(named, start, mark_length);

	if (encoding != NULL)
		return encoding;

	const TlEncoding *marked = marked_encoding(start);

	if (marked != NULL)
		ereport(ERROR, errcode(ERRCODE_CHARACTER_NOT_IN_REPERTOIRE),
				errmsg("byte order mark of %s at byte offset 0 contradicts encoding \"%s\"",
					   marked->name, named->name),
				errhint("Leave out the encoding to follow the mark."));
	ereport(ERROR, errcode(ERRCODE_CHARACTER_NOT_IN_REPERTOIRE),
			errmsg("encoding \"%s\" needs a byte order mark at byte offset 0", named->name),
			errhint("Name the byte order: \"UTF-16LE\" (as on Windows) or \"UTF-16BE\"."));
}
