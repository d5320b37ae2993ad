#include "name_matching_check.h"

#include "host.h"

#include "romanize/matching/key.h"
#include "romanize/matching/parts.h"
#include "romanize/matching/search_keys.h"
#include "romanize/matching/similarity.h"
#include "romanize/names/name.h"

static TlNames *names;

TlNameMatcher *
test_matcher(void)
{
	static TlNameMatcher *matcher;

	if (matcher == NULL)
	{
		TlArena *lasting = tl_arena_create(NULL, "names");
		TlEngine *engine = tl_engine_create(lasting, lasting);

		names = tl_names_create(engine, lasting, lasting);
		matcher = tl_name_matcher_create(engine, lasting, lasting);
	}
	return matcher;
}

static TlText
usual_spelling(TlText name, TlArena *arena)
{
	TlBuffer out = {.arena = arena};
	TlError error;

	test_matcher();
	if (tl_ascii_prefix(name) == name.length)
		return name;

	/* Kanji beside kana need MeCab, which a build may lack. */
	if (!tl_spell_name(names, name, TL_UNDETERMINED_LANGUAGE, TL_NAME_USUAL, &out, &error))
		CHECK(error.status == TL_UNSUPPORTED, "%s", error.message);
	return tl_buffer_text(&out);
}

TlText
key_of_name(TlText name, TlArena *arena)
{
	TlBuffer key = {.arena = arena};
	TlError error;

	CHECK(tl_append_name_key(test_matcher(), usual_spelling(name, arena), &key, &error), "%s",
		  error.message);
	return tl_buffer_text(&key);
}

static TlSearchKeys
keys_of_name(TlText name, TlArena *arena)
{
	TlSearchKeys keys;
	TlError error;

	CHECK(tl_make_search_keys(test_matcher(), usual_spelling(name, arena), &keys, arena, &error),
		  "%s", error.message);
	return keys;
}

bool
share_a_key(TlText a, TlText b, TlArena *arena)
{
	TlSearchKeys ours = keys_of_name(a, arena);
	TlSearchKeys theirs = keys_of_name(b, arena);

	for (size_t i = 0; i < ours.count; i++)
		for (size_t j = 0; j < theirs.count; j++)
			if (tl_text_equal(ours.items[i], theirs.items[j]))
				return true;
	return false;
}

static void
prepare(TlText written, TlComparedName *name, TlArena *arena)
{
	TlError error;

	CHECK(tl_prepare_to_compare(test_matcher(), written, usual_spelling(written, arena), arena,
								name, &error),
		  "%s", error.message);
}

float
similarity_of_names(TlText a, TlText b, TlArena *arena)
{
	TlComparedName one;
	TlComparedName other;

	prepare(a, &one, arena);
	prepare(b, &other, arena);
	return tl_compare_names(test_matcher(), &one, &other, arena);
}

/* The same words in another case, with other spaces and punctuation between them. */
static TlText
retyped(TlText ascii, uint64_t *seed, TlArena *arena)
{
	static const char *const gaps[] = {" ", "-", ".", ", ", "\t", " - "};
	TlBuffer out = {.arena = arena};

	for (const char *at = ascii.bytes; at < tl_text_end(ascii); at++)
	{
		if (random_below(seed, 8) == 0)
			tl_buffer_append_char(&out, '\'');
		if (strchr(" -.,", *at) != NULL)
			tl_buffer_append(&out, tl_text(gaps[random_below(seed, TL_LENGTH(gaps))]));
		else
			tl_buffer_append_char(&out, random_below(seed, 2) == 0 ? tl_ascii_upper(*at)
																   : tl_ascii_lower(*at));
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

static void
check_search_keys(TlText name, bool has_parts, TlArena *arena)
{
	TlSearchKeys keys = keys_of_name(name, arena);

	CHECK((keys.count > 0) == has_parts, "%s has %zu keys", name.bytes, keys.count);
	for (size_t i = 0; i < keys.count; i++)
		CHECK(keys.items[i].length > 0 && tl_utf8_is_valid(keys.items[i]), "%s has a bad key",
			  name.bytes);
}

/* The order counts where a name says who is whose child. */
static bool
has_lineage(TlText spelled, TlArena *arena)
{
	TlNameParts parts;

	tl_cut_into_parts(test_matcher(), spelled, &parts, arena);
	for (size_t i = 0; i < parts.count; i++)
		if (parts.items[i].means_child_of)
			return true;
	return false;
}

void
check_names(TlText a, TlText b, uint64_t seed, TlArena *arena)
{
	float similarity = similarity_of_names(a, b, arena);
	float with_itself = similarity_of_names(a, a, arena);

	check_key(a, &seed, arena);
	check_search_keys(a, with_itself > 0, arena);
	CHECK(similarity >= 0 && similarity <= 1, "similarity %f", similarity);
	CHECK(with_itself == 1 || (with_itself == 0 && similarity == 0), "itself: %f", with_itself);
	CHECK(similarity == similarity_of_names(b, a, arena), "not symmetric");

	/* In its own script, a part's place can tell that it is a family name, and so its reading. */
	TlText spelled = usual_spelling(a, arena);

	if (tl_ascii_prefix(spelled) < spelled.length)
		return;

	TlText shuffled = with_parts_shuffled(spelled, &seed, arena);

	CHECK(with_itself == 0 || share_a_key(a, shuffled, arena), "%s shares no key with %s",
		  spelled.bytes, shuffled.bytes);
	CHECK(has_lineage(spelled, arena) ||
			  similarity_of_names(spelled, b, arena) == similarity_of_names(shuffled, b, arena),
		  "the order of %s matters", shuffled.bytes);
}
