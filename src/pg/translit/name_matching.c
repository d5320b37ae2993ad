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
	TlText written = tl_datum_to_utf8(PG_GETARG_DATUM(0));
	TlText name = tl_usual_name(tl_utf8_clip(written, TL_MAX_FILED_NAME_BYTES), language);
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

/* In a join, one name stays the same for many calls. So each argument keeps its last name. */
typedef struct LastName
{
	MemoryContext memory;
	TlText value; /* its bytes are NULL until a name is ready */
	TlLanguage language;
	TlComparedName name;
} LastName;

static LastName *
last_names(FunctionCallInfo fcinfo)
{
	FmgrInfo *site = fcinfo->flinfo;

	if (unlikely(site->fn_extra == NULL))
	{
		LastName *both = MemoryContextAllocZero(site->fn_mcxt, 2 * sizeof(LastName));

		for (int i = 0; i < 2; i++)
			both[i].memory = AllocSetContextCreate(site->fn_mcxt, "translit compared name",
												   ALLOCSET_SMALL_SIZES);
		site->fn_extra = both;
	}
	return site->fn_extra;
}

static void
check_length(TlText name)
{
	if (name.length > TL_MAX_COMPARED_NAME_BYTES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("name is too long to compare"),
				errdetail("It takes %zu bytes in UTF-8, and the limit is %d.", name.length,
						  TL_MAX_COMPARED_NAME_BYTES),
				errhint("Shorten it with left(name, %d).",
						TL_MAX_COMPARED_NAME_BYTES / TL_UTF8_MAX_BYTES));
}

static const TlComparedName *
compared_name(FunctionCallInfo fcinfo, int argument, TlLanguage language)
{
	LastName *last = &last_names(fcinfo)[argument];
	TlText value = tl_text_bytes(PG_GETARG_TEXT_PP(argument));
	TlError error;

	if (last->value.bytes != NULL && tl_text_equal(value, last->value) &&
		tl_language_equal(&language, &last->language))
		return &last->name;

	TlText name = tl_to_utf8(value);

	check_length(name);
	last->value.bytes = NULL;
	MemoryContextReset(last->memory);
	if (!tl_prepare_to_compare(name_matcher(), name, tl_usual_name(name, language), last->memory,
							   &last->name, &error))
		tl_raise(&error);
	last->language = language;
	last->value = (TlText){tl_text_copy(last->memory, value), value.length};
	return &last->name;
}

Datum
tl_name_similarity(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();

	tl_check_version(TL_FAMILY_NAMES);

	TlLanguage language = tl_language_argument(fcinfo, 2);
	const TlComparedName *a = compared_name(fcinfo, 0, language);
	const TlComparedName *b = compared_name(fcinfo, 1, language);

	PG_RETURN_FLOAT4(tl_compare_names(name_matcher(), a, b, CurrentMemoryContext));
}
