/* What a call says about a file: its JSON of options, and the arguments that are options too. */
#ifndef TL_PG_FILE_OPTIONS_H
#define TL_PG_FILE_OPTIONS_H

#include "fmgr.h"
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

/* The numbers of a function's arguments. 0 for one that it lacks, since the first is never one. */
typedef struct TlFileArguments
{
	int encoding;
	int delimiter;
	int header;
	int options;
	bool is_for_writing;
} TlFileArguments;

TlFileOptions tl_file_options(FunctionCallInfo fcinfo, TlFileArguments numbers);

/* Its entry in "formats", or NULL. */
const TlCsvStyle *tl_file_own_style(const TlFileOptions *options, const char *column);

/* An empty object. */
Jsonb *tl_file_no_options(void);

/* A copy with one more key, for the whole file or, unless that is NULL, in a column's "formats". */
Jsonb *tl_file_with_option(Jsonb *json, const char *column, const char *key, const char *value);

/* The same for the first of these conventions. */
Jsonb *tl_file_with_convention(Jsonb *json, const char *column, unsigned conventions);

/* Text in the server's encoding as a JSON string. */
char *tl_file_json_string(const char *string);

#endif
