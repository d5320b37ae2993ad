/* The record reader agrees with a naive one, in linear work and bounded memory. */
#include "csv/reader.h"
#include "csv_check.h"
#include "host.h"

#define LIMIT 100000

/* A file of one line over and over, which counts the bytes decoded. */
typedef struct Repeated
{
	TlText line;
	size_t size;
	size_t decoded;
} Repeated;

static void
check_random_files(void)
{
	static const char *const alphabets[] = {"a ,;\"\\\r\n", "aaaaaaaaaaaa,,;\"\n", "a\",\n",
											"aaaaaaaaaaaaaaaaaaaaaaaaaaaa,,,\"\"\r\n\xff"};
	static char file[4 * 6000];
	uint64_t seed = 1;

	for (int round = 0; round < 20000; round++)
	{
		uint8_t shape = (uint8_t) random_below(&seed, 256);
		size_t unit = shape % 4 < 2 ? 1 : 2 * (shape % 4 - 1);
		size_t length = unit * random_below(&seed, round % 100 == 0 ? 6000 : 80);
		const char *alphabet = alphabets[random_below(&seed, TL_LENGTH(alphabets))];

		memset(file, 0, length);
		for (size_t at = 0; at < length; at += unit)
			file[at] = alphabet[random_below(&seed, strlen(alphabet))];
		if (length > 0 && round % 10 == 0)
			length--;
		check_csv_reader((TlText){file, length}, shape, (uint8_t) random_below(&seed, 8),
						 (uint8_t) (round % 2 * (round % 97)));
	}
	memset(file, ',', sizeof(file));
	file[TL_CSV_KEPT_FIELDS + 9] = 'a';
	check_csv_reader((TlText){file, sizeof(file)}, 0, 1, 0);
}

static size_t
read_repeated(void *context, uint64_t offset, char *into, size_t room)
{
	const Repeated *file = context;
	size_t length = TL_MIN(room, file->size - offset);

	for (size_t i = 0; i < length; i++)
		into[i] = file->line.bytes[(offset + i) % file->line.length];
	return length;
}

static size_t
decode_counting(void *context, TlText raw, TlBuffer *out)
{
	((Repeated *) context)->decoded += raw.length;
	tl_buffer_append(out, raw);
	return raw.length;
}

/* Each line opens a quote, and leaves one open that it meets. */
static void
check_quotes_that_never_close(void)
{
	Repeated file = {.line = tl_text("aaaa\",\"bb\n"), .size = (size_t) 50 * LIMIT};
	TlCsvInput input = {&file, read_repeated, decode_counting, 1, "\r", "\n", "\n", LIMIT};
	TlArena *arena = tl_arena_create(NULL, "csv test");
	TlCsvReader *reader = tl_csv_open(arena, &input);
	size_t records = 0;

	for (const TlCsvRecord *record; (record = tl_csv_next(reader)) != NULL; records++)
		CHECK(record->fault == TL_CSV_UNCLOSED_QUOTE, "line %zu is not bad", records + 1);
	CHECK(records == file.size / file.line.length, "%zu records", records);
	CHECK(file.decoded <= 3 * file.size, "%zu bytes decoded", file.decoded);
	CHECK(tl_arena_bytes(arena) < (size_t) 5 * LIMIT, "%zu bytes held", tl_arena_bytes(arena));
	tl_arena_destroy(arena);
}

int
main(void)
{
	check_random_files();
	check_quotes_that_never_close();
	return 0;
}
