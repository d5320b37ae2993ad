#include "csv/gzip.h"

#include <zlib.h>

#define READ_BYTES 32768

/* Tells zlib to expect the header and the checksum of gzip. */
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)

struct TlGzip
{
	TlCsvRead read;
	void *context;
	uint64_t offset;
	bool is_between_members;
	z_stream stream;
	char compressed[READ_BYTES];
};

/* zlib holds no lock and no memory but the arena's, so it is safe to leave it by longjmp. */
static void *
allocate(void *arena, unsigned count, unsigned bytes)
{
	return tl_alloc(arena, (size_t) count * bytes);
}

static void
release(void *arena __attribute__((unused)), void *memory)
{
	tl_free(memory);
}

TlGzip *
tl_gzip_open(TlArena *arena, TlCsvRead read, void *context)
{
	TlGzip *gzip = tl_alloc_zero(arena, sizeof(*gzip));

	gzip->read = read;
	gzip->context = context;
	gzip->stream = (z_stream){.zalloc = allocate, .zfree = release, .opaque = arena};

	/* If this fails, so does inflate(). */
	(void) inflateInit2(&gzip->stream, GZIP_WINDOW_BITS);
	return gzip;
}

void
tl_gzip_rewind(TlGzip *gzip)
{
	gzip->offset = gzip->stream.avail_in = 0;
	gzip->is_between_members = false;
	inflateReset(&gzip->stream);
}

uint64_t
tl_gzip_progress(const TlGzip *gzip)
{
	return gzip->offset;
}

static bool
has_input(TlGzip *gzip)
{
	z_stream *stream = &gzip->stream;

	if (stream->avail_in == 0)
	{
		tl_poll();
		stream->next_in = (Bytef *) gzip->compressed;
		stream->avail_in = gzip->read(gzip->context, gzip->offset, gzip->compressed, READ_BYTES);
		gzip->offset += stream->avail_in;
	}
	return stream->avail_in > 0;
}

/* Zeros may follow a member, since tapes and mainframes fill their last block. */
static bool
start_next_member(TlGzip *gzip)
{
	z_stream *stream = &gzip->stream;

	for (; has_input(gzip); stream->next_in++, stream->avail_in--)
		if (*stream->next_in != 0)
		{
			gzip->is_between_members = false;
			inflateReset(stream);
			return true;
		}
	return false;
}

bool
tl_gzip_read(TlGzip *gzip, char *into, size_t room, size_t *got, TlError *error)
{
	z_stream *stream = &gzip->stream;

	stream->next_out = (Bytef *) into;
	stream->avail_out = room;
	while (stream->avail_out > 0 && (!gzip->is_between_members || start_next_member(gzip)))
	{
		if (!has_input(gzip))
		{
			tl_fail(error, TL_BAD_FILE, "the gzip archive is cut short");
			return tl_fail_hint(error, "Fetch the file again.");
		}

		int result = inflate(stream, Z_NO_FLUSH);

		gzip->is_between_members = result == Z_STREAM_END;
		if (result != Z_OK && result != Z_STREAM_END)
		{
			tl_fail(error, TL_BAD_FILE, "the gzip archive is corrupt: %s",
					stream->msg != NULL ? stream->msg : zError(result));
			return tl_fail_hint(error, "Fetch the file again, as binary data.");
		}
	}
	*got = room - stream->avail_out;
	return true;
}
