/* Replacing the string values of a JSON document. Its keys and structure stay. */
#ifndef TL_PG_JSON_STRINGS_H
#define TL_PG_JSON_STRINGS_H

#include "base/utf8.h"

typedef struct TlJsonMapper
{
	/* Returns the string itself to keep it, or another, or NULL for JSON's null. */
	text *(*map)(void *state, text *string);

	/*
	 * The type json accepts escapes that are no text: \u0000, half of a surrogate pair, or a
	 * character that the database lacks. A value with one is error 22P05, unless this is set. Then
	 * it gets each key or value that has escapes, as written and in UTF-8, and says whether to read
	 * it. The UTF-8 is NULL if there is none.
	 */
	bool (*is_readable)(void *state, TlText literal, const TlText *utf8);
	void *state;
} TlJsonMapper;

/* Both return whether the document has changed. */
bool tl_map_jsonb_strings(Datum *document, const TlJsonMapper *mapper);
bool tl_map_json_strings(Datum *document, const TlJsonMapper *mapper);

#endif
