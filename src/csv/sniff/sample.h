/* The shapes of a file's leading records under one delimiter, and what they say with no table. */
#ifndef TL_CSV_SNIFF_SAMPLE_H
#define TL_CSV_SNIFF_SAMPLE_H

#include "csv/format.h"
#include "csv/names.h"
#include "csv/reader.h"

/* More than any title has, and few enough to read once for each delimiter. */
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
	bool has_figures; /* a field that starts with a digit, perhaps after a sign */
	bool follows_blank;
} TlCsvShape;

/* Blank records are left out. */
typedef struct TlCsvSample
{
	TlChar delimiter;
	TlCsvShape shapes[TL_CSV_SAMPLE_RECORDS];
	size_t count;
} TlCsvSample;

/*
 * Reads from the reader's position to the offset `end`. With columns, it counts those that each
 * record names. It then stops early, and returns true, below what can only be the header.
 */
bool tl_csv_take_sample(TlCsvReader *reader, uint64_t end, const TlCsvColumns *columns,
						TlCsvSample *sample);

/* The width of the table: the one that accounts for the most fields. */
size_t tl_csv_usual_width(const TlCsvSample *sample);

/* The first record that is no title. With "skip", no record is one. */
size_t tl_csv_first_of_table(const TlCsvSample *sample, const TlCsvFormat *format);

/*
 * The sample that makes the best table: of the given width, or if that is 0, of any width under a
 * header. NULL if two are equally good.
 */
const TlCsvSample *tl_csv_best_sample(const TlCsvSample *samples, size_t count,
									  const TlCsvFormat *format, size_t width, TlError *error);

/* For a hint: one of the usual delimiters as an option. */
const char *tl_csv_delimiter_option(TlChar delimiter);

#endif
