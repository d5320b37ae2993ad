/* The keys of the JSON of options, and what each may hold. */
#ifndef TL_PG_FILE_OPTION_KEYS_H
#define TL_PG_FILE_OPTION_KEYS_H

#include "utils/jsonb.h"

#include "csv/format.h"
#include "pg/encoding/encoding.h"

#define TL_FILE_RECORD_LIMIT_MB 8
#define TL_FILE_RECORD_LIMIT (TL_FILE_RECORD_LIMIT_MB * 1024 * 1024)

/* One entry of the option "columns", in UTF-8. */
typedef struct TlFileMapping
{
	TlText field;  /* a name in the header, unless the entries are by position */
	TlText column; /* its bytes are NULL to leave the field out */
} TlFileMapping;

/* One entry of "formats". What it does not say is as for the whole file. */
typedef struct TlFileOwnStyle
{
	const char *column;
	TlCsvStyle style;
} TlFileOwnStyle;

typedef struct TlFileConstant
{
	const char *column;
	TlText value; /* terminated UTF-8; its bytes are NULL for NULL */
	bool is_number;
} TlFileConstant;

typedef enum TlFileFormulas
{
	TL_FILE_REFUSE_FORMULAS,
	TL_FILE_KEEP_FORMULAS,
	TL_FILE_ESCAPE_FORMULAS
} TlFileFormulas;

typedef struct TlFileOptions
{
	Jsonb *json;          /* as it was given, or an empty object */
	TlEncoding *encoding; /* NULL if it is not named */
	TlCsvFormat format;
	bool is_delimiter_given;
	bool is_header_given;
	bool has_filler; /* the last of the widths is only what "record_length" leaves over */
	TL_ARRAY(TlFileOwnStyle) formats;

	/* For reading */
	TL_ARRAY(TlFileMapping) columns;
	bool is_by_position;
	TL_ARRAY(TlFileConstant) constants;
	bool needs_all_columns;
	text *source; /* or NULL */

	/* For writing */
	bool is_bom_given;
	bool has_bom;
	bool has_crlf;
	TlFileFormulas formulas;
} TlFileOptions;

/* Sets the other members from the JSON. 22023 for a key or a value that is not valid. */
void tl_file_set_keys(TlFileOptions *options, bool is_for_writing);

/* 0 for the empty text, and -1 unless it is one character that is no line end. */
TlChar tl_file_character(TlText utf8);

#endif
