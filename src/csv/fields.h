/* A record, and cutting its decoded text into fields. */
#ifndef TL_CSV_FIELDS_H
#define TL_CSV_FIELDS_H

#include "base/utf8.h"

#define TL_CSV_KEPT_FIELDS 2048

typedef struct TlCsvDialect
{
	TlChar delimiter;
	TlChar quote;   /* 0 for none. Inside quotes, two of them stand for one. */
	TlChar escape;  /* 0 for none. Inside quotes, it makes data of a quote or of itself. */
	size_t padding; /* up to so many spaces after a delimiter are not data */
	bool trims;     /* nor is white space around an unquoted value */
	bool cr_ends_record;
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
	TL_CSV_LINE_TOO_LONG /* raw is empty, and the reader does not move on */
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

	/* Terminated UTF-8; the bytes of an unquoted empty field are NULL. Only so many are kept. */
	TlText fields[TL_CSV_KEPT_FIELDS];
	size_t field_count;  /* after a fault in quoting, those before it */
	size_t filled_count; /* up to the last field that is not empty */
	bool is_blank;       /* nothing but delimiters */

	/* A quote opens inside one unquoted field and closes at the end of a later one: a"b,c" */
	bool has_cut_quotation;

	/* If the dialect has padding: the fewest and the most spaces before a value. */
	size_t least_padding;
	size_t most_padding;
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

TlCsvSymbol tl_csv_symbol(TlChar c);
TlCsvSplitter tl_csv_splitter(const TlCsvDialect *dialect);

/* Sets the record's fields and their counts. They point into the text, which is terminated. */
TlCsvFault tl_csv_split(const TlCsvSplitter *splitter, char *text, size_t length, bool may_hold_cr,
						TlCsvRecord *record);

/* Without the white space around it, of any width. */
TlText tl_csv_trimmed(TlText text);

#endif
