/* The names in a header: matching them to columns, and making names of columns from them. */
#ifndef TL_CSV_NAMES_H
#define TL_CSV_NAMES_H

#include "base/intern.h"
#include "csv/fields.h"

/* The longest name of a column in PostgreSQL. */
#define TL_CSV_NAME_BYTES 63

/* Appends the text as base_chars() gives it. */
typedef void (*TlCsvSimplify)(TlText text, TlBuffer *out);

/* The ways in which two names can be the same, from the strictest. */
typedef enum TlCsvLikeness
{
	TL_CSV_EXACT,
	TL_CSV_BUT_FOR_CASE, /* and for space against underscore */
	TL_CSV_SAME_LETTERS, /* and digits, without accents */
	TL_CSV_LIKENESSES
} TlCsvLikeness;

/* A name's key for each likeness. An empty key matches nothing. */
typedef struct TlCsvName
{
	TlText keys[TL_CSV_LIKENESSES];
} TlCsvName;

/* The names that a header may use. Starts as {.arena = ..., .simplify = ...}. */
typedef struct TlCsvColumns
{
	TlArena *arena;
	TlCsvSimplify simplify;
	TL_ARRAY(TlCsvName) names;
} TlCsvColumns;

void tl_csv_add_column(TlCsvColumns *columns, TlText name);

/* How many different columns the record's fields name. */
size_t tl_csv_count_named(const TlCsvColumns *columns, const TlCsvRecord *record);

/* Distinct names in lower snake case: "customer_id", "name_2", "column_3". The header may be NULL.
 */
TlText *tl_csv_column_names(TlArena *arena, TlCsvSimplify simplify, const TlText *header,
							size_t count);

typedef enum TlCsvMatchKind
{
	TL_CSV_UNKNOWN_NAME,
	TL_CSV_MATCHED,
	TL_CSV_REPEATED_NAME, /* an earlier field has the column, by as close a name */
	TL_CSV_LESSER_NAME,   /* another field has it, by a closer name */
	TL_CSV_AMBIGUOUS_NAME,
	TL_CSV_LEFT_OUT /* only set by the caller */
} TlCsvMatchKind;

typedef struct TlCsvMatch
{
	TlCsvMatchKind kind;
	size_t column;
	size_t other_column; /* that an ambiguous name may mean */
} TlCsvMatch;

/*
 * Matches each field that is still unknown to a column that no field has yet. The names that
 * tl_csv_column_names() made of the header are its second choice.
 */
void tl_csv_match_names(const TlCsvColumns *columns, const TlText *header, const TlText *made,
						size_t count, TlCsvMatch *matches);

#endif
