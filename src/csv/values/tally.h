/* What the values of one column show of the convention that they are written in. */
#ifndef TL_CSV_VALUES_TALLY_H
#define TL_CSV_VALUES_TALLY_H

#include "csv/values/dates.h"
#include "csv/values/numbers.h"

typedef struct TlCsvExample
{
	int64_t line; /* 0 if there is none */
	char text[48];
} TlCsvExample;

/* Starts as {.possible = ...}. Only values that depend on the convention are counted. */
typedef struct TlCsvTally
{
	unsigned possible; /* TL_CSV_ANY_ORDER or TL_CSV_ANY_DECIMAL */
	int64_t total;
	int64_t fitting[TL_CSV_CONVENTIONS];
	TlCsvExample telling[TL_CSV_CONVENTIONS]; /* the first value that fits only that one */
	TlCsvExample two_way;                     /* the first that fits several */

	bool has_other_marks; /* a date without dots */
	unsigned decimals;    /* the conventions in which a two-way number has a decimal mark */
	bool has_fraction;    /* one of those numbers is like "1.200" */
	bool has_whole;       /* one is like "1.000" */
} TlCsvTally;

typedef struct TlCsvScratch
{
	TlCsvMonths months;
	TlCsvNumber number;
} TlCsvScratch;

static inline TlCsvScratch
tl_csv_scratch(TlArena *arena)
{
	return (TlCsvScratch){.months.names.pool.arena = arena, .number.digits.arena = arena};
}

static inline bool
tl_csv_is_single(unsigned set)
{
	return set != 0 && (set & (set - 1)) == 0;
}

void tl_csv_tally_add(TlCsvTally *tally, TlCsvScratch *scratch, TlText value, int64_t line);

/* The conventions that the most values fit, and those that all of them fit. */
unsigned tl_csv_favourites(const TlCsvTally *tally);
unsigned tl_csv_fitting_all(const TlCsvTally *tally);

/* 0 if there is a tie, or if two-way values would hang on a narrow majority. */
unsigned tl_csv_majority(const TlCsvTally *tally);

void tl_csv_explain_ambiguity(const TlCsvTally *tally, TlCsvScratch *scratch, TlError *error);

/* For messages about the first of these conventions: "a decimal comma", and how to ask for it. */
const char *tl_csv_meaning_of(unsigned conventions);
const char *tl_csv_option_for(unsigned conventions);

#endif
