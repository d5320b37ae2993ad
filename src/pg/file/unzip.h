/* A gzipped file, read at any offset as if it were plain. */
#ifndef TL_PG_FILE_UNZIP_H
#define TL_PG_FILE_UNZIP_H

#include "csv/fields.h"

typedef struct TlUnzip TlUnzip;
typedef struct TlUnzipStream TlUnzipStream;

/* It keeps to the current memory context and resource owner, so it outlives a subtransaction. */
TlUnzip *tl_unzip_open(TlCsvRead read_archive, void *context);
void tl_unzip_close(TlUnzip *unzip);

/* Each reader needs a stream of its own. */
TlUnzipStream *tl_unzip_stream(TlUnzip *unzip);

/* As a TlCsvRead. 22P04 if the archive is cut or corrupt. */
size_t tl_unzip_read(TlUnzipStream *stream, uint64 offset, char *into, size_t room);

/* Reads the rest of the archive, only to raise its errors. */
void tl_unzip_verify(TlUnzip *unzip);

/* How much of the archive the first stream has read. */
uint64 tl_unzip_progress(const TlUnzip *unzip);

#endif
