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

#include "romanize/names/look_alikes.h"
#include "romanize/names/passport.h"
#include "romanize/names/word.h"

#define STEPS_BETWEEN_POLLS 16

static bool
rewrite(TlName *name, TlNameRules *rules)
{
	TlBuffer rewritten = {.arena = name->out->arena};

	if (!tl_name_rules_run(rules, name->text, &rewritten, name->error))
		return false;
	name->text = tl_buffer_text(&rewritten);
	return true;
}

/* Leaves the text normalized and mended. */
static bool
prepare(TlName *name)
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

static bool
is_plain(uint8_t script)
{
	return script == USCRIPT_COMMON || script == USCRIPT_INHERITED || script == USCRIPT_LATIN;
}

/* Spells the Latin letters, spaces and signs that start at *at, and steps over them. */
static TlNameOutcome
spell_plain(const TlName *name, const char **at)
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
	if (tl_name_is_unprepared(name, end, last_flags | (flags & TL_IS_UNPREPARED)))
		return TL_NAME_UNPREPARED;

	TlText text = tl_text_between(start, end);
	TlNameRules *rules = &names->latin_letters[name->style];

	*at = end;
	if (tl_ascii_prefix(text) < text.length)
		return tl_name_rules_run(rules, text, name->out, name->error) ? TL_NAME_SPELLED
																	  : TL_NAME_FAILED;
	tl_buffer_append(name->out, text);
	return TL_NAME_SPELLED;
}

/* Han needs no space to part it from other words and from numbers, but its spelling does. */
static void
part_from_han(const TlName *name, TlChar next)
{
	TlBuffer *out = name->out;
	char last = out->bytes[out->length - 1];

	if (((uint8_t) last >= 0x80 || u_isalnum(last) || last == ')') &&
		(u_isalnum(next) || next == '('))
		tl_buffer_append_char(out, ' ');
}

/* Kanji are put in their common forms, and Korean hanja in Hangul, before words are told apart. */
static bool
awaits_first_rules(const TlName *name)
{
	return !name->has_had_first_rules &&
		   tl_traditions[tl_name_tradition(name, USCRIPT_HAN)].first_rules != NULL;
}

static TlNameOutcome
run_first_rules(TlName *name)
{
	if (!name->is_prepared)
		return TL_NAME_UNPREPARED;
	name->has_had_first_rules = true;
	return rewrite(name, &name->names->first_rules[tl_name_tradition(name, USCRIPT_HAN)])
			   ? TL_NAME_REWRITTEN
			   : TL_NAME_FAILED;
}

static TlNameOutcome
spell_all(TlName *name)
{
	TlNameOutcome outcome = TL_NAME_SPELLED;
	size_t start = name->out->length;
	size_t steps = 0;
	bool follows_han = false;

	name->last_script = USCRIPT_COMMON;
	for (const char *at = name->text.bytes;
		 at < tl_text_end(name->text) && outcome == TL_NAME_SPELLED;)
	{
		uint8_t script = tl_letter(name->names->letters, tl_utf8_peek(at))->script;

		if (script == USCRIPT_HAN && awaits_first_rules(name))
			return run_first_rules(name);
		if ((script == USCRIPT_HAN || follows_han) && name->out->length > start)
			part_from_han(name, tl_utf8_peek(at));
		follows_han = script == USCRIPT_HAN;
		if (*at == ' ')
			tl_buffer_append_char(name->out, *at++);
		else
			outcome = is_plain(script) ? spell_plain(name, &at) : tl_spell_word(name, &at, script);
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

	TlName name = {names, text, .style = style, .out = out, .error = error};
	TlNameOutcome outcome;

	do
	{
		out->length = start;
		outcome = spell_all(&name);
		if (outcome == TL_NAME_UNPREPARED && !prepare(&name))
			return false;
	} while (outcome != TL_NAME_SPELLED && outcome != TL_NAME_FAILED);
	if (style == TL_NAME_PASSPORT)
		tl_put_in_passport_form(out, start);
	return outcome == TL_NAME_SPELLED;
}
