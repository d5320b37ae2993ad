/* What a call says about a file: its JSON of options, and the arguments that are options too. */
#ifndef TL_PG_FILE_OPTIONS_H
#define TL_PG_FILE_OPTIONS_H

#include "fmgr.h"

#include "pg/file/option_keys.h"

/* The numbers of a function's arguments. 0 for one that it lacks, since the first is never one. */
typedef struct TlFileArguments
{
	int encoding;
	int delimiter;
	int header;
	int options;
	bool is_for_writing;
} TlFileArguments;

TlFileOptions tl_file_options(FunctionCallInfo fcinfo, TlFileArguments numbers);

/* Its entry in "formats", or NULL. */
const TlCsvStyle *tl_file_own_style(const TlFileOptions *options, const char *column);

#endif
