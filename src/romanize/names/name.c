/*
 * A name is spelled word by word, since word lists are about whole words. One pass over the text
 * first finds out whether it needs normalizing or mending, which few names do, and which language
 * its letters point to. Then each word goes to the tradition of its script. What lies between those
 * words, Latin letters included, is spelled as romanize() spells it.
 */
#include "romanize/names/name.h"

#include "romanize/japanese.h"
#include "romanize/names/affixes.h"
#include "romanize/names/kanji.h"
#include "romanize/names/look_alikes.h"
#include "romanize/names/syllables.h"

/* Room for a name in lower case, with a few marks on each letter. */
#define LONGEST_NAME_BYTES (TL_LONGEST_NAME * 8)

struct TlNames
{
	TlEngine *engine;
	TlArena *arena;
	TlLetters *letters;
	TlNameRules prepare;
	TlNameRules kanji;
	TlNameRules passport_letters;
	TlSpeller spellers[TL_MAX_TRADITIONS][TL_NAME_STYLES];
	uint8_t tradition_of_script[UINT8_MAX + 1];

	/* Of the last name's language. */
	TlLanguage language;
	size_t tradition;
	TlSpeller general;
};

/* One name, while it is being spelled. */
typedef struct Name
{
	TlNames *names;
	TlText text;
	size_t tradition; /* for words in its script */
	size_t words;     /* not counting those in Latin letters */
	TlNameStyle style;
	TlBuffer *out;
	TlError *error;
} Name;

TlNames *
tl_names_create(TlEngine *engine, TlArena *parent, TlArena *scratch)
{
	TlArena *arena = tl_arena_create(scratch, "translit names");
	TlNames *names = tl_alloc_zero(arena, sizeof(TlNames));

	names->engine = engine;
	names->arena = arena;
	names->letters = tl_letters_create(arena);
	names->prepare = (TlNameRules){.engine = engine, .name = "name_prepare"};
	names->kanji = (TlNameRules){.engine = engine, .name = "kanji"};
	names->passport_letters = (TlNameRules){.engine = engine, .name = "passport_latin"};
	for (size_t script = 0; script < TL_LENGTH(names->tradition_of_script); script++)
		names->tradition_of_script[script] = (uint8_t) tl_tradition_of_script((UScriptCode) script);
	tl_arena_keep(arena, parent);
	return names;
}

static void
set_language(TlNames *names, TlLanguage language)
{
	if (names->general.rules.name != NULL &&
		memcmp(language.code, names->language.code, sizeof(language.code)) == 0)
		return;
	names->language = language;
	names->tradition = tl_tradition_of_language(tl_text(language.code));
	names->general.rules = (TlNameRules){.engine = names->engine, .name = language.rules};
}

static TlSpeller *
speller_of(const Name *name, size_t tradition)
{
	TlNames *names = name->names;
	const TlNameSources *styles = tl_traditions[tradition].styles;
	TlNameStyle style = styles[name->style].rules != NULL ? name->style : TL_NAME_USUAL;
	TlSpeller *speller = &names->spellers[tradition][style];

	if (tradition == 0)
		return &names->general;
	if (TL_UNLIKELY(speller->rules.name == NULL))
	{
		if (styles[style].list != NULL)
		{
			TlArena *arena = tl_arena_create(name->out->arena, "translit word list");
			const TlWordList *list = tl_word_list_load(arena, names->letters, styles[style].list);

			tl_arena_keep(arena, names->arena);
			speller->list = list;
		}
		speller->rules = (TlNameRules){.engine = names->engine, .name = styles[style].rules};
	}
	return speller;
}

/* The whole text */

typedef struct Survey
{
	bool is_unprepared;
	bool mixes_alphabets; /* within a word */
	bool has_han;
	size_t told; /* the tradition that its letters are a sign of */
	size_t words;
} Survey;

static Survey
survey_of(TlLetters *letters, TlText text)
{
	Survey survey = {0};
	uint8_t all_flags = 0;
	uint8_t alphabets = 0;
	uint8_t script = USCRIPT_COMMON;

	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll_at(at))
	{
		TlChar c = tl_utf8_next(&at);
		const TlLetter *letter = tl_letter(letters, c);

		all_flags |= letter->flags;
		survey.told = TL_MAX(survey.told, letter->tells);
		if (letter->script == script || letter->script == USCRIPT_INHERITED)
			continue;

		/* In Ukrainian and Hebrew, an apostrophe may belong to the word. */
		survey.is_unprepared |= c == '\'' && script != USCRIPT_LATIN;
		script = letter->script;
		alphabets = script == USCRIPT_COMMON ? 0 : alphabets | (letter->flags & TL_IS_IN_ALPHABET);
		survey.mixes_alphabets |= (alphabets & (alphabets - 1)) != 0;
		survey.has_han |= script == USCRIPT_HAN;
		survey.words += script != USCRIPT_COMMON && script != USCRIPT_LATIN;
	}
	survey.is_unprepared |= (all_flags & TL_IS_UNPREPARED) != 0;
	return survey;
}

