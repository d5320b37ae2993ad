/* Deciding the convention of each column's dates or numbers, where the user has not given it. */
#ifndef TL_CSV_SNIFF_SURVEY_H
#define TL_CSV_SNIFF_SURVEY_H

#include "csv/rows.h"

typedef struct TlCsvSurvey TlCsvSurvey;

typedef enum TlCsvTopic
{
	TL_CSV_NO_QUESTION, /* the file was refused for a record, not for its values */
	TL_CSV_WHICH_CONVENTION,
	TL_CSV_WHICH_CENTURY,
	TL_CSV_WHICH_CURRENCY
} TlCsvTopic;

/* What the user has to say, after the survey has refused a file. */
typedef struct TlCsvQuestion
{
	TlCsvTopic topic;
	size_t field;
	unsigned choices;          /* the conventions to choose among */
	unsigned file_wide;        /* those that would do no harm to other columns */
	const char *currencies[2]; /* to choose among; the second is empty for none */
} TlCsvQuestion;

/*
 * The survey adds what it decides to the styles, of which there is one for each field. To look
 * ahead, it calls open_rows() for a reader of its own. NULL if the styles leave nothing to decide.
 */
TlCsvSurvey *tl_csv_open_survey(TlArena *arena, const TlCsvLayout *layout, TlCsvStyle *styles,
								size_t count, TlCsvRows *(*open_rows)(void *), void *context);

/*
 * Takes each good row before it is read, and sees to it that the styles give its values one reading
 * each. A row may come again. False if the file is refused.
 */
bool tl_csv_survey_row(TlCsvSurvey *survey, const TlCsvRecord *record, TlError *error);

/*
 * Confirms the styles, or refuses the file. Until then, no row that was read may be kept. Unless it
 * has been given all rows, it first reads the others.
 */
bool tl_csv_finish_survey(TlCsvSurvey *survey, bool has_all_rows, TlError *error);

TlCsvQuestion tl_csv_question(const TlCsvSurvey *survey);

/* After the end: whether an option for the whole file would say only what the file has shown. */
bool tl_csv_holds_for_file(const TlCsvSurvey *survey, unsigned convention);

#endif
