/* name_key() and name_similarity(). */
#include "postgres.h"

#include "pg/text.h"
#include "pg/translit/name_matching.h"
#include "pg/translit/romanize_name.h"
#include "pg/translit/spelling.h"
#include "pg/translit/transforms.h"
#include "pg/upgrade/guard.h"
#include "romanize/names/key.h"
#include "romanize/names/similarity.h"

PG_FUNCTION_INFO_V1(tl_name_key);
PG_FUNCTION_INFO_V1(tl_name_similarity);

TlText
tl_key_of_name(TlText name, TlLanguage language)
{
	TlBuffer key = {.arena = CurrentMemoryContext};

	tl_append_name_key(tl_run_rule_file(TL_NAME_SOUND_RULES, tl_usual_name(name, language)), &key);
	return tl_buffer_text(&key);
}

Datum
tl_name_key(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();

	tl_check_version(TL_FAMILY_NAMES);

	TlLanguage language = tl_language_argument(fcinfo, 1);
	TlText key = tl_key_of_name(tl_datum_to_utf8(PG_GETARG_DATUM(0)), language);

	/* An empty key would join every "" and "-" of one list with all those of the other. */
	if (key.length == 0)
		PG_RETURN_NULL();
	PG_RETURN_TEXT_P(tl_from_utf8(key));
}

static TlText
features_of(Datum value, TlLanguage language)
{
	TlText name = tl_datum_to_utf8(value);

	if (name.length > TL_MAX_COMPARED_NAME_BYTES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("name is too long to compare"),
				errdetail("It takes %zu bytes in UTF-8, and the limit is %d.", name.length,
						  TL_MAX_COMPARED_NAME_BYTES),
				errhint("Shorten it with left(name, %d).",
						TL_MAX_COMPARED_NAME_BYTES / TL_UTF8_MAX_BYTES));
	return tl_run_rule_file(TL_NAME_FEATURE_RULES, tl_usual_name(name, language));
}

Datum
tl_name_similarity(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();

	tl_check_version(TL_FAMILY_NAMES);

	TlLanguage language = tl_language_argument(fcinfo, 2);
	TlText a = features_of(PG_GETARG_DATUM(0), language);
	TlText b = features_of(PG_GETARG_DATUM(1), language);

	PG_RETURN_FLOAT4(tl_compare_names(a, b, CurrentMemoryContext));
}
