/*
 * A name is spelled word by word, since word lists are about whole words. Each word goes to the
 * tradition of its script. What lies between those words, Latin letters included, is spelled as
 * romanize() spells it.
 *
 * Most names need nothing more, so that is tried first. On meeting a character that must be
 * normalized, a word that mixes alphabets, or a letter that points to another language, we drop
 * what was written, prepare the whole text, and start again.
 */
#include "romanize/names/name.h"

#include "romanize/names/affixes.h"
#include "romanize/names/kanji.h"
#include "romanize/names/look_alikes.h"
#include "romanize/names/passport.h"
#include "romanize/names/syllables.h"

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
	bool is_prepared;
	uint8_t last_script; /* of the last word that was not in Latin letters */
	TlNameStyle style;
	TlBuffer *out;
	TlError *error;
} Name;

typedef enum Outcome
{
	SPELLED,
	FAILED,
	UNPREPARED
} Outcome;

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

/* Preparing */

static bool
rewrite(Name *name, TlNameRules *rules)
{
	TlBuffer rewritten = {.arena = name->out->arena};

	if (!tl_name_rules_run(rules, name->text, &rewritten, name->error))
		return false;
	name->text = tl_buffer_text(&rewritten);
	return true;
}

/* A letter is a sign of a language only where the caller has named none for its script. */
static bool
is_telling(const Name *name, size_t told)
{
	return told != 0 && tl_traditions[told].script != tl_traditions[name->names->tradition].script;
}

/* Leaves the text normalized and mended, and its tradition chosen. */
static bool
prepare(Name *name)
{
	TlNames *names = name->names;
	TlLetterSurvey survey = tl_survey_letters(names->letters, name->text);

	if (survey.needs_normalizing)
	{
		if (!rewrite(name, &names->prepare))
			return false;
		survey = tl_survey_letters(names->letters, name->text);
	}
	if (survey.mixes_alphabets)
	{
		TlBuffer mended = {.arena = name->out->arena};

		tl_mend_look_alikes(names->letters, name->text, &mended);
		name->text = tl_buffer_text(&mended);
		survey = tl_survey_letters(names->letters, name->text);
	}
	if (is_telling(name, survey.told))
		name->tradition = survey.told;
	name->is_prepared = true;
	return true;
}

/* Whether the run that ends here goes on in another alphabet, or perhaps after an apostrophe. */
static bool
is_cut_short(const Name *name, const char *end, TlLetterFlags flags)
{
	if (end == tl_text_end(name->text) || *end == ' ')
		return false;
	return *end == '\'' ||
		   ((flags & TL_IS_IN_ALPHABET) &&
			(tl_letter(name->names->letters, tl_utf8_peek(end))->flags & TL_IS_IN_ALPHABET));
}

/* Words */

/* A run of letters in one script, with their marks. */
typedef struct Run
{
	const char *end;
	size_t letters; /* which may be more than a TlNameWord has room for */
	size_t capitals;
	size_t told;
	TlLetterFlags flags;
} Run;

/* Reads the run that starts here, and stores its letters after those that the word has. */
static inline Run
read_run(const Name *name, const char *at, uint8_t script, TlNameWord *word)
{
	TlLetters *letters = name->names->letters;
	const char *end = tl_text_end(name->text);
	Run run = {.letters = word->count};

	for (const char *next = at; at < end; at = next)
	{
		const TlLetter *letter = tl_letter(letters, tl_utf8_next(&next));

		if (letter->script != script && letter->script != USCRIPT_INHERITED)
			break;
		if (TL_LIKELY(letter->key != 0 && run.letters < TL_LONGEST_NAME))
		{
			word->keys[run.letters] = letter->key;
			word->starts[run.letters] = at;
		}
		else
			tl_poll_at(at);
		run.letters += letter->key != 0;
		run.capitals += (letter->flags & TL_IS_CAPITAL) != 0;
		run.told = TL_MAX(run.told, letter->tells);
		run.flags |= letter->flags;
	}
	run.end = at;
	return run;
}

static bool
is_unprepared(const Name *name, Run run)
{
	return !name->is_prepared && ((run.flags & TL_IS_UNPREPARED) || is_telling(name, run.told) ||
								  is_cut_short(name, run.end, run.flags));
}

/* Takes in the next word too if the list says that they are one name: عبد الله, Abdullah. */
static void
join_next(const Name *name, uint8_t script, TlNameWord *word, Run *run)
{
	if (!word->speller->list->has_entries[TL_JOIN_PREVIOUS] || !word->precedes_another ||
		*run->end != ' ')
		return;

	Run both = read_run(name, run->end + 1, script, word);

	if (both.letters > word->count && both.letters <= TL_LONGEST_NAME &&
		!is_unprepared(name, both) &&
		(tl_part_find(word, TL_JOIN_NEXT, (TlPart){0, word->count}) != NULL ||
		 tl_part_find(word, TL_JOIN_PREVIOUS, (TlPart){word->count, both.letters}) != NULL))
	{
		word->count = both.letters;
		word->flags |= both.flags;
		run->end = both.end;
	}
}

