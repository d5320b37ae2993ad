#include "postgres.h"

#include "common/hashfn.h"
#include "utils/builtins.h"

#include <unicode/uchar.h>
#include <unicode/ulocdata.h>

#include "pg/upgrade/version.h"
#include "romanize/dictionary.h"
#include "rules/rule_files.h"

/* Raise this in a release whose C code changes a result. The rule files speak for themselves. */
#define CODE_REVISION 1

/* Leaves out empty lines and comment lines, so that editing those costs nobody a refresh. */
static uint32
hash_rule_files(void)
{
	uint32 hash = 0;

	for (const TlRuleFile *file = tl_rule_files; file->name != NULL; file++)
	{
		hash = hash_combine(hash, string_hash(file->name, NAMEDATALEN));
		for (const char *line = file->text; *(line += strspn(line, " \t\n")) != '\0';)
		{
			size_t length = strcspn(line, "\n");

			if (*line != '#')
				hash = hash_combine(hash, hash_bytes((const unsigned char *) line, (int) length));
			line += length;
		}
	}
	return hash;
}

const char *
tl_running_version(void)
{
	static char version[200];

	if (version[0] != '\0')
		return version;

	const char *dictionary = tl_dictionary_identity();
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
	snprintf(version, sizeof(version), "ICU %d.%d, Unicode %d.%d, CLDR %d.%d, rules %d-%08x, %s",
			 icu[0], icu[1], unicode[0], unicode[1], cldr[0], cldr[1], CODE_REVISION,
			 hash_rule_files(), dictionary != NULL ? dictionary : "no MeCab");
	return version;
}

PG_FUNCTION_INFO_V1(tl_translit_version);

Datum
tl_translit_version(PG_FUNCTION_ARGS)
{
	PG_RETURN_TEXT_P(cstring_to_text(tl_running_version()));
}
