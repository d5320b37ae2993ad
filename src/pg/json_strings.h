/* Replacing the string values of a JSON document. Its keys and structure stay. */
#ifndef TL_PG_JSON_STRINGS_H
#define TL_PG_JSON_STRINGS_H

/* Returns the string itself to keep it, or another, or NULL for JSON's null. */
typedef text *(*TlJsonMapper)(void *state, text *string);

/* Both return whether the document has changed. */
bool tl_map_jsonb_strings(Datum *document, TlJsonMapper map, void *state);
bool tl_map_json_strings(Datum *document, TlJsonMapper map, void *state);

#endif
