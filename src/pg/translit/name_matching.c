/* name_key(), name_keys() and name_similarity(). */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/array.h"
#include "utils/memutils.h"

#include "pg/errors.h"
#include "pg/text.h"
#include "pg/translit/name_matching.h"
#include "pg/translit/romanize_name.h"
#include "pg/translit/spelling.h"
#include "pg/translit/transforms.h"
#include "pg/upgrade/guard.h"
#include "romanize/matching/key.h"
#include "romanize/matching/search_keys.h"
#include "romanize/matching/similarity.h"

PG_FUNCTION_INFO_V1(tl_name_key);
PG_FUNCTION_INFO_V1(tl_name_keys);
PG_FUNCTION_INFO_V1(tl_name_similarity);

static TlNameMatcher *
name_matcher(void)
{
	static TlNameMatcher *matcher;

	if (unlikely(matcher == NULL))
		matcher = tl_name_matcher_create(tl_engine(), TopMemoryContext, CurrentMemoryContext);
	return matcher;
}

TlText
tl_key_of_name(TlText name, TlLanguage language)
{
	TlBuffer key = {.arena = CurrentMemoryContext};
	TlError error;

	if (!tl_append_name_key(name_matcher(), tl_usual_name(name, language), &key, &error))
		tl_raise(&error);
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

Datum
tl_name_keys(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();

	tl_check_version(TL_FAMILY_NAMES);

	TlLanguage language = tl_language_argument(fcinfo, 1);
	TlText name = tl_usual_name(tl_datum_to_utf8(PG_GETARG_DATUM(0)), language);
	TlSearchKeys keys;
	Datum elements[TL_MOST_SEARCH_KEYS];
	TlError error;

	if (!tl_make_search_keys(name_matcher(), name, &keys, CurrentMemoryContext, &error))
		tl_raise(&error);
	for (size_t i = 0; i < keys.count; i++)
		elements[i] = PointerGetDatum(tl_from_utf8(keys.items[i]));
	PG_RETURN_ARRAYTYPE_P(
		construct_array(elements, (int) keys.count, TEXTOID, -1, false, TYPALIGN_INT));
}

static TlComparedName
compared_name(Datum value, TlLanguage language)
{
	TlText name = tl_datum_to_utf8(value);

	if (name.length > TL_MAX_COMPARED_NAME_BYTES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("name is too long to compare"),
				errdetail("It takes %zu bytes in UTF-8, and the limit is %d.", name.length,
						  TL_MAX_COMPARED_NAME_BYTES),
				errhint("Shorten it with left(name, %d).",
						TL_MAX_COMPARED_NAME_BYTES / TL_UTF8_MAX_BYTES));
	return (TlComparedName){name, tl_usual_name(name, language)};
}

Datum
tl_name_similarity(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();

	tl_check_version(TL_FAMILY_NAMES);

	TlLanguage language = tl_language_argument(fcinfo, 2);
	TlComparedName a = compared_name(PG_GETARG_DATUM(0), language);
	TlComparedName b = compared_name(PG_GETARG_DATUM(1), language);
	float similarity;
	TlError error;

	if (!tl_compare_names(name_matcher(), a, b, CurrentMemoryContext, &similarity, &error))
		tl_raise(&error);
	PG_RETURN_FLOAT4(similarity);
}