static bool
rewrite(Name *name, TlNameRules *rules)
{
	TlBuffer rewritten = {.arena = name->out->arena};

	if (!tl_name_rules_run(rules, name->text, &rewritten, name->error))
		return false;
	name->text = tl_buffer_text(&rewritten);
	return true;
}

/* Leaves the text normalized and mended, and its tradition chosen. */
static bool
prepare(Name *name)
{
	TlNames *names = name->names;
	Survey survey = survey_of(names->letters, name->text);

	if (survey.is_unprepared)
	{
		if (!rewrite(name, &names->prepare))
			return false;
		survey = survey_of(names->letters, name->text);
	}
	if (survey.mixes_alphabets)
	{
		TlBuffer mended = {.arena = name->out->arena};

		tl_mend_look_alikes(names->letters, name->text, &mended);
		name->text = tl_buffer_text(&mended);
		survey = survey_of(names->letters, name->text);
	}

	name->words = survey.words;
	name->tradition = names->tradition;
	if (tl_traditions[name->tradition].script != tl_traditions[survey.told].script && survey.told)
		name->tradition = survey.told;
	if (!survey.has_han)
		return true;
	if (names->language.kind == TL_NO_LANGUAGE && tl_holds_kana(name->text))
		name->tradition = tl_tradition_of_language(tl_text("ja"));
	else if (names->language.kind == TL_JAPANESE)
		name->tradition = names->tradition;
	return tl_traditions[name->tradition].form != TL_FORM_JAPANESE || rewrite(name, &names->kanji);
}

/* Words */

/* The end of the run of one script, with its marks. Latin letters run on over what is no word. */
static const char *
end_of_run(const Name *name, const char *at, uint8_t script)
{
	bool is_plain = script == USCRIPT_LATIN;

	for (const char *next = at; at < tl_text_end(name->text); at = next, tl_poll_at(at))
	{
		uint8_t found = tl_letter(name->names->letters, tl_utf8_next(&next))->script;

		if (found != script && found != USCRIPT_INHERITED && !(is_plain && found == USCRIPT_COMMON))
			break;
	}
	return at;
}

/* Adds letters to a word, and their lower case at word->starts[word->count]. False if too many. */
static bool
add_letters(TlLetters *letters, TlText text, TlNameWord *word, char *room, size_t *capitals)
{
	char *lower = room + (word->starts[word->count] - room);
	size_t count = word->count;
	uint8_t flags = 0;

	for (const char *at = text.bytes; at < tl_text_end(text);)
	{
		const TlLetter *letter = tl_letter(letters, tl_utf8_next(&at));

		if (count == TL_LONGEST_NAME || lower + TL_UTF8_MAX_BYTES > room + LONGEST_NAME_BYTES)
			return false;
		if (letter->key != 0)
			word->keys[count++] = letter->key;
		lower = tl_utf8_put(lower, letter->lower);
		word->starts[count] = count > 0 ? lower : room;
		flags |= letter->flags;
		*capitals += (letter->flags & TL_IS_CAPITAL) != 0;
	}
	word->count = count;
	word->has_marks |= (flags & TL_IS_MARK) != 0;
	return count > 0;
}

/* Takes in the next word too if the list says that they are one name: عبد الله, Abdullah. */
static const char *
join_next(const Name *name, const char *end, uint8_t script, TlNameWord *word, char *room)
{
	const TlWordList *list = word->speller->list;
	size_t first = word->count;
	const char *first_end = word->starts[first];
	bool has_marks = word->has_marks;
	size_t capitals = 0;

	if (!list->has_entries[TL_JOIN_PREVIOUS] || end == tl_text_end(name->text) || *end != ' ')
		return end;

	TlText next = tl_text_between(end + 1, end_of_run(name, end + 1, script));

	if (next.length > 0 && add_letters(name->names->letters, next, word, room, &capitals) &&
		(tl_part_find(word, TL_JOIN_NEXT, (TlPart){0, first}) != NULL ||
		 tl_part_find(word, TL_JOIN_PREVIOUS, (TlPart){first, word->count}) != NULL))
		return tl_text_end(next);
	word->count = first;
	word->starts[first] = first_end;
	word->has_marks = has_marks;
	return end;
}

