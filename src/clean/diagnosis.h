/* Finding the code page through which a whole column was misread. */
#ifndef TL_CLEAN_DIAGNOSIS_H
#define TL_CLEAN_DIAGNOSIS_H

#include "clean/misreading.h"

/* What a column's strings have shown so far. Starts zeroed. */
typedef struct TlDiagnosis
{
	uint64_t strings_beyond_ascii;
	uint64_t half_explained;           /* the strings that a page would mend only in part */
	uint64_t explained[TL_PAGE_COUNT]; /* the strings that each page explains best */
	TlChar last_letter[TL_PAGE_COUNT]; /* that it would mend in one of them */
	TlPageSet with_two_letters;
	TlPageSet convicted; /* by some string on its own */
	TlPageSet in_doubt;  /* some string could not choose between them */
} TlDiagnosis;

/*
 * Takes each string of the column, with the flaws that tl_survey() found in it. Returns the pages
 * that explain it best. Needs tl_load_pages().
 */
TlPageSet tl_diagnose(TlDiagnosis *column, TlText string, unsigned flaws, TlArena *arena);

/* None if the column is not garbled, and more than one only if it cannot tell them apart. */
TlPageSet tl_diagnosed_pages(const TlDiagnosis *column);

#endif