/* Whether a word in the script comes next, after any spaces and a comma. */
static bool
comes_next(const Name *name, const char *at, uint8_t script)
{
	const char *end = tl_text_end(name->text);

	while (at < end && (*at == ' ' || *at == ','))
		tl_poll_at(at++);
	return at < end && tl_letter(name->names->letters, tl_utf8_peek(at))->script == script;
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
restore_capitals(TlBuffer *out, size_t start, Run run)
{
	bool is_all_capitals = run.capitals > 1 && run.capitals == run.letters;
	size_t end = is_all_capitals ? out->length : start + (run.capitals > 0);

	for (size_t at = start; at < TL_MIN(end, out->length); at++)
		out->bytes[at] = tl_ascii_upper(out->bytes[at]);
}

/* Spells the word that starts at *at, and steps over it. */
static Outcome
spell_word(Name *name, const char **at, uint8_t script)
{
	size_t tradition = tl_traditions[name->tradition].script == script
						   ? name->tradition
						   : name->names->tradition_of_script[script];
	TlNameForm form = tl_traditions[tradition].form;
	size_t start = name->out->length;
	TlNameWord word;
	bool is_spelled;

	/* Clearing its arrays would take longer than looking a name up. */
	word.count = 0;

	Run run = read_run(name, *at, script, &word);

	if (is_unprepared(name, run))
		return UNPREPARED;
	word.speller = speller_of(name, tradition);
	if (word.speller->list == NULL || run.letters == 0 || run.letters > TL_LONGEST_NAME)
		is_spelled = (form == TL_FORM_JAPANESE ? tl_spell_japanese_text : tl_name_rules_capitalize)(
			&word.speller->rules, tl_text_between(*at, run.end), name->out, name->error);
	else
	{
		word.style = name->style;
		word.follows_another = name->last_script == script;
		word.precedes_another = comes_next(name, run.end, script);
		word.flags = run.flags;
		word.out = name->out;
		word.error = name->error;
		word.count = run.letters;
		join_next(name, script, &word, &run);
		word.starts[word.count] = run.end;
		is_spelled = spell_in_form(&word, form);
	}
	restore_capitals(name->out, start, run);
	name->last_script = script;
	*at = run.end;
	return is_spelled ? SPELLED : FAILED;
}

static bool
is_plain(uint8_t script)
{
	return script == USCRIPT_COMMON || script == USCRIPT_INHERITED || script == USCRIPT_LATIN;
}

/* Spells the Latin letters, spaces and signs that start at *at, and steps over them. */
static Outcome
spell_plain(const Name *name, const char **at)
{
	TlNames *names = name->names;
	const char *start = *at;
	const char *end = start;
	TlLetterFlags flags = 0;
	TlLetterFlags last_flags = 0;

	for (const char *next = end; end < tl_text_end(name->text); end = next, tl_poll_at(end))
	{
		const TlLetter *letter = tl_letter(names->letters, tl_utf8_next(&next));

		if (!is_plain(letter->script))
			break;
		flags |= last_flags = letter->flags;
	}
	if (is_unprepared(name, (Run){.end = end, .flags = last_flags | (flags & TL_IS_UNPREPARED)}))
		return UNPREPARED;

	TlText text = tl_text_between(start, end);
	TlNameRules *rules =
		name->style == TL_NAME_PASSPORT ? &names->passport_letters : &names->general.rules;

	*at = end;
	if (tl_ascii_prefix(text) < text.length)
		return tl_name_rules_run(rules, text, name->out, name->error) ? SPELLED : FAILED;
	tl_buffer_append(name->out, text);
	return SPELLED;
}

static Outcome
spell_all(Name *name)
{
	Outcome outcome = SPELLED;

	/* Lists and the dictionary have each kanji in its common form only. */
	if (tl_traditions[name->tradition].form == TL_FORM_JAPANESE)
	{
		if (!name->is_prepared)
			return UNPREPARED;
		if (!rewrite(name, &name->names->kanji))
			return FAILED;
	}
	name->last_script = USCRIPT_COMMON;
	for (const char *at = name->text.bytes; at < tl_text_end(name->text) && outcome == SPELLED;)
	{
		uint8_t script = tl_letter(name->names->letters, tl_utf8_peek(at))->script;

		outcome = is_plain(script) ? spell_plain(name, &at) : spell_word(name, &at, script);
		tl_poll();
	}
	return outcome;
}

bool
tl_spell_name(TlNames *names, TlText text, TlLanguage language, TlNameStyle style, TlBuffer *out,
			  TlError *error)
{
	size_t start = out->length;

	set_language(names, language);

	Name name = {names, text, names->tradition, .style = style, .out = out, .error = error};
	Outcome outcome = spell_all(&name);

	if (outcome == UNPREPARED)
	{
		out->length = start;
		outcome = prepare(&name) ? spell_all(&name) : FAILED;
	}
	if (style == TL_NAME_PASSPORT)
		tl_put_in_passport_form(out, start);
	return outcome == SPELLED;
}
