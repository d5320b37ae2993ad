/* Reading kanji, under the sanitizers and in an environment that tries to steer MeCab. */
#include "host.h"

#include <unistd.h>

#include "romanize/dictionary.h"
#include "romanize/japanese.h"

static TlText
read_kanji(TlArena *arena, TlText text)
{
	TlBuffer out = {.arena = arena};
	TlError error;

	CHECK(tl_read_kanji(text, &out, &error), "%s", error.message);
	return tl_buffer_text(&out);
}

/* Values long enough to be cut into phrases anywhere lose nothing that is not read. */
static void
check_random_values(TlArena *parent)
{
	static const TlChar characters[] = {U'東', U'京', U'三', U'这', U'𠀀', U'〆', U'は', U'っ',
										U'ト', U'ー', U'山', '7',   'a',   ' ',   U'。'};
	uint64_t seed = 6;

	for (int round = 0; round < 500; round++)
	{
		TlBuffer value = {.arena = tl_arena_create(parent, "value")};
		size_t variety = 1 + random_below(&seed, TL_LENGTH(characters));

		for (size_t left = random_below(&seed, TL_LONGEST_PHRASE); left > 0; left--)
			tl_buffer_append_char(&value, characters[random_below(&seed, variety)]);

		TlText before = tl_buffer_text(&value);
		TlText after = read_kanji(value.arena, before);

		CHECK(count_byte(after, '7') == count_byte(before, '7') &&
				  count_byte(after, '\xF0') == count_byte(before, '\xF0') &&
				  count_byte(after, ' ') >= count_byte(before, ' ') && !strstr(after.bytes, "東"),
			  "%s became %s", before.bytes, after.bytes);
		tl_arena_destroy(value.arena);
	}
}

int
main(void)
{
	TlArena *arena = tl_arena_create(NULL, "test");
	TlBuffer out = {.arena = arena};
	TlError error;
	bool has_dictionary = false;

	/* MeCab would fail if it followed this. */
	setenv("MECABRC", "no/such/mecabrc", 1);
#ifdef TL_HAVE_MECAB
	has_dictionary = access(TL_MECAB_DICTIONARY "/sys.dic", R_OK) == 0;
#endif

	CHECK(tl_text_equal(read_kanji(arena, tl_text("はるか a")), tl_text("はるか a")), "kana");
	if (has_dictionary)
	{
		CHECK(tl_text_equal(read_kanji(arena, tl_text("札幌")), tl_text("サッポロ")), "kanji");
		check_random_values(arena);
	}
	else
		CHECK(!tl_read_kanji(tl_text("札幌"), &out, &error) && error.status == TL_UNSUPPORTED &&
				  strstr(error.hint, "mecab-ipadic-utf8") != NULL,
			  "no advice on what to install");
	tl_arena_destroy(arena);
	return 0;
}
