/* replace_map(): replacement by the pairs of a JSON object. */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"

#include "pg/lookup/argument.h"
#include "pg/text.h"

#define MAP_ARGUMENT 1

static JsonbContainer *
object_of(Datum value)
{
	Jsonb *map = DatumGetJsonbP(value);

	if (!JB_ROOT_IS_OBJECT(map))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("map is not a JSON object"),
				errhint("Write it as {\"key\": \"replacement\"}."));
	return &map->root;
}

/* What the operator ->> gives. */
static TlText
as_text(JsonbValue *value)
{
	if (value->type == jbvNull)
		return (TlText){NULL, 0};
	if (value->type == jbvString)
		return (TlText){value->val.string.val, value->val.string.len};

	Jsonb *other = JsonbValueToJsonb(value);

	return tl_text(JsonbToCString(NULL, &other->root, (int) VARSIZE(other)));
}

static void
add_pairs(TlMatcher *matcher, Datum map)
{
	JsonbIterator *iterator = JsonbIteratorInit(object_of(map));
	JsonbIteratorToken token;
	JsonbValue value;
	TlText key = {0};

	while ((token = JsonbIteratorNext(&iterator, &value, true)) != WJB_DONE)
	{
		if (token == WJB_KEY)
			key = as_text(&value);
		else if (token == WJB_VALUE)
			tl_replace_add(matcher, key, as_text(&value));
		CHECK_FOR_INTERRUPTS();
	}
}

/* An object's keys are sorted and distinct, so exact rules can search it as it is. */
static Datum
replace_by_search(FunctionCallInfo fcinfo, const text *string, TlUnmatched unmatched)
{
	TlText key = tl_verified(tl_text_bytes(string));
	JsonbValue value;

	if (getKeyJsonValueFromContainer(object_of(PG_GETARG_DATUM(MAP_ARGUMENT)), key.bytes,
									 (int) key.length, &value) == NULL)
		return tl_replace_unmatched(fcinfo, string, unmatched);

	TlText replacement = tl_verified(as_text(&value));

	if (replacement.bytes == NULL)
		PG_RETURN_NULL();
	PG_RETURN_TEXT_P(cstring_to_text_with_len(replacement.bytes, (int) replacement.length));
}

PG_FUNCTION_INFO_V1(tl_replace_map);

Datum
tl_replace_map(PG_FUNCTION_ARGS)
{
	static const TlArgumentReader reader = {MAP_ARGUMENT, add_pairs};
	const text *string = tl_replace_string(fcinfo);
	TlArgumentSite *site = fcinfo->flinfo->fn_extra;

	if (!tl_argument_site_is_ready(site))
	{
		const void *map = PG_GETARG_POINTER(MAP_ARGUMENT);

		site = tl_argument_site(fcinfo, &reader);
		site->options = tl_replace_options(fcinfo);
		if (!site->is_constant && tl_rules_are_exact(site->options.rules) &&
			!VARATT_IS_EXTERNAL(map) && !VARATT_IS_COMPRESSED(map))
			return replace_by_search(fcinfo, string, site->options.unmatched);
		tl_argument_compile(site, fcinfo, &reader);
	}
	return tl_replace(fcinfo, site->matcher, string, site->options.unmatched);
}
