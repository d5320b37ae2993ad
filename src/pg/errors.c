#include "postgres.h"

#include "lib/stringinfo.h"
#include "mb/pg_wchar.h"
#include "utils/builtins.h"

#include "pg/errors.h"
#include "pg/excerpt.h"
#include "pg/text.h"

static const int sqlstates[] = {
	[TL_OK] = ERRCODE_INTERNAL_ERROR,
	[TL_INVALID_ARGUMENT] = ERRCODE_INVALID_PARAMETER_VALUE,
	[TL_LIMIT_EXCEEDED] = ERRCODE_PROGRAM_LIMIT_EXCEEDED,
	[TL_INVALID_CHARACTER] = ERRCODE_CHARACTER_NOT_IN_REPERTOIRE,
	[TL_UNTRANSLATABLE] = ERRCODE_UNTRANSLATABLE_CHARACTER,
	[TL_UNSUPPORTED] = ERRCODE_FEATURE_NOT_SUPPORTED,
	[TL_BAD_FILE] = ERRCODE_BAD_COPY_FILE_FORMAT,
	[TL_BAD_NUMBER] = ERRCODE_INVALID_TEXT_REPRESENTATION,
	[TL_BAD_DATE] = ERRCODE_INVALID_DATETIME_FORMAT,
	[TL_DATE_OUT_OF_RANGE] = ERRCODE_DATETIME_FIELD_OVERFLOW,
	[TL_LIBRARY_FAILED] = ERRCODE_EXTERNAL_ROUTINE_EXCEPTION,
};

int
tl_sqlstate(TlStatus status)
{
	return sqlstates[status];
}

/* A message quotes only ASCII and its caller's own text, so the database can hold it. */
static const char *
in_server_encoding(const char *utf8)
{
	int whole = pg_encoding_verifymbstr(PG_UTF8, utf8, (int) strlen(utf8));

	return text_to_cstring(tl_from_utf8((TlText){utf8, whole}));
}

void
tl_raise(const TlError *error)
{
	const char *message = in_server_encoding(error->message);
	const char *detail = in_server_encoding(error->detail);
	const char *hint = in_server_encoding(error->hint);

	ereport(ERROR, errcode(tl_sqlstate(error->status)), errmsg("%s", message),
			*detail ? errdetail("%s", detail) : 0, *hint ? errhint("%s", hint) : 0);
}

int
tl_choose(const char *option, const text *value, const char *const *choices)
{
	TlText given = tl_text_bytes(value);
	StringInfoData valid;

	for (int i = 0; choices[i] != NULL; i++)
		if (strlen(choices[i]) == given.length &&
			pg_strncasecmp(choices[i], given.bytes, given.length) == 0)
			return i;

	initStringInfo(&valid);
	for (int i = 0; choices[i] != NULL; i++)
		appendStringInfo(&valid, "%s\"%s\"", i > 0 ? ", " : "", choices[i]);
	ereport(
		ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
		errmsg("invalid value for %s: \"%s\"", option, tl_excerpt(tl_verified(given), NAMEDATALEN)),
		errhint("Valid values are %s.", valid.data));
}
