/*
 * An encoding has many names. Each is first reduced to a key: PostgreSQL's name for the encoding if
 * it has one, and otherwise ICU's. So "latin1", "ISO-8859-1" and "cp819" share one TlEncoding and
 * give the same results.
 */
#include "postgres.h"

#include "mb/pg_wchar.h"
#include "nodes/pg_list.h"
#include "utils/memutils.h"

#include "pg/encoding/build.h"
#include "pg/encoding/names.h"
#include "pg/excerpt.h"
#include "pg/text.h"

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
	TlEncoding *encoding = tl_encoding_build(key);

	for (size_t i = 0; i < lengthof(microsoft_pages); i++)
		if (strcmp(key, microsoft_pages[i].key) == 0)
			encoding->name = microsoft_pages[i].name;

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
