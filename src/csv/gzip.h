/* Reading a gzip archive of any number of members, from its start and in constant memory. */
#ifndef TL_CSV_GZIP_H
#define TL_CSV_GZIP_H

#include "base/error.h"
#include "csv/fields.h"

#define TL_GZIP_SIGNATURE "\x1F\x8B"

typedef struct TlGzip TlGzip;

/* `read` gives the bytes of the archive. */
TlGzip *tl_gzip_open(TlArena *arena, TlCsvRead read, void *context);

/* Sets *got to the number of bytes, which is less than `room` only at the end. */
bool tl_gzip_read(TlGzip *gzip, char *into, size_t room, size_t *got, TlError *error);

void tl_gzip_rewind(TlGzip *gzip);

/* How much of the archive has been read. */
uint64_t tl_gzip_progress(const TlGzip *gzip);

#endif
