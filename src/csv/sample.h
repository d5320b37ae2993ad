/* The shapes of a file's leading records under one delimiter, and what they say with no table. */
#ifndef TL_CSV_SAMPLE_H
#define TL_CSV_SAMPLE_H

#include "csv/format.h"
#include "csv/names.h"
#include "csv/reader.h"

#define TL_CSV_SAMPLE_RECORDS 100
#define TL_CSV_USUAL_DELIMITERS 4

typedef struct TlCsvShape
{
	TlCsvPosition start;
	size_t width;  /* fields */
	size_t reach;  /* fields up to the last that is not blank */
	size_t filled; /* fields that are not blank */
	size_t named;  /* columns of the table that its fields name */
	bool is_sound;
	bool has_number; /* a field that starts with a digit */
	bool follows_blank;
} TlCsvShape;

/* Blank records are left out. */
typedef struct TlCsvSample
{
	TlChar delimiter;
	bool may_have_short_rows;
	bool is_top_given; /* the user has said how many lines to skip */
	TlCsvShape shapes[TL_CSV_SAMPLE_RECORDS];
	size_t count;
} TlCsvSample;

/*
 * Reads from the reader's position to the offset `end`. With columns, it counts those that each
 * record names, and stops early at what can only be the header.
 */
void tl_csv_take_sample(TlCsvReader *reader, uint64_t end, const TlCsvColumns *columns,
						TlCsvSample *sample);

/* The width that accounts for the most fields. */
size_t tl_csv_usual_width(const TlCsvSample *sample);

/* Whether half the records or more fill no more fields than this one. */
bool tl_csv_is_as_full_as_half(const TlCsvSample *sample, const TlCsvShape *shape);

/* The first record that is as wide as most, and is not a title padded with delimiters. */
size_t tl_csv_header_by_width(const TlCsvSample *sample);

/*
 * The sample that makes the best table: of the given width, or if that is 0, of any width under a
 * header. NULL if two are equally good.
 */
const TlCsvSample *tl_csv_best_sample(const TlCsvSample *samples, size_t count, size_t width,
									  TlError *error);

/* One of the usual delimiters as a literal, for a hint. */
const char *tl_csv_delimiter_in_sql(TlChar delimiter);

#endif
