/*
 * An archive can only be read from its start, so going back means starting again. That is cheap for
 * the usual reason, which is another look at the top of the file. A load that keeps jumping about,
 * as one does to put parents before children, would take quadratic time. So once the repeated work
 * is several times the file, the file is unzipped to a temporary one.
 */
#include "postgres.h"

#include "storage/buffile.h"
#include "utils/resowner.h"

#include "csv/gzip.h"
#include "pg/errors.h"
#include "pg/file/unzip.h"

/* Finding a footer, looking ahead and loading are a pass each. The top is read a few times more. */
#define FREE_PASSES 4
#define FREE_BYTES (UINT64_C(16) << 20)

#define SKIP_BYTES 16384

struct TlUnzip
{
	TlCsvRead read_archive;
	void *archive;
	MemoryContext context;
	ResourceOwner owner;
	TlUnzipStream *first;

	uint64 furthest; /* offset that any stream has reached */
	uint64 unzipped; /* by all of them */
	BufFile *spool;  /* NULL while the file is streamed */
};

struct TlUnzipStream
{
	TlUnzip *unzip;
	TlGzip *gzip;
	uint64 offset;
};

TlUnzip *
tl_unzip_open(TlCsvRead read_archive, void *context)
{
	TlUnzip *unzip = palloc(sizeof(*unzip));

	*unzip = (TlUnzip){.read_archive = read_archive,
					   .archive = context,
					   .context = CurrentMemoryContext,
					   .owner = CurrentResourceOwner};
	return unzip;
}

void
tl_unzip_close(TlUnzip *unzip)
{
	if (unzip->spool != NULL)
		BufFileClose(unzip->spool);
}

TlUnzipStream *
tl_unzip_stream(TlUnzip *unzip)
{
	TlUnzipStream *stream = tl_alloc(unzip->context, sizeof(*stream));

	*stream = (TlUnzipStream){unzip,
							  tl_gzip_open(unzip->context, unzip->read_archive, unzip->archive), 0};
	if (unzip->first == NULL)
		unzip->first = stream;
	return stream;
}

static size_t
read_on(TlUnzipStream *stream, char *into, size_t room)
{
	TlError error;
	size_t got;

	tl_poll();
	if (!tl_gzip_read(stream->gzip, into, room, &got, &error))
		tl_raise(&error);
	stream->offset += got;
	stream->unzip->unzipped += got;
	stream->unzip->furthest = Max(stream->unzip->furthest, stream->offset);
	return got;
}

static void
skip_to(TlUnzipStream *stream, uint64 offset)
{
	char unused[SKIP_BYTES];

	while (stream->offset < offset &&
		   read_on(stream, unused, (size_t) Min(sizeof(unused), offset - stream->offset)) > 0)
		;
}

/* The stream has to be at its start. */
static void
spool(TlUnzipStream *stream)
{
	TlUnzip *unzip = stream->unzip;
	MemoryContext caller = MemoryContextSwitchTo(unzip->context);
	ResourceOwner owner = CurrentResourceOwner;
	char bytes[SKIP_BYTES];

	CurrentResourceOwner = unzip->owner;
	unzip->spool = BufFileCreateTemp(false);
	CurrentResourceOwner = owner;
	MemoryContextSwitchTo(caller);
	for (size_t got; (got = read_on(stream, bytes, sizeof(bytes))) > 0;)
		BufFileWrite(unzip->spool, bytes, got);
}

size_t
tl_unzip_read(TlUnzipStream *stream, uint64 offset, char *into, size_t room)
{
	TlUnzip *unzip = stream->unzip;

	if (unzip->spool == NULL && offset < stream->offset)
	{
		tl_gzip_rewind(stream->gzip);
		stream->offset = 0;
		if (unzip->unzipped > FREE_PASSES * unzip->furthest + FREE_BYTES)
			spool(stream);
	}
	if (unzip->spool != NULL)
		return BufFileSeek(unzip->spool, 0, (off_t) offset, SEEK_SET) == 0
				   ? BufFileRead(unzip->spool, into, room)
				   : 0;
	skip_to(stream, offset);
	return read_on(stream, into, room);
}

void
tl_unzip_verify(TlUnzip *unzip)
{
	if (unzip->spool == NULL)
		skip_to(unzip->first, UINT64_MAX);
}

uint64
tl_unzip_progress(const TlUnzip *unzip)
{
	return tl_gzip_progress(unzip->first->gzip);
}
