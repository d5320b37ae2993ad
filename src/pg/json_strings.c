#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/json.h"
#include "utils/jsonb.h"

#include <unicode/utf16.h>

#include "base/buffer.h"
#include "pg/excerpt.h"
#include "pg/json_strings.h"
#include "pg/text.h"

static bool
map_jsonb_string(JsonbValue *value, const TlJsonMapper *mapper)
{
	text *string = cstring_to_text_with_len(value->val.string.val, value->val.string.len);
	text *mapped = mapper->map(mapper->state, string);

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
tl_map_jsonb_strings(Datum *document, const TlJsonMapper *mapper)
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
			has_changed |= map_jsonb_string(&value, mapper);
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

/* Steps over one escape, and returns its character, which may be half of a surrogate pair. */
static TlChar
read_escape(const char **cursor)
{
	static const char letters[] = "bfnrt";
	const char *letter = *cursor + 1;
	const char *control = strchr(letters, *letter);
	uint8 unit[2];

	*cursor = letter + 1;
	if (*letter != 'u')
		return control != NULL ? "\b\f\n\r\t"[control - letters] : *letter;
	*cursor += 2 * hex_decode(*cursor, 2 * sizeof(unit), (char *) unit);
	return unit[0] << 8 | unit[1];
}

/* Returns false if it is no text. PostgreSQL 15 cannot be asked that without raising an error. */
static bool
unescape(TlText utf8, TlBuffer *out)
{
	for (const char *at = utf8.bytes, *end = tl_text_end(utf8); at < end; tl_poll_at(at))
	{
		TlChar c = *at == '\\' ? read_escape(&at) : tl_utf8_next(&at);

		if (U16_IS_LEAD(c) && at < end && *at == '\\')
		{
			TlChar trail = read_escape(&at);

			c = U16_IS_TRAIL(trail) ? U16_GET_SUPPLEMENTARY(c, trail) : c;
		}
		if (c == 0 || U_IS_SURROGATE(c))
			return false;
		tl_buffer_append_char(out, c);
	}
	return true;
}

/* NULL if the mapper says not to read it. */
static text *
value_of_literal(const TlJsonMapper *mapper, TlText literal)
{
	TlText inside = {literal.bytes + 1, literal.length - 2};
	TlBuffer value = {.arena = CurrentMemoryContext};

	if (memchr(inside.bytes, '\\', inside.length) == NULL)
		return cstring_to_text_with_len(inside.bytes, (int) inside.length);

	bool is_text = unescape(tl_to_utf8(inside), &value);
	TlText utf8 = tl_buffer_text(&value);

	if (mapper->is_readable != NULL &&
		!mapper->is_readable(mapper->state, literal, is_text ? &utf8 : NULL))
		return NULL;
	if (!is_text)
		ereport(
			ERROR, errcode(ERRCODE_UNTRANSLATABLE_CHARACTER),
			errmsg("JSON string %s cannot be converted to text", tl_excerpt(literal, NAMEDATALEN)),
			errdetail("It has \\u0000, or half of a surrogate pair."));
	return tl_from_utf8(utf8);
}

/* Unlike jsonb, json keeps its layout and repeated keys. So only changed literals are rewritten. */
bool
tl_map_json_strings(Datum *document, const TlJsonMapper *mapper)
{
	const char *start = TextDatumGetCString(*document);
	const char *copied = start;
	StringInfo out = makeStringInfo();

	for (const char *at = start; (at = strchr(at, '"')) != NULL;)
	{
		TlText literal = literal_at(at);

		CHECK_FOR_INTERRUPTS();
		at = tl_text_end(literal);

		/* A key is never mapped, so it is read only to be checked. */
		bool is_key = at[strspn(at, " \t\r\n")] == ':';

		if (is_key && mapper->is_readable == NULL)
			continue;

		text *string = value_of_literal(mapper, literal);

		if (string == NULL || is_key)
			continue;

		text *mapped = mapper->map(mapper->state, string);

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
