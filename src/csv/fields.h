/* A file, its dialect and its records, and splitting a record at its delimiters. */
#ifndef TL_CSV_FIELDS_H
#define TL_CSV_FIELDS_H

#include "base/buffer.h"

#define TL_CSV_KEPT_FIELDS 2048

/* Returns the number of bytes read, which is 0 only at the end. */
typedef size_t (*TlCsvRead)(void *context, uint64_t offset, char *into, size_t room);

typedef struct TlCsvInput
{
	void *context;
	TlCsvRead read;

	/* Appends UTF-8, replacing bad bytes. Returns the offset of the first, or else the length. */
	size_t (*decode)(void *context, TlText raw, TlBuffer *out);

	/* Code units of 1, 2 or 4 bytes. next_line is EBCDIC's third line end, or line_feed again. */
	size_t unit_bytes;
	const char *carriage_return;
	const char *line_feed;
	const char *next_line;

	size_t record_limit;
} TlCsvInput;

typedef struct TlCsvDialect
{
	TlChar delimiter;
	TlChar quote;   /* 0 for none. Inside quotes, two of them stand for one. */
	TlChar escape;  /* 0 for none. Inside quotes, it makes data of a quote or of itself. */
	size_t padding; /* up to so many spaces after a delimiter are not data */
	bool trims;     /* nor is white space around an unquoted value */
	bool cr_ends_record;
	bool fills_short_rows;

	/* If there are widths, they cut the fields, and delimiter and quote have no meaning. */
	const size_t *widths; /* in bytes of the file; at most TL_CSV_KEPT_FIELDS of them */
	size_t width_count;
	size_t total_width;
	size_t record_length; /* 0 if records end with their lines */
} TlCsvDialect;

typedef struct TlCsvPosition
{
	uint64_t offset;
	int64_t line;
} TlCsvPosition;

typedef enum TlCsvFault
{
	TL_CSV_SOUND,
	TL_CSV_BAD_BYTES,
	TL_CSV_UNCLOSED_QUOTE, /* the record is then only its first line */
	TL_CSV_TEXT_AFTER_QUOTE,
	TL_CSV_LONE_CR,
	TL_CSV_WRONG_LENGTH,  /* for its fixed widths */
	TL_CSV_CUT_CHARACTER, /* by the end of a fixed-width field */
	TL_CSV_LINE_TOO_LONG  /* raw is empty, and the reader does not move on */
} TlCsvFault;

/* Valid until the next call on its reader. */
typedef struct TlCsvRecord
{
	TlCsvPosition start;
	TlText raw; /* without the line end */
	TlCsvFault fault;
	size_t bad_byte; /* an offset in raw */
	bool spans_lines;
	bool ends_with_cr; /* a lone one */

	size_t field_count;  /* after a fault in a field, those before it */
	size_t filled_count; /* up to the last field that is not empty */
	bool is_blank;       /* nothing but delimiters */

	/* A quote opens inside one unquoted field and closes at the end of a later one: a"b,c" */
	bool has_cut_quotation;

	/* If the dialect has padding: the fewest and the most spaces before a value. */
	size_t least_padding;
	size_t most_padding;

	/* Terminated UTF-8; the bytes of an unquoted empty field are NULL. Only so many are kept. */
	TlText fields[TL_CSV_KEPT_FIELDS];
} TlCsvRecord;

/* One character as terminated UTF-8. Its length is 0 if the dialect has none. */
typedef struct TlCsvSymbol
{
	char bytes[TL_UTF8_MAX_BYTES + 1];
	size_t length;
} TlCsvSymbol;

typedef struct TlCsvSplitter
{
	TlCsvDialect dialect;
	TlCsvSymbol delimiter;
	TlCsvSymbol quote;
	TlCsvSymbol escape;
} TlCsvSplitter;

/* How many of its fields are worth a look: those that are kept, up to the last that is not empty.
 */
static inline size_t
tl_csv_filled_fields(const TlCsvRecord *record)
{
	return TL_MIN(record->filled_count, TL_CSV_KEPT_FIELDS);
}

static inline void
tl_csv_clear_fields(TlCsvRecord *record)
{
	record->has_cut_quotation = false;
	record->field_count = record->filled_count = record->most_padding = 0;
	record->least_padding = SIZE_MAX;
	record->is_blank = true;
}

static inline void
tl_csv_add_field(TlCsvRecord *record, TlText field)
{
	if (record->field_count < TL_CSV_KEPT_FIELDS)
		record->fields[record->field_count] = field;
	record->field_count++;
	if (field.length > 0)
		record->filled_count = record->field_count;
	if (field.bytes != NULL)
		record->is_blank = false;
}

TlCsvSymbol tl_csv_symbol(TlChar c);
TlCsvSplitter tl_csv_splitter(const TlCsvDialect *dialect);

/* Sets the record's fields and their counts. They point into the text, which is terminated. */
TlCsvFault tl_csv_split(const TlCsvSplitter *splitter, char *text, size_t length, bool may_hold_cr,
						TlCsvRecord *record);

/* Without the white space around it, of any width. */
TlText tl_csv_trimmed(TlText text);

#endif
