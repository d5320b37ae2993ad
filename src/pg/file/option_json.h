/* Putting options together as JSON, for translit_format() and for hints. */
#ifndef TL_PG_FILE_OPTION_JSON_H
#define TL_PG_FILE_OPTION_JSON_H

#include "nodes/pg_list.h"
#include "utils/jsonb.h"

/* An empty object. */
Jsonb *tl_file_no_options(void);

/* A copy with one more key, for the whole file or, unless that is NULL, in a column's "formats". */
Jsonb *tl_file_with_option(Jsonb *json, const char *column, const char *key, const char *value);

/* The same for the first of these conventions. */
Jsonb *tl_file_with_convention(Jsonb *json, const char *column, unsigned conventions);

/* For a hint: options => '...' */
char *tl_file_as_argument(Jsonb *json);

/* Text in the server's encoding as a JSON string. */
char *tl_file_json_string(const char *string);

/* A list of such texts, or NULLs, as a JSON array. */
char *tl_file_json_list(const List *strings);

#endif
