/* What the user has said about a file. All that is left open is found from the file itself. */
#ifndef TL_CSV_FORMAT_H
#define TL_CSV_FORMAT_H

#include "base/buffer.h"
#include "base/error.h"
#include "csv/fields.h"

/* A way to write dates or numbers. They are bits, since a value may fit several. */
typedef enum TlCsvConvention
{
	TL_CSV_DMY = 1,
	TL_CSV_MDY = 2,
	TL_CSV_YMD = 4,
	TL_CSV_POINT = 8,
	TL_CSV_COMMA = 16
} TlCsvConvention;

#define TL_CSV_CONVENTIONS 5

/* Starts as {.quote = '"'}. */
typedef struct TlCsvFormat
{
	TlChar delimiter; /* 0 to find it */
	TlChar quote;
	TlChar escape;
	bool is_quote_given;
	bool trims;

	bool has_header;
	int64_t skip;   /* lines */
	int64_t footer; /* records */
	bool is_skip_given;
	bool is_footer_given;
	bool fills_short_rows;
	bool ignores_extra_columns;

	TL_ARRAY(TlText) nulls;
	unsigned date_order; /* a TlCsvConvention, or 0 to find it */
	unsigned decimal;    /* likewise */
} TlCsvFormat;

/* How a hint shows an option. */
#define TL_CSV_OPTION(json) "options => '{" json "}'"
#define TL_CSV_SKIP_OPTION TL_CSV_OPTION("\"skip\": %lld")
#define TL_CSV_FOOTER_OPTION TL_CSV_OPTION("\"footer\": %lld")

/* The arguments of a "%.*s" that quotes the start of a value. */
#define TL_CSV_EXCERPT(text) (int) tl_utf8_clip(text, 60).length, (text).bytes

static inline bool
tl_csv_means_null(const TlCsvFormat *format, TlText value)
{
	for (size_t i = 0; i < format->nulls.count; i++)
		if (tl_text_equal(format->nulls.items[i], value))
			return true;
	return false;
}

/* A field of a sound record. Its bytes are NULL if it is missing, or means NULL. */
static inline TlText
tl_csv_field(const TlCsvFormat *format, const TlCsvRecord *record, size_t index)
{
	if (index >= record->field_count || record->fields[index].bytes == NULL ||
		tl_csv_means_null(format, record->fields[index]))
		return (TlText){0};
	return record->fields[index];
}

/* The same for a column that is not a string, where white space means nothing. */
static inline TlText
tl_csv_typed_field(const TlCsvFormat *format, const TlCsvRecord *record, size_t index)
{
	TlText value = tl_csv_field(format, record, index);

	if (value.length > 0 && (int8_t) value.bytes[0] > ' ' &&
		(int8_t) value.bytes[value.length - 1] > ' ')
		return value;

	TlText trimmed = tl_csv_trimmed(value);

	if (trimmed.length == 0 || tl_csv_means_null(format, trimmed))
		return (TlText){0};
	return value;
}

#endif
