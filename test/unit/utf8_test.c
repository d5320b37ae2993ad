/* Our validator against ICU's: on every short string of telling bytes, and at every offset. */
#include <unicode/ustring.h>

#include "base/utf8.h"
#include "host.h"

#define LONGEST_SEQUENCE 4
#define LONGEST_TEXT 2500

/* Both ends of each range of bytes that the standard treats alike. */
static const uint8_t telling[] = {0x00, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF,
								  0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xEC, 0xED,
								  0xEE, 0xEF, 0xF0, 0xF1, 0xF3, 0xF4, 0xF5, 0xFF};

/* The copy has no byte to spare, so that the sanitizer sees any read beyond it. */
static bool
check(const char *bytes, size_t length)
{
	char *copy = memcpy(malloc(TL_MAX(length, 1)), bytes, length);
	UErrorCode status = U_ZERO_ERROR;
	bool is_valid = tl_utf8_is_valid((TlText){copy, length});

	u_strFromUTF8(NULL, 0, NULL, copy, (int32_t) length, &status);
	CHECK(is_valid == (status != U_INVALID_CHAR_FOUND), "\"%.*s\"", (int) length, copy);
	free(copy);
	return is_valid;
}

static void
check_sequences(char *bytes, size_t length)
{
	check(bytes, length);
	for (size_t i = 0; length < LONGEST_SEQUENCE && i < TL_LENGTH(telling); i++)
	{
		bytes[length] = (char) telling[i];
		check_sequences(bytes, length + 1);
	}
}

/* Runs of ASCII are skipped and the rest is read in blocks, so the place of a fault matters. */
static void
check_damaged_texts(void)
{
	static const TlChar letters[] = {U'é', U'ж', U'中', U'😀'};
	uint64_t seed = 1;

	for (int round = 0; round < 20000; round++)
	{
		char bytes[LONGEST_TEXT + TL_UTF8_MAX_BYTES];
		char *end = bytes;
		size_t wanted = 1 + random_below(&seed, round % 4 == 0 ? LONGEST_TEXT : 100);
		size_t rarity = 1 + random_below(&seed, 40);

		while (end < bytes + wanted)
			end = tl_utf8_put(end, random_below(&seed, rarity) > 0
									   ? 'a'
									   : letters[random_below(&seed, TL_LENGTH(letters))]);
		CHECK(check(bytes, (size_t) (end - bytes)), "a valid text was refused");
		check(bytes, wanted);
		bytes[random_below(&seed, wanted)] = (char) random_below(&seed, 256);
		check(bytes, (size_t) (end - bytes));
	}
}

/* A long text is cut between characters, and these have none. */
static void
check_long_runs(void)
{
	char bytes[LONGEST_TEXT];

	for (size_t i = 0; i < TL_LENGTH(telling); i++)
		check(memset(bytes, telling[i], sizeof(bytes)), sizeof(bytes));
}

int
main(void)
{
	char bytes[LONGEST_SEQUENCE] = {0};

	check_sequences(bytes, 0);
	check_damaged_texts();
	check_long_runs();
	return 0;
}
