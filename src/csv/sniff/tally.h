/*
 * What the values of one column show of their convention. A value is two-way if it has several
 * readings, as "04/03/2024" and "1.250" do. It is telling if its one reading shows a convention, as
 * "25/11/2024" and "19,99" do.
 */
#ifndef TL_CSV_SNIFF_TALLY_H
#define TL_CSV_SNIFF_TALLY_H

#include "csv/values/cells.h"
#include "csv/values/currencies.h"

/* A value for a message. */
typedef struct TlCsvExample
{
	int64_t line; /* 0 if there is none */
	char text[48];
} TlCsvExample;

/* Only what goes into messages depends on the order of the rows. */
typedef struct TlCsvTally
{
	TlCsvStyle given;  /* by the user */
	unsigned possible; /* the conventions of the column's kind, or the one that is given */
	unsigned fitting;  /* those that no value contradicts */

	int64_t telling_count;
	unsigned told; /* by the telling values */
	int64_t two_way_count;

	/* Of dates */
	bool has_other_marks;    /* than dots, in a two-way date */
	unsigned open_centuries; /* the orders in which some year may be 19xx or 20xx */

	/* Of numbers */
	unsigned decimals;     /* the conventions in which a two-way number has a decimal mark */
	bool has_point_groups; /* a telling number is like "1.250,50" or "1.250.000" */

	/*
	 * Of integers: the conventions of values like "2,5". Such a value is bad in any case, so it is
	 * not telling. But beside it, "1,200" may well be another fraction.
	 */
	unsigned bad_fractions;
	int64_t grouped_count; /* of two-way numbers that only their groups make integers: "1,200" */

	TlCsvExample telling[TL_CSV_CONVENTIONS];
	TlCsvExample two_way;
	TlCsvExample misfit;          /* the value that left no convention fitting */
	TlCsvExample open_century[3]; /* in each order */

	/* Of amounts: the first two currencies, and the first amount that has none and is not zero */
	char currencies[2][TL_CSV_CURRENCY_BYTES];
	TlCsvExample with_currency[2];
	TlCsvExample bare;
} TlCsvTally;

TlCsvTally tl_csv_tally(const TlCsvStyle *given);

/* Counts a terminated value. */
void tl_csv_tally_add(TlCsvTally *tally, TlCsvScratch *scratch, TlText value, int64_t line);

/* Sets the error to why the column has no convention, and returns those worth offering. */
unsigned tl_csv_explain_convention(const TlCsvTally *tally, TlCsvScratch *scratch, TlError *error);

/* Sets the error to why it has no century in that order. */
void tl_csv_explain_century(const TlCsvTally *tally, unsigned order, TlError *error);

/* Whether its amounts have to agree. The type money needs no rule: it takes only its own currency.
 */
static inline bool
tl_csv_is_currency_open(const TlCsvStyle *given)
{
	return (given->kind == TL_CSV_NUMBER || given->kind == TL_CSV_INTEGER) &&
		   !given->are_currencies_given;
}

/* Fails unless all its amounts have the same currency, or all have none. */
bool tl_csv_check_currencies(const TlCsvTally *tally, TlError *error);

#endif
