/*
 * A name is spelled word by word, since word lists are about whole words. Each word goes to the
 * tradition of its script. What lies between those words, Latin letters included, is spelled as
 * romanize() spells it.
 *
 * Most names need nothing more, so that is tried first. On meeting a character that must be
 * normalized or a word that mixes alphabets, we drop what was written, prepare the whole text, and
 * start again. A letter that points to another language makes us start again too.
 */
#include "romanize/names/name.h"

#include <unicode/uchar.h>

#include "romanize/names/affixes.h"
#include "romanize/names/kanji.h"
#include "romanize/names/look_alikes.h"
#include "romanize/names/passport.h"
#include "romanize/names/run.h"
#include "romanize/names/syllables.h"

#define STEPS_BETWEEN_POLLS 16

/* One name, while it is being spelled. */
typedef struct Name
{
	TlNames *names;
	TlText text;
	size_t told; /* the tradition that its letters point to */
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
	UNPREPARED,
	RETOLD
} Outcome;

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

/* Leaves the text normalized and mended. */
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
	}
	name->told = 0;
	name->is_prepared = true;
	return true;
}

/* A run may go on in another alphabet, or after an apostrophe. */
static inline bool
is_unprepared(const Name *name, const char *end, TlLetterFlags flags)
{
	if (name->is_prepared || (flags & TL_IS_UNPREPARED))
		return !name->is_prepared;
	if (end == tl_text_end(name->text) || *end == ' ')
		return false;
	return *end == '\'' ||
		   ((flags & TL_IS_IN_ALPHABET) &&
			(tl_letter(name->names->letters, tl_utf8_peek(end))->flags & TL_IS_IN_ALPHABET));
}

/* Words */

/* The caller's language counts first, then the one that the letters point to. */
static size_t
tradition_of(const Name *name, uint8_t script)
{
	if (tl_traditions[name->names->tradition].script == script)
		return name->names->tradition;
	return tl_traditions[name->told].script == script ? name->told
													  : name->names->tradition_of_script[script];
}

static inline Outcome
check_run(Name *name, TlRun run, uint8_t script)
{
	if (is_unprepared(name, run.end, run.any))
		return UNPREPARED;
	if (run.told <= name->told || tl_traditions[name->names->tradition].script == script)
		return SPELLED;
	name->told = run.told;
	return RETOLD;
}

static TlText
text_from(const Name *name, const char *at)
{
	return tl_text_between(at, tl_text_end(name->text));
}

