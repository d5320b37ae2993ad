#include "name_matching_check.h"

#include "host.h"

#include "romanize/names/key.h"
#include "romanize/names/name.h"
#include "romanize/names/similarity.h"

static TlEngine *engine;
static TlNames *names;

static TlText
usual_spelling(TlText name, TlArena *arena)
{
	static TlArena *lasting;
	TlBuffer out = {.arena = arena};
	TlError error;

	if (lasting == NULL)
	{
		lasting = tl_arena_create(NULL, "names");
		engine = tl_engine_create(lasting, arena);
		names = tl_names_create(engine, lasting, arena);
	}
	if (tl_ascii_prefix(name) == name.length)
		return name;

	/* Kanji beside kana need MeCab, which a build may lack. */
	if (!tl_spell_name(names, name, TL_UNDETERMINED_LANGUAGE, TL_NAME_USUAL, &out, &error))
		CHECK(error.status == TL_UNSUPPORTED, "%s", error.message);
	return tl_buffer_text(&out);
}

static TlText
through_rules(const char *file, TlText name, TlArena *arena)
{
	TlText spelled = usual_spelling(name, arena);
	TlBuffer out = {.arena = arena};
	TlError error;
	TlTransform *rules =
		tl_transform_open(engine, TL_SOURCE_RULE_FILE, tl_text(file), arena, &error);
	TlPath path = rules != NULL ? tl_transform_run(rules, spelled, &out, &error) : TL_PATH_FAILED;

	CHECK(path != TL_PATH_FAILED, "%s", error.message);
	return path == TL_PATH_UNCHANGED ? spelled : tl_buffer_text(&out);
}

TlText
key_of_name(TlText name, TlArena *arena)
{
	TlBuffer key = {.arena = arena};

	tl_append_name_key(through_rules(TL_NAME_SOUND_RULES, name, arena), &key);
	return tl_buffer_text(&key);
}

float
similarity_of_names(TlText a, TlText b, TlArena *arena)
{
	return tl_compare_names(through_rules(TL_NAME_FEATURE_RULES, a, arena),
							through_rules(TL_NAME_FEATURE_RULES, b, arena), arena);
}

/* The same letters in another case, with other spaces and punctuation. */
static TlText
retyped(TlText ascii, uint64_t *seed, TlArena *arena)
{
	static const char gaps[] = " -'.,\t";
	TlBuffer out = {.arena = arena};

	for (const char *at = ascii.bytes; at < tl_text_end(ascii); at++)
	{
		char lower = tl_ascii_lower(*at);
		bool is_capital = lower >= 'a' && lower <= 'z' && random_below(seed, 2) == 0;

		if (random_below(seed, 4) == 0)
			tl_buffer_append_char(&out, gaps[random_below(seed, strlen(gaps))]);
		if (strchr(gaps, lower) == NULL)
			tl_buffer_append_char(&out, is_capital ? lower - 'a' + 'A' : lower);
	}
	return tl_buffer_text(&out);
}

static TlText
with_parts_shuffled(TlText name, uint64_t *seed, TlArena *arena)
{
	TL_ARRAY(TlText) parts = {0};
	TlBuffer out = {.arena = arena};
	const char *start = name.bytes;

	for (const char *at = start; at <= tl_text_end(name); at++)
		if (at == tl_text_end(name) || *at == ' ')
		{
			TL_PUSH(arena, parts, tl_text_between(start, at));
			start = at + 1;
		}
	while (parts.count > 0)
	{
		size_t chosen = random_below(seed, parts.count);

		tl_buffer_append(&out, parts.items[chosen]);
		tl_buffer_append(&out, tl_text(random_below(seed, 2) == 0 ? " " : ", "));
		parts.items[chosen] = parts.items[--parts.count];
	}
	return tl_buffer_text(&out);
}

static void
check_key(TlText name, uint64_t *seed, TlArena *arena)
{
	TlText spelled = usual_spelling(name, arena);
	TlText key = key_of_name(name, arena);

	CHECK(tl_utf8_is_valid(key) && strpbrk(key.bytes, " \t\n[") == NULL, "key %s", key.bytes);
	if (tl_ascii_prefix(spelled) < spelled.length)
		return;

	TlText other = retyped(spelled, seed, arena);

	CHECK(tl_text_equal(key, key_of_name(other, arena)), "%s has not the key %s", other.bytes,
		  key.bytes);
	CHECK((key.length == 0) == (similarity_of_names(spelled, spelled, arena) == 0),
		  "%s has the key \"%s\"", other.bytes, key.bytes);
}

void
check_names(TlText a, TlText b, uint64_t seed, TlArena *arena)
{
	float similarity = similarity_of_names(a, b, arena);
	float with_itself = similarity_of_names(a, a, arena);

	check_key(a, &seed, arena);
	CHECK(similarity >= 0 && similarity <= 1, "similarity %f", similarity);
	CHECK(with_itself == 1 || (with_itself == 0 && similarity == 0), "itself: %f", with_itself);
	CHECK(similarity == similarity_of_names(b, a, arena), "not symmetric");

	/* In its own script, a part's place can tell that it is a family name, and so its reading. */
	TlText spelled = usual_spelling(a, arena);

	if (tl_ascii_prefix(spelled) < spelled.length)
		return;

	TlText shuffled = with_parts_shuffled(spelled, &seed, arena);

	CHECK(similarity == similarity_of_names(shuffled, b, arena), "the order of %s matters",
		  shuffled.bytes);
}
