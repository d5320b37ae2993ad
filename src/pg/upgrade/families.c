#include "postgres.h"

#include "lib/stringinfo.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include <unicode/uchar.h>
#include <unicode/ulocdata.h>

#include "base/checksums.h"
#include "pg/upgrade/families.h"
#include "romanize/dictionary.h"

/* What a result can depend on besides the version of Unicode, which all do. */
enum
{
	ICU = 1 << 0, /* its code and all its data */
	MECAB = 1 << 1,

	/* Our own parts: C code, and the rule files or word lists that go with it. */
	ENGINE = 1 << 2, /* with src/rules/base */
	USERS_RULES = 1 << 3,
	MATCHER = 1 << 4,
	CODE_PAGES = 1 << 5,
	CSV_READER = 1 << 6,
	SPELLING = 1 << 7,
	NAMES = 1 << 8,
	CLEANING = 1 << 9,
	SEARCH = 1 << 10,

	ROMANIZE = ICU | MECAB | ENGINE | SPELLING
};

/* Raise a part's revision in a release whose C code changes one of its results. Never lower it. */
static const struct
{
	int part;
	int revision;
} revisions[] = {{ENGINE, 1},   {USERS_RULES, 1}, {MATCHER, 1},  {CODE_PAGES, 1}, {CSV_READER, 2},
				 {SPELLING, 1}, {NAMES, 2},       {CLEANING, 2}, {SEARCH, 1}};

/*
 * A function listed here has translit_version_support() as SUPPORT, and calls tl_check_version().
 */
static const struct
{
	const char *name;
	int inputs;
	const char *functions; /* each between spaces */
} families[TL_FAMILY_COUNT] = {
	[TL_FAMILY_TRANSLIT] = {"translit", ICU | ENGINE, " translit translit_row "},
	[TL_FAMILY_RULES] = {"translit_rules", ICU | ENGINE | USERS_RULES, " translit_rules "},
	[TL_FAMILY_BASE_CHARS] = {"base_chars", ENGINE, " base_chars "},
	[TL_FAMILY_MATCHING] = {"matching", MATCHER,
							" null_default replace_map replace_list replace_list_parallel "},
	[TL_FAMILY_CODE_PAGES] = {"code pages", ICU | CODE_PAGES,
							  " decode_text is_decodable encode_text is_encodable"
							  " unencodable_chars encoding_is_subset encoding_scan "},
	[TL_FAMILY_READ] = {"translit_read", ICU | CODE_PAGES | CSV_READER, " translit_read "},
	[TL_FAMILY_ROMANIZE] = {"romanize", ROMANIZE | CODE_PAGES, " romanize fit_encoding "},
	[TL_FAMILY_NAMES] = {"names", ROMANIZE | NAMES,
						 " romanize_name name_key name_keys name_similarity "},
	[TL_FAMILY_CLEANING] = {"cleaning", ICU | ENGINE | CODE_PAGES | CLEANING,
							" fix_mojibake clean_text fit_length text_profile "},
	[TL_FAMILY_SEARCH] = {"text search", ENGINE | SEARCH, ""},
};

/* The part that a folder of rule files or word lists belongs to. */
static int
part_of_folder(const char *folder)
{
	if (strcmp(folder, "rules/base") == 0)
		return ENGINE;
	if (strcmp(folder, "rules/search") == 0)
		return SEARCH;
	if (strstr(folder, "clean") != NULL)
		return CLEANING;
	return strstr(folder, "names") != NULL ? NAMES : SPELLING;
}

const char *
tl_family_name(TlFamily family)
{
	return families[family].name;
}

TlFamily
tl_family_of_name(const char *function)
{
	const char *word = psprintf(" %s ", function);
	TlFamily family = 0;

	while (family < TL_FAMILY_COUNT && strstr(families[family].functions, word) == NULL)
		family++;
	return family;
}

TlFamily
tl_family_of_function(Oid function)
{
	const char *name = get_func_name(function);

	/* Without markers it only asks whether the string is empty. */
	if (name == NULL || (strcmp(name, "null_default") == 0 && get_func_nargs(function) == 2))
		return TL_FAMILY_COUNT;
	return tl_family_of_name(name);
}

static void
append_icu_version(StringInfo out)
{
	UVersionInfo icu;
	UVersionInfo unicode;
	UVersionInfo cldr = {0};
	UErrorCode status = U_ZERO_ERROR;

	u_getVersion(icu);
	u_getUnicodeVersion(unicode);
	ulocdata_getCLDRVersion(cldr, &status);
	if (U_FAILURE(status))
		ereport(ERROR, errcode(ERRCODE_SYSTEM_ERROR),
				errmsg("could not read the version of ICU's data: %s", u_errorName(status)));
	appendStringInfo(out, "ICU %d.%d, Unicode %d.%d, CLDR %d.%d", icu[0], icu[1], unicode[0],
					 unicode[1], cldr[0], cldr[1]);
}

/* The checksums were made by the build, and the dictionary is not opened, so this is quick. */
static char *
describe(int inputs)
{
	StringInfo out = makeStringInfo();
	UVersionInfo unicode;
	int revision = 0;
	uint32 checksum = 0;

	u_getUnicodeVersion(unicode);
	if (inputs & ICU)
		append_icu_version(out);
	else
		appendStringInfo(out, "Unicode %d.%d", unicode[0], unicode[1]);
	for (size_t i = 0; i < lengthof(revisions); i++)
		if (inputs & revisions[i].part)
			revision += revisions[i].revision;
	for (const TlChecksum *data = tl_checksums; data->folder != NULL; data++)
		if (inputs & part_of_folder(data->folder))
			checksum += data->checksum;
	appendStringInfo(out, ", rules %d-%08x", revision, checksum);
	if (inputs & MECAB)
		appendStringInfo(out, ", %s", tl_dictionary_identity());
	return out->data;
}

const char *
tl_running_version(TlFamily family)
{
	static const char *versions[TL_FAMILY_COUNT];

	if (versions[family] == NULL)
		versions[family] = MemoryContextStrdup(TopMemoryContext, describe(families[family].inputs));
	return versions[family];
}

bool
tl_version_is_current(TlFamily family, const char *recorded)
{
	const char *running = tl_running_version(family);

	/*
	 * While the dictionary is missing, kanji are an error and no other result depends on it. So the
	 * dictionary, which ends the version, is left out of the comparison.
	 */
	if ((families[family].inputs & MECAB) && !tl_dictionary_is_installed())
		return strncmp(recorded, running, strlen(running) - strlen(tl_dictionary_identity())) == 0;
	return strcmp(recorded, running) == 0;
}

char *
tl_overall_version(void)
{
	return describe(~0);
}

PG_FUNCTION_INFO_V1(tl_translit_version);

Datum
tl_translit_version(PG_FUNCTION_ARGS)
{
	PG_RETURN_TEXT_P(cstring_to_text(tl_overall_version()));
}