/* Takes in the next word too if the list says that they are one name: عبد الله, Abdullah. */
static Outcome
join_next(Name *name, uint8_t script, TlNameWord *word, TlRun *run)
{
	TlRun both =
		tl_read_run(name->names->letters, text_from(name, run->end + 1), script, word, word->count);

	if (both.count == word->count || both.count > TL_LONGEST_NAME ||
		(tl_part_find(word, TL_JOIN_NEXT, (TlPart){0, word->count}) == NULL &&
		 tl_part_find(word, TL_JOIN_PREVIOUS, (TlPart){word->count, both.count}) == NULL))
		return SPELLED;
	word->count = both.count;
	word->flags |= both.any;
	run->end = both.end;
	return check_run(name, both, script);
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

/* To spare reading most words twice: whether the list might join the word with the one after it. */
static bool
might_join(const Name *name, const TlNameWord *word, const char *end)
{
	const TlWordList *list = word->speller->list;
	size_t state = TL_JOIN_PREVIOUS;

	if (list->longest[TL_JOIN_PREVIOUS] == 0 || end == tl_text_end(name->text) || *end++ != ' ')
		return false;
	while (state != 0 && end < tl_text_end(name->text) && tl_trie_spelling(list, state) == NULL)
	{
		TlKey key = tl_letter(name->names->letters, tl_utf8_next(&end))->key;

		state = key != 0 ? tl_trie_step(list, state, key) : state;
		tl_poll_at(end);
	}
	return state != 0 || tl_part_find(word, TL_JOIN_NEXT, (TlPart){0, word->count}) != NULL;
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
restore_capitals(TlBuffer *out, size_t start, TlRun run)
{
	size_t end = (run.all & TL_IS_CAPITAL) && run.count > 1 ? out->length : start + 1;

	for (size_t at = start; at < TL_MIN(end, out->length); tl_poll_at(out->bytes + at++))
		out->bytes[at] = tl_ascii_upper(out->bytes[at]);
}

/* Spells the word that starts at *at, and steps over it. */
static Outcome
spell_word(Name *name, const char **at, uint8_t script)
{
	size_t tradition = tradition_of(name, script);
	TlNameForm form = tl_traditions[tradition].form;
	size_t start = name->out->length;
	bool is_spelled;
	TlNameWord word; /* not cleared, which would take longer than looking a name up */
	TlRun run = tl_read_run(name->names->letters, text_from(name, *at), script, &word, 0);
	Outcome outcome = check_run(name, run, script);

	if (outcome != SPELLED)
		return outcome;
	word.speller = tl_names_speller(name->names, tradition, name->style, name->out->arena);
	if (word.speller->list == NULL || run.count == 0 || run.count > TL_LONGEST_NAME)
		is_spelled = (form == TL_FORM_JAPANESE ? tl_spell_japanese_text : tl_name_rules_capitalize)(
			&word.speller->rules, tl_text_between(*at, run.end), name->out, name->error);
	else
	{
		word.style = name->style;
		word.follows_another = name->last_script == script;
		word.precedes_another = form != TL_FORM_WORD && comes_next(name, run.end, script);
		word.flags = run.any;
		word.out = name->out;
		word.error = name->error;
		word.count = run.count;
		if (might_join(name, &word, run.end) &&
			(outcome = join_next(name, script, &word, &run)) != SPELLED)
			return outcome;
		word.starts[word.count] = run.end;
		is_spelled = spell_in_form(&word, form);
	}
	if (run.any & TL_IS_CAPITAL)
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
	if (is_unprepared(name, end, last_flags | (flags & TL_IS_UNPREPARED)))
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

/* Han needs no space to part it from other words and from numbers, but its spelling does. */
static void
part_from_han(const Name *name, TlChar next)
{
	TlBuffer *out = name->out;
	char last = out->bytes[out->length - 1];

	if (((uint8_t) last >= 0x80 || u_isalnum(last) || last == ')') &&
		(u_isalnum(next) || next == '('))
		tl_buffer_append_char(out, ' ');
}

static Outcome
spell_all(Name *name)
{
	Outcome outcome = SPELLED;
	size_t start = name->out->length;
	size_t steps = 0;
	bool follows_han = false;

	/* Lists and the dictionary have each kanji in its common form only. */
	if (tl_traditions[tradition_of(name, USCRIPT_HAN)].form == TL_FORM_JAPANESE)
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

		if ((script == USCRIPT_HAN || follows_han) && name->out->length > start)
			part_from_han(name, tl_utf8_peek(at));
		follows_han = script == USCRIPT_HAN;
		if (*at == ' ')
			tl_buffer_append_char(name->out, *at++);
		else
			outcome = is_plain(script) ? spell_plain(name, &at) : spell_word(name, &at, script);
		if (++steps % STEPS_BETWEEN_POLLS == 0)
			tl_poll();
	}
	return outcome;
}

bool
tl_spell_name(TlNames *names, TlText text, TlLanguage language, TlNameStyle style, TlBuffer *out,
			  TlError *error)
{
	size_t start = out->length;

	tl_names_set_language(names, language);

	Name name = {names, text, .style = style, .out = out, .error = error};
	Outcome outcome;

	do
	{
		out->length = start;
		outcome = spell_all(&name);
		if (outcome == UNPREPARED && !prepare(&name))
			return false;
	} while (outcome == UNPREPARED || outcome == RETOLD);
	if (style == TL_NAME_PASSPORT)
		tl_put_in_passport_form(out, start);
	return outcome == SPELLED;
}
