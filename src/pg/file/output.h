/* A file that is being written: its records, in its dialect and its encoding. */
#ifndef TL_PG_FILE_OUTPUT_H
#define TL_PG_FILE_OUTPUT_H

#include "executor/tuptable.h"

#include "pg/file/table.h"

typedef struct TlFileOutput TlFileOutput;

/* Writes the byte order mark and the header. The file's bytes go into `keeper`. */
TlFileOutput *tl_file_open_output(const TlFileOptions *options, const TlFileTable *table,
								  MemoryContext keeper);

/* Raises rather than write a row that would be read back as another. `state` is the output. */
void tl_file_write_row(void *state, const TupleTableSlot *row);

bytea *tl_file_close_output(TlFileOutput *output);

#endif