static bool
spell_in_form(TlNameWord *word, TlNameForm form)
{
	switch (form)
	{
		case TL_FORM_KOREAN:
			return tl_spell_korean(word);
		case TL_FORM_CHINESE:
			return tl_spell_chinese(word);
		case TL_FORM_JAPANESE:
			return tl_spell_japanese(word);
		default:
			return tl_spell_with_affixes(word);
	}
}

/* A capital in the original stays one, even in a word that the list has in lower case. */
static void
restore_capitals(TlBuffer *out, size_t start, size_t capitals, size_t letters)
{
	size_t end = capitals > 1 && capitals == letters ? out->length : start + (capitals > 0);

	for (size_t at = start; at < TL_MIN(end, out->length); at++)
		out->bytes[at] = tl_ascii_upper(out->bytes[at]);
}

/* Spells the word that starts at *at, and steps over it. */
static bool
spell_word(const Name *name, const char **at, uint8_t script)
{
	size_t tradition = tl_traditions[name->tradition].script == script
						   ? name->tradition
						   : name->names->tradition_of_script[script];
	TlNameForm form = tl_traditions[tradition].form;
	TlText text = tl_text_between(*at, end_of_run(name, *at, script));
	size_t start = name->out->length;
	size_t capitals = 0;
	char room[LONGEST_NAME_BYTES];
	TlNameWord word;

	word.speller = speller_of(name, tradition);
	word.style = name->style;
	word.is_alone = name->words == 1;
	word.has_marks = false;
	word.out = name->out;
	word.error = name->error;
	word.count = 0;
	word.starts[0] = room;

	*at = tl_text_end(text);
	if (word.speller->list == NULL ||
		!add_letters(name->names->letters, text, &word, room, &capitals))
		return (form == TL_FORM_JAPANESE ? tl_spell_japanese_text : tl_name_rules_capitalize)(
			&word.speller->rules, text, name->out, name->error);

	*at = join_next(name, *at, script, &word, room);
	if (!spell_in_form(&word, form))
		return false;
	restore_capitals(name->out, start, capitals, word.count);
	return true;
}

/* Spells the Latin letters, spaces and signs that start at *at, and steps over them. */
static bool
spell_plain(const Name *name, const char **at)
{
	TlNames *names = name->names;
	TlText text = tl_text_between(*at, end_of_run(name, *at, USCRIPT_LATIN));

	*at = tl_text_end(text);
	if (tl_ascii_prefix(text) < text.length)
		return tl_name_rules_run(name->style == TL_NAME_PASSPORT ? &names->passport_letters
																 : &names->general.rules,
								 text, name->out, name->error);
	tl_buffer_append(name->out, text);
	return true;
}

/*
 * ICAO Doc 9303 part 3, section 4.6: a hyphen or a comma parts names as a space does, and other
 * punctuation is left out. A name has no digits.
 */
static void
put_in_passport_form(TlBuffer *out, size_t start)
{
	size_t length = start;
	bool is_parted = false;

	for (size_t at = start; at < out->length; tl_poll_at(out->bytes + at++))
	{
		char byte = tl_ascii_upper(out->bytes[at]);

		if ((byte >= 'A' && byte <= 'Z') || (uint8_t) byte >= 0x80)
		{
			if (is_parted && length > start)
				out->bytes[length++] = ' ';
			out->bytes[length++] = byte;
			is_parted = false;
		}
		else
			is_parted |= byte <= ' ' || byte == '-' || byte == ',' || byte == '<';
	}
	out->length = length;
}

bool
tl_spell_name(TlNames *names, TlText text, TlLanguage language, TlNameStyle style, TlBuffer *out,
			  TlError *error)
{
	Name name = {.names = names, .text = text, .style = style, .out = out, .error = error};
	size_t start = out->length;

	set_language(names, language);
	if (!prepare(&name))
		return false;
	for (const char *at = name.text.bytes; at < tl_text_end(name.text); tl_poll())
	{
		uint8_t script = tl_letter(names->letters, tl_utf8_peek(at))->script;
		bool is_plain =
			script == USCRIPT_COMMON || script == USCRIPT_INHERITED || script == USCRIPT_LATIN;

		if (!(is_plain ? spell_plain(&name, &at) : spell_word(&name, &at, script)))
			return false;
	}
	if (style == TL_NAME_PASSPORT)
		put_in_passport_form(out, start);
	return true;
}
