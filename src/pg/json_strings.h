/* Replacing the string values of a JSON document. Its keys and structure stay. */
#ifndef TL_PG_JSON_STRINGS_H
#define TL_PG_JSON_STRINGS_H

typedef struct TlJsonMapper
{
	/* Returns the string itself to keep it, or another, or NULL for JSON's null. */
	text *(*map)(void *state, text *string);

	/*
	 * The type json accepts escapes that no text can hold: \u0000, half of a surrogate pair, or a
	 * character that the database lacks. This gets each key or value that has one, as it is
	 * written. If it is NULL, such a value is error 22P05.
	 */
	void (*unreadable)(void *state, text *literal);
	void *state;
} TlJsonMapper;

/* Both return whether the document has changed. */
bool tl_map_jsonb_strings(Datum *document, const TlJsonMapper *mapper);
bool tl_map_json_strings(Datum *document, const TlJsonMapper *mapper);

#endif
