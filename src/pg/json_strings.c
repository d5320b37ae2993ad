#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/json.h"
#include "utils/jsonb.h"

#include "base/utf8.h"
#include "pg/compat.h"
#include "pg/json_strings.h"

static bool
map_jsonb_string(JsonbValue *value, TlJsonMapper map, void *state)
{
	text *string = cstring_to_text_with_len(value->val.string.val, value->val.string.len);
	text *mapped = map(state, string);

	if (mapped == string)
	{
		pfree(string);
		return false;
	}
	if (mapped == NULL)
		value->type = jbvNull;
	else
	{
		value->val.string.val = VARDATA_ANY(mapped);
		value->val.string.len = (int) VARSIZE_ANY_EXHDR(mapped);
	}
	return true;
}

bool
tl_map_jsonb_strings(Datum *document, TlJsonMapper map, void *state)
{
	JsonbIterator *iterator = JsonbIteratorInit(&DatumGetJsonbP(*document)->root);
	JsonbParseState *builder = NULL;
	JsonbValue *built = NULL;
	JsonbValue value;
	bool has_changed = false;

	for (JsonbIteratorToken token;
		 (token = JsonbIteratorNext(&iterator, &value, false)) != WJB_DONE;)
	{
		bool is_scalar = token == WJB_VALUE || token == WJB_ELEM;

		/* A document that is one scalar is stored as an array with this flag. */
		bool is_raw = token == WJB_BEGIN_ARRAY && value.val.array.rawScalar;

		CHECK_FOR_INTERRUPTS();
		if (is_scalar && value.type == jbvString)
			has_changed |= map_jsonb_string(&value, map, state);
		built = pushJsonbValue(&builder, token,
							   is_scalar || is_raw || token == WJB_KEY ? &value : NULL);
	}
	if (has_changed)
		*document = JsonbPGetDatum(JsonbValueToJsonb(built));
	return has_changed;
}

/* The literal that starts at a quote. A value of type json is well-formed, so it does end. */
static TlText
literal_at(const char *quote)
{
	const char *at = quote + 1;

	while (*(at += strcspn(at, "\"\\")) == '\\')
		at += 2;
	return tl_text_between(quote, at + 1);
}

static text *
value_of_literal(TlText literal)
{
	JsonbValue value;

	if (memchr(literal.bytes, '\\', literal.length) == NULL)
		return cstring_to_text_with_len(literal.bytes + 1, (int) literal.length - 2);

	Datum parsed =
		DirectFunctionCall1(jsonb_in, CStringGetDatum(pnstrdup(literal.bytes, literal.length)));

	JsonbExtractScalar(&DatumGetJsonbP(parsed)->root, &value);
	return cstring_to_text_with_len(value.val.string.val, value.val.string.len);
}

/* Unlike jsonb, json keeps its layout and repeated keys. So only changed literals are rewritten. */
bool
tl_map_json_strings(Datum *document, TlJsonMapper map, void *state)
{
	const char *start = TextDatumGetCString(*document);
	const char *copied = start;
	StringInfo out = makeStringInfo();

	for (const char *at = start; (at = strchr(at, '"')) != NULL;)
	{
		TlText literal = literal_at(at);

		CHECK_FOR_INTERRUPTS();
		at = tl_text_end(literal);
		if (at[strspn(at, " \t\r\n")] == ':')
			continue;

		text *string = value_of_literal(literal);
		text *mapped = map(state, string);

		if (mapped == string)
			continue;
		appendBinaryStringInfo(out, copied, (int) (literal.bytes - copied));
		if (mapped == NULL)
			appendStringInfoString(out, "null");
		else
			escape_json(out, text_to_cstring(mapped));
		copied = at;
	}
	if (copied == start)
		return false;
	appendStringInfoString(out, copied);
	*document = PointerGetDatum(cstring_to_text_with_len(out->data, out->len));
	return true;
}
