/* Hints that show an option for a column's values, in a form that can be pasted into the call. */
#ifndef TL_PG_FILE_HINTS_H
#define TL_PG_FILE_HINTS_H

#include "csv/sniff/survey.h"
#include "pg/file/options.h"

/* For a file that the survey has refused. */
char *tl_file_question_hint(const TlFileOptions *options, const char *column,
							TlCsvQuestion question);

/* For a bad value, which would fit those conventions, if any. NULL if no option would mend it. */
char *tl_file_value_hint(const TlFileOptions *options, const char *column, const TlCsvStyle *style,
						 TlText value, unsigned would_fit);

#endif
