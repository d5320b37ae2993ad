/*
 * Any bytes as a gzip archive end with data or an error. Zipped, in two members, they come back the
 * same, and no shorter archive gives them all. The first byte chooses the size of reads.
 */
#include <zlib.h>

#include "../unit/csv_load.h"
#include "../unit/host.h"
#include "csv/gzip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool
unzip(TlText archive, size_t step, TlBuffer *out)
{
	TlGzip *gzip = tl_gzip_open(out->arena, read_text, &archive);
	TlError error;
	size_t got = step;

	/* It starts over once, as a reader does for the top of a file. */
	(void) tl_gzip_read(gzip, tl_buffer_reserve(out, step), step, &got, &error);
	tl_gzip_rewind(gzip);
	for (out->length = 0, got = step; got == step; out->length += got)
		if (!tl_gzip_read(gzip, tl_buffer_reserve(out, step), step, &got, &error))
			return false;
	return true;
}

static void
add_member(TlText text, TlBuffer *archive)
{
	z_stream stream = {.next_in = (Bytef *) text.bytes, .avail_in = text.length};

	CHECK(deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 1, Z_DEFAULT_STRATEGY) == Z_OK,
		  "init");
	stream.avail_out = deflateBound(&stream, text.length);
	stream.next_out = (Bytef *) tl_buffer_reserve(archive, stream.avail_out);
	CHECK(deflate(&stream, Z_FINISH) == Z_STREAM_END, "deflate");
	archive->length += stream.total_out;
	deflateEnd(&stream);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size < 1)
		return 0;

	TlText text = {(const char *) data + 1, size - 1};
	size_t step = 1 + data[0] * 16;
	size_t half = text.length / 2;
	TlArena *arena = tl_arena_create(NULL, "gzip fuzz");
	TlBuffer archive = {.arena = arena};
	TlBuffer out = {.arena = arena};

	unzip(text, step, &out);
	add_member((TlText){text.bytes, half}, &archive);
	add_member((TlText){text.bytes + half, text.length - half}, &archive);
	CHECK(unzip(tl_buffer_text(&archive), step, &out) && tl_text_equal(tl_buffer_text(&out), text),
		  "the data has changed");
	CHECK(!unzip((TlText){archive.bytes, archive.length - 1 - data[0] % 16}, step, &out),
		  "a cut archive passes");
	tl_arena_destroy(arena);
	return 0;
}
