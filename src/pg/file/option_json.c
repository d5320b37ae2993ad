#include "postgres.h"

#include "utils/builtins.h"
#include "utils/json.h"

#include "csv/format.h"
#include "pg/file/option_json.h"

static Jsonb *
parsed(const char *json)
{
	return DatumGetJsonbP(DirectFunctionCall1(jsonb_in, CStringGetDatum(json)));
}

Jsonb *
tl_file_no_options(void)
{
	return parsed("{}");
}

char *
tl_file_json_string(const char *string)
{
	StringInfo json = makeStringInfo();

	escape_json(json, string);
	return json->data;
}

char *
tl_file_json_list(const List *strings)
{
	StringInfo json = makeStringInfo();
	ListCell *cell;

	foreach (cell, strings)
		appendStringInfo(json, "%s%s", json->len > 0 ? ", " : "",
						 lfirst(cell) != NULL ? tl_file_json_string(lfirst(cell)) : "null");
	return psprintf("[%s]", json->data);
}

/* The object that a key has, or an empty one. */
static Jsonb *
object_at(Jsonb *object, const char *key)
{
	JsonbValue *value = getKeyJsonValueFromContainer(&object->root, key, (int) strlen(key), NULL);

	return value != NULL && value->type == jbvBinary ? JsonbValueToJsonb(value)
													 : tl_file_no_options();
}

static Jsonb *
with_key(Jsonb *object, const char *key, Jsonb *value)
{
	const char *pair =
		psprintf("{%s: %s}", tl_file_json_string(key), JsonbToCString(NULL, &value->root, 0));

	return DatumGetJsonbP(
		DirectFunctionCall2(jsonb_concat, JsonbPGetDatum(object), JsonbPGetDatum(parsed(pair))));
}

Jsonb *
tl_file_with_option(Jsonb *json, const char *column, const char *key, const char *value)
{
	if (column == NULL)
		return with_key(json, key, parsed(value));

	Jsonb *formats = object_at(json, "formats");
	Jsonb *own = with_key(object_at(formats, column), key, parsed(value));

	return with_key(json, "formats", with_key(formats, column, own));
}

Jsonb *
tl_file_with_convention(Jsonb *json, const char *column, unsigned conventions)
{
	static const char *const values[] = {"\"DMY\"", "\"MDY\"", "\"YMD\"", "\".\"", "\",\""};

	return tl_file_with_option(json, column,
							   (conventions & TL_CSV_ANY_ORDER) != 0 ? "date_order" : "decimal",
							   values[__builtin_ctz(conventions)]);
}

char *
tl_file_as_argument(Jsonb *json)
{
	StringInfo argument = makeStringInfo();

	appendStringInfoString(argument, "options => '");
	for (const char *at = JsonbToCString(NULL, &json->root, 0); *at != '\0'; at++)
		appendBinaryStringInfo(argument, *at == '\'' ? "''" : at, *at == '\'' ? 2 : 1);
	appendStringInfoChar(argument, '\'');
	return argument->data;
}
