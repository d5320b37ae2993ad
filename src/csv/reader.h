/*
 * Reads records, delimited or of fixed widths, from a file in any encoding without shift states.
 *
 * Lines are found in the undecoded bytes and decoded one by one, so damage stays in its record and
 * every record knows its exact bytes. Time is linear in the file, and memory in the record limit.
 */
#ifndef TL_CSV_READER_H
#define TL_CSV_READER_H

#include "csv/fields.h"

typedef struct TlCsvReader TlCsvReader;

/* Starts at offset 0 and line 1, with commas and double quotes. */
TlCsvReader *tl_csv_open(TlArena *arena, const TlCsvInput *input);

/* Its characters must differ from each other, and from CR and LF. */
void tl_csv_set_dialect(TlCsvReader *reader, const TlCsvDialect *dialect);

/* NULL at the end. A byte order mark before a record is not data, since files get joined. */
const TlCsvRecord *tl_csv_next(TlCsvReader *reader);

/* Where the next record starts. */
TlCsvPosition tl_csv_position(const TlCsvReader *reader);
void tl_csv_seek(TlCsvReader *reader, TlCsvPosition position);

/* Goes there, and reads on in that dialect. */
const TlCsvRecord *tl_csv_record_at(TlCsvReader *reader, TlCsvPosition position,
									TlCsvDialect dialect);

/* Gives back the memory of a long record. What was read ahead, up to the limit, is read again. */
void tl_csv_free_buffers(TlCsvReader *reader);

#endif
