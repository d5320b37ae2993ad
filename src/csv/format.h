/*
 * How a file is written. TlCsvFormat is what the user has said. The folder sniff/ decides the rest,
 * or says why it cannot: one TlCsvLayout, and a TlCsvStyle for each field. The other files of csv/
 * obey those two, and decide nothing.
 */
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
#define TL_CSV_ANY_ORDER (TL_CSV_DMY | TL_CSV_MDY | TL_CSV_YMD)
#define TL_CSV_ANY_DECIMAL (TL_CSV_POINT | TL_CSV_COMMA)

/* What a column holds, as far as that changes how its values are read. */
typedef enum TlCsvKind
{
	TL_CSV_STRING, /* the only kind in which white space is a value */
	TL_CSV_OTHER,
	TL_CSV_DATE,      /* or a timestamp */
	TL_CSV_DATE_LIST, /* an array or a range of those */
	TL_CSV_DATE_MIX,  /* a composite value with a date among its parts */
	TL_CSV_NUMBER,
	TL_CSV_INTEGER,
	TL_CSV_MONEY,
	TL_CSV_TIME,
	TL_CSV_INTERVAL,
	TL_CSV_BOOLEAN
} TlCsvKind;

typedef TL_ARRAY(TlText) TlCsvWords;

/* How the values of one column are written. */
typedef struct TlCsvStyle
{
	TlCsvKind kind;
	unsigned conventions; /* an order of dates and a decimal mark, as far as they are known */
	int first_year;       /* of the hundred that two digits mean, or 0 */
	TlCsvWords nulls;
	TlCsvWords booleans[2]; /* for false, and for true */
	TlCsvWords currencies;  /* the only ones that an amount may have, if they are given */
	bool are_currencies_given;
} TlCsvStyle;

/* Starts as {.dialect.quote = '"'}. */
typedef struct TlCsvFormat
{
	TlCsvDialect dialect; /* its delimiter is 0 unless it is given */
	bool has_header;
	int64_t skip;   /* lines */
	int64_t footer; /* records */
	size_t trailing_delimiters;
	bool ignores_extra_columns;
	TlCsvStyle style; /* of the columns that have none of their own */

	bool is_quote_given;
	bool is_skip_given;
	bool is_footer_given;
	bool is_trailing_given;
} TlCsvFormat;

/* Where a file's table is, and how it is cut into rows and fields. */
typedef struct TlCsvLayout
{
	TlCsvDialect dialect;

	TlCsvPosition top; /* after the lines to skip */
	TlCsvPosition header;
	TlCsvPosition first_row;
	TlCsvPosition end; /* of the rows; the offset is UINT64_MAX if there is no footer */

	TlText *names;      /* the header's, trimmed. NULL if there is none or it is broken. */
	size_t width;       /* the fields of a row */
	size_t least_width; /* without the unnamed ones at the end */
	size_t trailing_delimiters;
	bool lacks_first_name; /* as R writes a header. Such a file cannot be loaded by names. */
} TlCsvLayout;

/* How a hint shows an option. */
#define TL_CSV_OPTION(json) "options => '{" json "}'"
#define TL_CSV_SKIP_OPTION TL_CSV_OPTION("\"skip\": %lld")
#define TL_CSV_FOOTER_OPTION TL_CSV_OPTION("\"footer\": %lld")
#define TL_CSV_NO_HEADER_OPTION TL_CSV_OPTION("\"header\": false, \"skip\": %lld")

/* The arguments of a "%.*s" that quotes the start of a value. */
#define TL_CSV_EXCERPT(text) (int) tl_utf8_clip(text, 60).length, (text).bytes

static inline bool
tl_csv_is_single(unsigned conventions)
{
	return conventions != 0 && (conventions & (conventions - 1)) == 0;
}

/* Those that a column of this kind can be written in. */
static inline unsigned
tl_csv_conventions_of(TlCsvKind kind)
{
	if (kind == TL_CSV_DATE || kind == TL_CSV_DATE_LIST)
		return TL_CSV_ANY_ORDER;
	return kind == TL_CSV_NUMBER || kind == TL_CSV_INTEGER || kind == TL_CSV_MONEY
			   ? TL_CSV_ANY_DECIMAL
			   : 0;
}

/* For a message about the first of these conventions. */
static inline const char *
tl_csv_meaning_of(unsigned conventions)
{
	return (const char *[]){"the day first", "the month first", "the year first", "a decimal point",
							"a decimal comma"}[__builtin_ctz(conventions)];
}

/* 0 for fixed widths, and for one column, which is read with commas only for want of any other. */
static inline TlChar
tl_csv_shown_delimiter(const TlCsvLayout *layout)
{
	const TlCsvDialect *dialect = &layout->dialect;

	return dialect->width_count > 0 || (layout->width <= 1 && dialect->delimiter == ',')
			   ? 0
			   : dialect->delimiter;
}

/* A line of spaces is blank too, unless the file has one column, where it is a value. */
static inline bool
tl_csv_is_blank(const TlCsvLayout *layout, const TlCsvRecord *record)
{
	return record->is_blank ||
		   (record->field_count == 1 && layout->width > 1 && record->fault == TL_CSV_SOUND &&
			record->filled_count == 1 && tl_csv_trimmed(record->fields[0]).length == 0);
}

static inline bool
tl_csv_is_word_for_null(const TlCsvStyle *style, TlText value)
{
	for (size_t i = 0; i < style->nulls.count; i++)
		if (tl_text_equal(style->nulls.items[i], value))
			return true;
	return false;
}

/* Outside a column of strings, white space does not count, and an empty value is NULL. */
static inline bool
tl_csv_means_null(const TlCsvStyle *style, TlText value)
{
	if (tl_csv_is_word_for_null(style, value))
		return true;
	if (style->kind == TL_CSV_STRING || (value.length > 0 && (int8_t) value.bytes[0] > ' ' &&
										 (int8_t) value.bytes[value.length - 1] > ' '))
		return false;

	TlText trimmed = tl_csv_trimmed(value);

	return trimmed.length == 0 || tl_csv_is_word_for_null(style, trimmed);
}

/* A field of a sound record. Its bytes are NULL if it is missing, or means NULL. */
static inline TlText
tl_csv_field(const TlCsvStyle *style, const TlCsvRecord *record, size_t index)
{
	if (index >= record->field_count || record->fields[index].bytes == NULL ||
		tl_csv_means_null(style, record->fields[index]))
		return (TlText){0};
	return record->fields[index];
}

#endif
